"""Compressing what is stored, with Zstandard. Bytes that were stored as they came are read back unchanged."""

import threading
from collections.abc import Sequence

import zstandard

from konsole.base.common_text import COMMON_TEXT
from konsole.base.streams import MIB

# A provider may send a Zstandard frame of its own, so the frame's magic number alone cannot mark a compressed value.
MARK = b"\xc1\x9eK\x01"
_START = MARK + zstandard.FRAME_HEADER
# A larger value is stored as it is, because compressing it would hold up a commit and need a second copy in memory.
LARGEST = 2 * MIB
_LEVEL = 3


class Codec:
    """Bytes that resemble `like` take very little room, and can only be read with the same `like`.

    A codec belongs to one thread.
    """

    def __init__(self, like: bytes = b"") -> None:
        dictionary = zstandard.ZstdCompressionDict(COMMON_TEXT + like, dict_type=zstandard.DICT_TYPE_RAWCONTENT)
        if not like:
            # This codec is kept, so it is worth preparing its tables once.
            dictionary.precompute_compress(level=_LEVEL)
        self._compressor = zstandard.ZstdCompressor(level=_LEVEL, dict_data=dictionary)
        self._decompressor = zstandard.ZstdDecompressor(dict_data=dictionary)

    def compress(self, value: bytes) -> bytes:
        return self.compress_all([value])[0]

    def compress_all(self, values: Sequence[bytes]) -> list[bytes]:
        """One call gives up the GIL once. A call for each value would wait for it each time, with locks held."""
        stored = list(values)
        # A value that begins like a compressed one must be compressed, or reading would change it.
        if places := [place for place, one in enumerate(values) if 0 < len(one) <= LARGEST or one.startswith(_START)]:
            frames = self._compressor.multi_compress_to_buffer([values[place] for place in places], threads=0)
            for number, place in enumerate(places):
                if len(MARK) + len(frames[number]) < len(values[place]) or values[place].startswith(_START):
                    stored[place] = MARK + frames[number].tobytes()
        return stored

    def decompress(self, stored: bytes) -> bytes:
        return self._decompressor.decompress(stored[len(MARK) :]) if stored.startswith(_START) else stored

    def decompress_all(self, stored: Sequence[bytes]) -> list[bytes]:
        """For many values it is quicker than `decompress`, as it too gives up the GIL only once."""
        values = list(stored)
        if places := [place for place, one in enumerate(stored) if one.startswith(_START)]:
            whole = self._decompressor.multi_decompress_to_buffer(
                [stored[place][len(MARK) :] for place in places], threads=0
            )
            for number, place in enumerate(places):
                values[place] = whole[number].tobytes()
        return values


class _OfThread(threading.local):
    def __init__(self) -> None:
        self.codec = Codec()


_of_thread = _OfThread()


def codec() -> Codec:
    """This thread's codec for values that resemble nothing but the common text."""
    return _of_thread.codec
