"""One POST under the address guard and one deadline. Deliveries, tests and chat alerts all go through it."""

import asyncio

import httpx

from konsole.contracts.address_guard import AddressGuard
from konsole.sending import causes, responses
from konsole.sending.attempt import Headers
from konsole.sending.pools import Pools
from konsole.sending.wire import RawAnswer, Wire, wire


class NoAnswer(Exception):
    """The request got no status line. `errors.show` puts its `error` into words."""

    def __init__(self, cause: causes.Cause, error: str, seen: Wire) -> None:
        super().__init__(error)
        self.cause, self.error, self.wire = cause, error, seen


class Client:
    """It belongs to one event loop.

    Requests go straight to an httpx transport. `httpx.AsyncClient` would keep cookies, obey proxy variables and
    inflate a body without limit.
    """

    def __init__(self, ca_file: str | None) -> None:
        self._pools = Pools(ca_file)

    async def post(
        self,
        url: httpx.URL,
        headers: Headers,
        body: bytes,
        *,
        guard: AddressGuard,
        timeout: float,
        fresh: bool,
        target: str = "",
    ) -> RawAnswer:
        """`timeout` covers everything from DNS to the body. With `fresh`, no kept connection is used.

        If `url` is only an origin, `target` is the path and the query, already encoded.
        """
        request = httpx.Request(
            "POST",
            url,
            headers=httpx.Headers(headers, "utf-8"),
            stream=httpx.ByteStream(body),
            extensions={"target": target},
        )
        transport, answer = self._pools.transport(guard, fresh=fresh), None
        wire.set(seen := Wire())
        try:
            async with asyncio.timeout(timeout):
                response = await transport.handle_async_request(request)
                answer = RawAnswer(response.status_code, response.headers.raw)
                await _read_body(response, answer)
        except Exception as error:
            # Once the status has come it decides, whatever becomes of the body.
            if not isinstance(error, TimeoutError):
                answer = seen.salvage() or answer
            if answer is None:
                # A write can fail a moment before the event loop reports the TLS alert that closed the connection.
                await asyncio.sleep(0.002 if seen.dialled and seen.connected else 0)
                raise NoAnswer(*causes.of_error(error, seen, url.host, timeout), seen) from None
        finally:
            # An idle connection still points to this `Wire`, and must not keep its bytes in memory.
            seen.received = b""
        return answer

    async def aclose(self) -> None:
        await self._pools.close()


async def _read_body(response: httpx.Response, answer: RawAnswer) -> None:
    assert isinstance(response.stream, httpx.AsyncByteStream)
    try:
        async for chunk in response.stream:
            answer.body += chunk
            if len(answer.body) > responses.BODY_CAP:
                return
        answer.whole = True
    finally:
        # A body that was read to its end has given its connection back already.
        if not answer.whole:
            await response.aclose()
