"""Spreading a burst of requests or of bytes over time, so that it leaves the event loop and the GIL to publishing."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any
from weakref import WeakValueDictionary

# A caller's requests start this many at a time. One that is still running after HEAD_START seconds is waiting for
# something, and lets the next start.
AT_ONCE, HEAD_START = 2, 0.05
# In a burst, an excessive request is followed by a rest this many times as long. So a flood leaves the GIL mostly free.
REST = 4
# The bytes a second at which all large bodies together are read.
LARGE_BODIES_RATE = 200_000_000


class Pacer:
    def __init__(self) -> None:
        self._starting = WeakValueDictionary[str, asyncio.Semaphore]()
        self._read_until = 0.0

    async def run(self, caller: str, request: Coroutine[Any, Any, None], excessive: Callable[[], bool]) -> None:
        """Requests that started together would each be a thread that wants the GIL, even if only to be refused."""
        starting = self._starting.setdefault(caller, asyncio.Semaphore(AT_ONCE))
        async with starting:
            running, began = asyncio.create_task(request), time.monotonic()
            await asyncio.wait([running], timeout=HEAD_START)
            if excessive() and starting.locked():
                await asyncio.sleep(REST * (time.monotonic() - began))
        await running

    async def before_reading(self, size: int) -> None:
        """Wait until about this much more of a large body may be read."""
        self._read_until = max(self._read_until, time.monotonic()) + size / LARGE_BODIES_RATE
        if (ahead := self._read_until - time.monotonic()) > 0.005:
            await asyncio.sleep(ahead)
