"""The ASGI app of `konsole serve`. The ingest handlers run on its event loop, and all else in Flask's threads."""

import asyncio
import io
import string
from collections.abc import Iterable
from concurrent.futures import Future
from itertools import takewhile
from typing import Any
from urllib.parse import quote
from wsgiref.types import WSGIEnvironment

from a2wsgi.wsgi import Body, WSGIMiddleware, build_environ
from flask import Flask
from werkzeug.wsgi import ClosingIterator, get_content_length

from konsole.api.headers import api_key
from konsole.base.errors import Unavailable
from konsole.base.runtime import runtime
from konsole.server import ingest, refusals, rules
from konsole.server.answers import Answer
from konsole.server.pacing import Pacer
from konsole.server.request_body import RequestBody
from konsole.services.events.listening import MOST_WAITING
from konsole.services.inbound.bodies import LARGEST_DECODED
from konsole.services.limits import budget, heavy

# Requests inside Flask at once. Heavy requests, long polls and large bodies are bounded, and leave 32 for all others.
THREADS = heavy.PLACES + MOST_WAITING + budget.MOST_LARGE + 32
_JSON = [(b"content-type", b"application/json")]


class AsgiApp:
    def __init__(self, app: Flask) -> None:
        self._app, self._runtime = app, runtime(app)
        self._flask_threads = WSGIMiddleware(self._call_flask, workers=THREADS)
        self._pacer = Pacer()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # a2wsgi takes the query for ASCII, and curl sends what was typed.
        if not scope["query_string"].isascii():
            scope["query_string"] = quote(scope["query_string"], safe=string.punctuation).encode()
        environ: Any = build_environ(scope, Body(asyncio.get_running_loop(), receive))
        # The credential has not been checked yet. It serves only to tell callers apart.
        credential = api_key(environ) or environ.get("HTTP_COOKIE")
        caller = environ["PATH_INFO"] + (credential or "") if ingest.is_ingest(environ) else credential or ""
        body = RequestBody(receive, get_content_length(environ), self._runtime.budget, self._pacer, caller)
        # Without `wsgi.input_terminated`, Werkzeug would read nothing of a chunked body.
        scope["more_environ"] = {"wsgi.input_terminated": True, ingest.ARRIVED_AT: self._runtime.clock()}
        try:
            content = await body.read_if_small()
            if content is not None and await self._ingest(environ | scope["more_environ"], content, send):
                return
            if content and "HTTP_CONTENT_ENCODING" in environ:
                body.count_as(LARGEST_DECODED)
            scope["request_body"], scope["caller"] = body, caller
            answer = Answer(send, body, self._runtime.budget, caller)
            answering = self._flask_threads(scope, body.receive, answer.send)
            with body.watch_for_disconnect():
                # Publishing, inbound, /healthz and a first sign-in are never held back.
                await (
                    self._pacer.run(caller, answering, lambda: answer.excessive) if caller == credential else answering
                )
        finally:
            body.release()

    async def _ingest(self, environ: WSGIEnvironment, content: bytes, send: Any) -> bool:
        """Answer the request if an ingest handler can take it here. Returns whether one did."""
        try:
            if not (stored := self._submit(environ, content)):
                return False
            (answer, status), headers = ingest.present(await asyncio.wrap_future(stored)), _JSON
        except Exception as error:
            refusal = refusals.outside_flask(self._app, environ, error)
            answer, status = refusal.get_data(), refusal.status_code
            headers = [(name.encode(), value.encode()) for name, value in refusal.headers]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": answer})
        return True

    def _submit(self, environ: WSGIEnvironment, content: bytes) -> Future[Any] | None:
        with self._app.app_context():
            if not (handler := ingest.nonblocking_handler(environ)):
                return None
            environ["wsgi.input"] = io.BytesIO(content)
            rules.apply(environ, self._runtime)
            return handler(environ)

    def _call_flask(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        scope = environ["asgi.scope"]
        if scope["caller"] and self._runtime.budget.must_read_first(scope["caller"]):
            unread = Unavailable("Too many of your earlier answers have not been read yet. Try again.")
            return refusals.outside_flask(self._app, environ, unread)(environ, start_response)
        body, chunks = scope["request_body"], self._app(environ | scope["more_environ"], start_response)
        # Granian discards what is sent to a client that has left, so a cancelled export would run to its end.
        return ClosingIterator(takewhile(lambda _: not body.disconnected, chunks), getattr(chunks, "close", None))
