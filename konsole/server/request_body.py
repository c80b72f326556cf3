"""A request's body on its way in. A small one is awaited on the event loop, so that a slow sender holds no thread."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from konsole.base.errors import Refusal, Stalled, Unavailable
from konsole.server.pacing import Pacer
from konsole.services.limits.budget import ORDINARY, TINY, Budget

# The seconds that a sender may go without sending more of its body.
LONGEST_SILENCE = 30
# A whole body has DEADLINE seconds, and one more for each SLOWEST_RATE bytes that have come.
DEADLINE, SLOWEST_RATE = 30, 32 * 1024
# The seconds for which a refused body is read and thrown away, and the silence that ends this sooner.
DISCARD_SECONDS, DISCARD_SILENCE = 10, 0.5


class RequestBody:
    def __init__(self, receive: Any, announced: int | None, budget: Budget, pacer: Pacer, caller: str) -> None:
        self._receive, self._pacer = receive, pacer
        self._announced = announced
        self._budget, self._caller, self._counted = budget, caller, 0
        self._size = 0
        # The size of the last piece of a large body, which is the best guess for the next.
        self._piece = TINY
        # Only the time spent waiting for the sender counts towards the deadline.
        self._waited = 0.0
        self._ahead = b""
        self._failure: Refusal | None = None
        self.ended = False
        # Whether the client went away during `watch_for_disconnect`, or stopped reading the answer.
        self.disconnected = False

    async def read_if_small(self) -> bytes | None:
        """A body that is announced as large is left unread, so that its route can refuse it at once."""
        pieces = bytearray()
        while not (self.ended or self._failure) and max(self._announced or 0, self._size) <= ORDINARY:
            pieces += await self._read()
            self.count_as(min(self._size, ORDINARY))
        self._ahead = b"" if self._failure else bytes(pieces)
        return self._ahead if self.ended and self._size <= ORDINARY and not self._failure else None

    def count_as(self, size: int) -> None:
        """Count the body as this many bytes until `release`. If they do not fit, reading the body raises."""
        if size > max(TINY, self._counted):
            if not self._budget.has_room(self._caller, size - self._counted):
                self._failure = Unavailable("Too many bodies are arriving at once. Nothing was stored; try again.")
                return
            self._budget.ordinary.add(self._caller, size - self._counted)
            self._counted = size

    def release(self) -> None:
        if self._counted:
            self._budget.ordinary.add(self._caller, -self._counted)

    async def receive(self) -> Any:
        """ASGI's `receive`, from the first byte. It raises if the body broke off: no part may pass for the whole."""
        body, self._ahead = self._ahead, b""
        if not (body or self.ended or self._failure):
            await self._pacer.before_reading(self._piece)
            body = await self._read()
            self._piece = len(body)
        if self._failure:
            raise self._failure
        return {"type": "http.request", "body": body, "more_body": not self.ended}

    async def discard(self) -> None:
        """Read the rest and keep none of it. A sender that is cut off sees a reset connection, and not the answer."""
        until = time.monotonic() + DISCARD_SECONDS
        with suppress(TimeoutError):
            while not self.ended and time.monotonic() < until:
                await self._pacer.before_reading(self._piece)
                async with asyncio.timeout(DISCARD_SILENCE):
                    message = await self._receive()
                if message["type"] != "http.request":
                    return
                self.ended, self._piece = not message["more_body"], len(message.pop("body"))

    @contextmanager
    def watch_for_disconnect(self) -> Iterator[None]:
        watch = asyncio.create_task(self._watch()) if self.ended else None
        try:
            yield
        finally:
            if watch:
                watch.cancel()

    async def _watch(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass
        self.disconnected = True

    async def _read(self) -> bytes:
        began = time.monotonic()
        try:
            async with asyncio.timeout(min(LONGEST_SILENCE, DEADLINE + self._size / SLOWEST_RATE - self._waited)):
                message = await self._receive()
        except TimeoutError:
            self._failure = Stalled("The body stopped, or came too slowly. Nothing was stored.")
            return b""
        self._waited += time.monotonic() - began
        if message["type"] != "http.request":
            self._failure = Refusal("The connection closed before the body had ended.")
            return b""
        body: bytes = message["body"]
        self._size += len(body)
        # Granian says that a body has ended only in a further message, which is another trip between threads.
        self.ended = not message["more_body"] or self._size == self._announced
        return body
