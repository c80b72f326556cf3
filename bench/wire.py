"""Publishers and receivers on bare sockets, so that the cores go to what is being measured."""

import asyncio
import re
import ssl
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager

import uvloop

# No run may take longer.
LONGEST_RUN = 300
_LENGTH = re.compile(rb"(?i)\r\ncontent-length: *(\d+)")
_NUMBER = re.compile(rb'"reference": ?"A-(\d+)"')
_OK = b"HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: 2\r\n\r\nok"


class Receiver:
    """Answers 200 after `delay` seconds, or never if that is None, and notes when each numbered event arrived."""

    def __init__(self, delay: float | None) -> None:
        self.delay = delay
        self.url = ""
        self.times: list[float] = []
        self.arrivals: dict[int, float] = {}
        self.transports: list[asyncio.Transport] = []

    async def wait_for(self, count: int) -> None:
        async with asyncio.timeout(LONGEST_RUN):
            while len(self.times) < count:
                await asyncio.sleep(0.02)


class _Connection(asyncio.Protocol):
    def __init__(self, receiver: Receiver) -> None:
        self._receiver, self._buffer = receiver, bytearray()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport: asyncio.Transport = transport  # type: ignore[assignment]
        self._receiver.transports.append(self._transport)

    def data_received(self, data: bytes) -> None:
        receiver, buffer = self._receiver, self._buffer
        buffer += data
        if (head := buffer.find(b"\r\n\r\n")) < 0 or len(buffer) < head + 4 + _length(buffer, head):
            return
        receiver.times.append(time.perf_counter())
        if number := _NUMBER.search(buffer, head, head + 400):
            receiver.arrivals[int(number[1])] = receiver.times[-1]
        buffer.clear()
        if receiver.delay == 0:
            self._answer()
        elif receiver.delay:
            asyncio.get_running_loop().call_later(receiver.delay, self._answer)

    def _answer(self) -> None:
        if not self._transport.is_closing():
            self._transport.write(_OK)


def _length(message: bytes | bytearray, head: int) -> int:
    found = _LENGTH.search(message, 0, head)
    return int(found[1]) if found else 0


@asynccontextmanager
async def receiving(delay: float | None = 0, tls: ssl.SSLContext | None = None) -> AsyncIterator[Receiver]:
    receiver = Receiver(delay)
    loop = asyncio.get_running_loop()
    server = await loop.create_server(lambda: _Connection(receiver), "127.0.0.1", 0, backlog=2048, ssl=tls)
    receiver.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    try:
        yield receiver
    finally:
        server.close()
        for transport in receiver.transports:
            transport.abort()


def get(path: str, headers: dict[str, str]) -> bytes:
    return _head(f"GET {path}", headers)


def post(path: str, headers: dict[str, str], body: bytes) -> bytes:
    return _head(f"POST {path}", {"Content-Type": "application/json", "Content-Length": len(body), **headers}) + body


def _head(request: str, headers: Mapping[str, object]) -> bytes:
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"{request} HTTP/1.1\r\nHost: 127.0.0.1\r\n{lines}\r\n".encode()


async def status_of(port: int, request: bytes) -> str:
    """Send one request on its own connection, and read the answer. Its status is `broken` if it is not whole."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        async with asyncio.timeout(LONGEST_RUN):
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            if b"transfer-encoding: chunked" in head.lower():
                while size := int(await reader.readuntil(b"\r\n"), 16):
                    await reader.readexactly(size + 2)
            else:
                await reader.readexactly(_length(head, len(head)))
            return head[9:12].decode()
    except (OSError, EOFError):
        return "broken"
    finally:
        writer.transport.abort()


def statuses_of(port: int, requests: list[bytes]) -> Counter[str]:
    """Send them all at once, and count the statuses."""

    async def send() -> Counter[str]:
        return Counter(await asyncio.gather(*(status_of(port, request) for request in requests)))

    return uvloop.run(send())


async def send_all(port: int, requests: Iterable[bytes], senders: int = 32, rate: float | None = None) -> list[float]:
    """Returns when each request was sent. Each must get a 202.

    At a set `rate`, one that had to wait for a free sender counts from when it was due, so a stall cannot hide itself.
    """
    numbered, sent, began = enumerate(requests), dict[int, float](), time.perf_counter()

    async def sender() -> None:
        writer = None
        for number, request in numbered:
            sent[number] = began + number / rate if rate else time.perf_counter()
            if (early := sent[number] - time.perf_counter()) > 0:
                await asyncio.sleep(early)
                # The loop's timers are good to a millisecond, and that is no part of the server's latency.
                sent[number] = time.perf_counter()
            if writer is None:
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(_length(head, len(head)))
            if not head.startswith(b"HTTP/1.1 202"):
                raise RuntimeError(f"A request was not accepted: {head[:40]!r} {body[:200]!r}")
            if b"connection: close" in head.lower():
                writer.close()
                writer = None
        if writer:
            writer.close()

    async with asyncio.timeout(LONGEST_RUN):
        await asyncio.gather(*(sender() for _ in range(senders)))
    return [sent[number] for number in range(len(sent))]
