"""The ASGI app that `konsole serve` runs: `Express` for publishes and providers' webhooks, and Flask for the rest."""

import asyncio
import string
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import Any
from urllib.parse import quote

from a2wsgi.wsgi import Body, WSGIMiddleware, build_environ
from flask import Flask
from werkzeug.wsgi import ClosingIterator, get_content_length

from konsole.api.express import Call, Express, Reply
from konsole.cli._uploads import Upload

# Requests inside Flask at once.
THREADS = 64
# A commit costs more than a row. After a round of CROWD or more, the next waits up to LINGER for the same callers.
CROWD, LINGER = 4, 0.003


class Front:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._express = Express(app)
        # Apart, so that a commit of one kind that waits on a lock does not hold up the other.
        self._rounds = defaultdict[str, _Rounds](lambda: _Rounds(self._express))
        self._threads = WSGIMiddleware(self._flask, workers=THREADS)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # a2wsgi takes the query for ASCII, and curl sends what was typed.
        if not scope["query_string"].isascii():
            scope["query_string"] = quote(scope["query_string"], safe=string.punctuation).encode()
        environ: Any = build_environ(scope, Body(asyncio.get_running_loop(), receive))
        upload = scope["upload"] = Upload(receive, get_content_length(environ))
        call = self._express.call_for(environ)
        body = await upload.read_if_small()
        if call and body is not None:
            reply = await self._rounds[call.kind].join(call, body)
            await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
            await send({"type": "http.response.body", "body": reply.body})
        else:
            with upload.watched():
                await self._threads(scope, upload.receive, partial(_send, send, upload))

    def _flask(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        # Or Werkzeug would read nothing of a chunked body.
        environ["wsgi.input_terminated"] = True
        upload, chunks = environ["asgi.scope"]["upload"], self._app(environ, start_response)
        # Granian discards what is sent to a client that has left, so a cancelled export would run to its end.
        return ClosingIterator(takewhile(lambda _: not upload.left, chunks), getattr(chunks, "close", None))


async def _send(send: Any, upload: Upload, message: Any) -> None:
    # Granian drops a connection whose body was left unread. Untold, the client would lose its next request on it.
    if message["type"] == "http.response.start" and not upload.ended:
        message["headers"].append((b"connection", b"close"))
    await send(message)


class _Rounds:
    """Calls that arrive while one round is being served make up the next."""

    def __init__(self, express: Express) -> None:
        self._express = express
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="express")
        self._line: list[tuple[tuple[Call, bytes], asyncio.Future[Reply]]] = []
        self._serving: asyncio.Task[None] | None = None
        self._expected = 0
        self._complete = asyncio.Event()

    def join(self, call: Call, body: bytes) -> asyncio.Future[Reply]:
        self._line.append(((call, body), reply := asyncio.get_running_loop().create_future()))
        if not self._serving:
            self._serving = asyncio.create_task(self._serve())
        elif len(self._line) == self._expected:
            self._complete.set()
        return reply

    async def _serve(self) -> None:
        while self._line:
            line, self._line = self._line, []
            try:
                served = await asyncio.wrap_future(self._thread.submit(self._express.serve, [call for call, _ in line]))
            except Exception as error:
                for _, reply in line:
                    reply.set_exception(error)
            else:
                for (_, reply), one in zip(line, served, strict=True):
                    reply.set_result(one)
            if len(line) >= CROWD:
                self._expected = len(line) + len(self._line)
                self._complete.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._complete.wait(), LINGER)
        self._serving = None
