"""An answer on its way out. It counts against the budget until its client has read it."""

import asyncio
from typing import Any

from konsole.server.request_body import RequestBody
from konsole.services.limits.budget import ORDINARY, TINY, Budget

# The seconds that a client may go without reading more of its answer.
LONGEST_PAUSE = 600
_TRY_AGAIN = (429, 503)


class Answer:
    def __init__(self, send: Any, body: RequestBody, budget: Budget, caller: str) -> None:
        self._send, self._body = send, body
        self._budget, self._caller = budget, caller
        # Whether it has turned out to be large, or to refuse a caller who is over a limit.
        self.excessive = False

    async def send(self, message: Any) -> None:
        """ASGI's `send`."""
        if message["type"] == "http.response.start":
            await self._start(message)
        elif self._body.disconnected:
            # The end of the answer is dropped too, so that a part cannot look like the whole.
            return
        elif len(message["body"]) <= TINY:
            await self._send_in_time(message)
        else:
            await self._send_in_pieces(message)

    async def _start(self, message: Any) -> None:
        if message["status"] in _TRY_AGAIN:
            await self._body.discard()
        self.excessive = message["status"] == 429
        # Granian drops a connection whose body was left unread. Unless it is told, the client loses its next request.
        if not self._body.ended:
            message["headers"].append((b"connection", b"close"))
        await self._send(message)

    async def _send_in_pieces(self, message: Any) -> None:
        """Granian takes a piece of any size at once, and waits for the client only between pieces."""
        content = message["body"]
        self.excessive = self.excessive or len(content) > ORDINARY
        self._budget.unread.add(self._caller, len(content))
        try:
            for start in range(0, len(content), ORDINARY):
                if not self._body.disconnected:
                    await self._send_in_time(message | {"body": content[start : start + ORDINARY]})
        finally:
            self._budget.unread.add(self._caller, -len(content))

    async def _send_in_time(self, message: Any) -> None:
        try:
            async with asyncio.timeout(LONGEST_PAUSE):
                await self._send(message)
        except TimeoutError:
            self._body.disconnected = True
