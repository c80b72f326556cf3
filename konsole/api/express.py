"""A short cut for the requests that come by the thousand: publishes, and providers' webhooks.

One thread puts a whole round of them in line for a commit, and then answers them all. They reach the same handlers as
through Flask, whose routing, session and response objects would cost more than all the rest of the request.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple
from wsgiref.types import WSGIEnvironment

from flask import Flask

from konsole.api import inbound
from konsole.api.routing import PREFIX, ROUTES, Answer
from konsole.models.base import db
from konsole.storage.group_commit import Queued

_SOURCE = re.compile(r"/in/(\w+)", re.ASCII)
_JSON = [(b"content-type", b"application/json")]


class Call(NamedTuple):
    # Only calls of one kind share a commit.
    kind: Literal["publish", "inbound"]
    environ: WSGIEnvironment
    begin: Callable[[bytes], Queued[Answer]]


class Reply(NamedTuple):
    body: bytes
    status: int
    headers: list[tuple[bytes, bytes]] = _JSON


class Express:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._routes = {PREFIX + route.path: route for route in ROUTES if route.direct}

    def call_for(self, environ: WSGIEnvironment) -> Call | None:
        """Ask as the request arrives. None for one that must go through Flask."""
        if environ["REQUEST_METHOD"] != "POST":
            return None
        path = environ["PATH_INFO"].removesuffix("/")
        if (route := self._routes.get(path)) and route.shares_commit(environ):
            return Call("publish", environ, partial(route.begin, environ))
        if source := _SOURCE.fullmatch(path):
            at = self._app.extensions["konsole"].clock()
            return Call("inbound", environ, partial(inbound.begin, environ, source[1], at))
        return None

    def serve(self, calls: Sequence[tuple[Call, bytes]]) -> list[Reply]:
        """Each call comes with its body. It returns once all that they wrote is on disk."""
        with self._app.app_context():
            begun = [(call, self._begin(call, body)) for call, body in calls]
            return [one if isinstance(one, Reply) else self._end(call, one) for call, one in begun]

    def _begin(self, call: Call, body: bytes) -> Queued[Answer] | Reply:
        try:
            return call.begin(body)
        except Exception as error:
            return self._refuse(call, error)

    def _end(self, call: Call, queued: Queued[Answer]) -> Reply:
        try:
            return Reply(*queued())
        except Exception as error:
            return self._refuse(call, error)

    def _refuse(self, call: Call, error: Exception) -> Reply:
        # The round shares a session, and a query that failed must not fail the next request's.
        db.session.rollback()
        with self._app.request_context(call.environ):
            response = self._app.make_response(self._app.handle_user_exception(error))
        headers = [(name.encode(), value.encode()) for name, value in response.headers]
        return Reply(response.get_data(), response.status_code, headers)
