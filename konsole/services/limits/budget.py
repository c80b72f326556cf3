"""The budget for the bytes that a process has in flight.

Ordinary bodies, large ones and unread answers each have a share, so that neither of the last two can keep a payment
out. A large body waits on disk until its share has room. No sender can use up the share of ordinary bodies.
"""

import threading
from collections import Counter, deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from konsole.base.errors import Unavailable
from konsole.base.language import _
from konsole.base.streams import MIB

# A body up to this size is never counted or refused. The limit on open connections bounds these.
TINY = 32 * 1024
# A body over this size is large.
ORDINARY = 256 * 1024
# The shares of memory, and of the disk on which large bodies wait. One sender may use half of the first and the last.
ORDINARY_SHARE, LARGE_SHARE, DISK_SHARE = 64 * MIB, 32 * MIB, 512 * MIB
# The share of memory for unread answers. Once it is full, a caller gets no new answer until it has read its own.
ANSWER_SHARE = 32 * MIB
# The most large bodies that may be arriving or waiting, each on a thread, and the most of them from one sender.
MOST_LARGE, MOST_FOR_A_SENDER, MOST_FOR_A_CUSTOMER = 48, 40, 8
LONGEST_WAIT = 60


def busy() -> Unavailable:
    return Unavailable(_("Too many large bodies are arriving at once. Nothing was stored; try again."))


class Tally:
    """Bytes in flight, by caller. Only the event loop changes them, so they need no lock."""

    def __init__(self) -> None:
        self.total = 0
        self.by_caller = Counter[Hashable]()

    def add(self, caller: Hashable, size: int) -> None:
        """A negative size gives bytes back."""
        self.total += size
        self.by_caller[caller] += size
        if not self.by_caller[caller]:
            del self.by_caller[caller]


class Budget:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._places: list[tuple[Hashable, int]] = []
        self.line: deque[object] = deque()
        self._free_for_large = LARGE_SHARE
        self.ordinary, self.unread = Tally(), Tally()

    def has_room(self, sender: Hashable, size: int) -> bool:
        """Whether these bytes fit in the share of ordinary bodies."""
        own = self.ordinary.by_caller[sender]
        return self.ordinary.total + size <= ORDINARY_SHARE and own + size <= ORDINARY_SHARE // 2

    def must_read_first(self, caller: Hashable) -> bool:
        """Whether the share of unread answers is full, and some large ones are this caller's."""
        return self.unread.total > ANSWER_SHARE and self.unread.by_caller[caller] > ORDINARY

    @contextmanager
    def on_disk(self, sender: Hashable, size: int, most: int) -> Iterator[None]:
        """A place for a large body, of which this sender may have `most`."""
        with self._changed:
            everyone = [size, *(taken for _sender, taken in self._places)]
            own = [size, *(taken for one, taken in self._places if one == sender)]
            if len(everyone) > MOST_LARGE or sum(everyone) > DISK_SHARE or len(own) > most or sum(own) > DISK_SHARE / 2:
                raise busy()
            self._places.append((sender, size))
        try:
            yield
        finally:
            with self._changed:
                self._places.remove((sender, size))

    @contextmanager
    def in_memory(self, size: int) -> Iterator[None]:
        """Reserve memory for a large body, in order of arrival. Otherwise smaller ones could block it for ever."""
        with self._changed:
            self.line.append(ticket := object())
            fits = self._changed.wait_for(lambda: self.line[0] is ticket and size <= self._free_for_large, LONGEST_WAIT)
            self.line.remove(ticket)
            self._changed.notify_all()
            if not fits:
                raise busy()
            self._free_for_large -= size
        try:
            yield
        finally:
            with self._changed:
                self._free_for_large += size
                self._changed.notify_all()
