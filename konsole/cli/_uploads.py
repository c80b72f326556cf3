"""A request's body on its way in. A small one is awaited on the event loop, so that a slow sender holds no thread."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from konsole.errors import Refusal, Stalled
from konsole.inbound.intake import ORDINARY

# The seconds that a sender may go without sending more of its body.
LONGEST_SILENCE = 30


class Upload:
    def __init__(self, receive: Any) -> None:
        self._receive = receive
        self._ahead = bytearray()
        self._ended = False
        self._failure: Refusal | None = None
        self._leaving: asyncio.Future[object] | None = None

    @property
    def left(self) -> bool:
        """Whether the client went away while it was `watched`."""
        return bool(self._leaving and self._leaving.done())

    async def read_if_small(self, announced: int | None) -> bytes | None:
        """A body that is announced as large is left unread, so that its route can refuse it at once."""
        while not (self._ended or self._failure) and max(announced or 0, len(self._ahead)) <= ORDINARY:
            await self._read()
        return bytes(self._ahead) if self._ended and len(self._ahead) <= ORDINARY else None

    async def receive(self) -> Any:
        """ASGI's `receive`, from the first byte. It raises if the body broke off: no part may pass for the whole."""
        if not (self._ahead or self._ended or self._failure):
            await self._read()
        if self._failure:
            raise self._failure
        body, self._ahead = self._ahead, bytearray()
        return {"type": "http.request", "body": body, "more_body": not self._ended}

    @contextmanager
    def watched(self) -> Iterator[None]:
        # After the body, the only message to come is the disconnection.
        self._leaving = asyncio.ensure_future(self._receive()) if self._ended else None
        try:
            yield
        finally:
            if self._leaving:
                self._leaving.cancel()

    async def _read(self) -> None:
        try:
            async with asyncio.timeout(LONGEST_SILENCE):
                message = await self._receive()
        except TimeoutError:
            self._failure = Stalled(f"No more of the body came for {LONGEST_SILENCE} s. Nothing was stored.")
            return
        if message["type"] == "http.request":
            self._ahead += message["body"]
            self._ended = not message["more_body"]
        else:
            self._failure = Refusal("The connection closed before the body had ended.")
