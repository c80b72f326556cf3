"""Reading a request's body without reading past a limit."""

from collections.abc import Iterator
from typing import IO

from konsole.base.errors import Refusal
from konsole.base.language import _

MIB = 1024 * 1024
_CHUNK = 256 * 1024


def chunks(stream: IO[bytes], most: int) -> Iterator[bytes]:
    while most > 0 and (chunk := stream.read(min(most, _CHUNK))):
        most -= len(chunk)
        yield chunk


def read_whole(stream: IO[bytes], size: int) -> bytes:
    body = stream.read(size)
    # A socket may give less than it was asked for.
    body += b"".join(chunks(stream, size - len(body)))
    check_whole(len(body), size)
    return body


def check_whole(size: int, announced: int | None) -> None:
    if announced and size < announced:
        raise Refusal(_("The body ended before its announced length."))
