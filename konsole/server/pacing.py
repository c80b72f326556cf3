"""Starting each caller's requests a few at a time.

Two hundred requests that started together would be two hundred threads taking the GIL from publishing, even if each is
only to be refused. A request that is still running after a moment is waiting for something, and lets the next start.
"""

import asyncio
from collections.abc import Coroutine
from typing import Any
from weakref import WeakValueDictionary

AT_ONCE, HEAD_START = 2, 0.05


class Pacer:
    def __init__(self) -> None:
        self._starting = WeakValueDictionary[str, asyncio.Semaphore]()

    async def run(self, caller: str, request: Coroutine[Any, Any, None]) -> None:
        async with self._starting.setdefault(caller, asyncio.Semaphore(AT_ONCE)):
            running = asyncio.create_task(request)
            await asyncio.wait([running], timeout=HEAD_START)
        await running
