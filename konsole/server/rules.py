"""What applies to every request, whether it goes through Flask or straight to an ingest handler.

Add such a rule to `RULES`. One that is added with Flask's `before_request` would miss most publishes.
"""

from collections.abc import Callable, Iterable
from typing import cast
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from konsole.base.errors import Refusal
from konsole.base.runtime import Runtime, runtime
from konsole.server import refusals
from konsole.web.portal_mount import mount_portal


def trust_proxies(environ: WSGIEnvironment, running: Runtime) -> None:
    if hops := running.settings.trusted_proxies:
        # ProxyFix corrects the environ and then calls an app, which here has nothing to do.
        ProxyFix(lambda *_: (), x_for=hops, x_proto=1, x_host=1)(environ, cast(StartResponse, None))


def refuse_nul(environ: WSGIEnvironment, running: Runtime) -> None:
    """PostgreSQL cannot even compare a string that holds a NUL, and no id has one."""
    if "\0" in environ["PATH_INFO"]:
        raise Refusal("The URL holds a NUL character.")


# A rule may change the environ or raise a `Refusal`. It may run on the event loop, so it must not block.
RULES: list[Callable[[WSGIEnvironment, Runtime], None]] = [trust_proxies, mount_portal, refuse_nul]


def apply(environ: WSGIEnvironment, running: Runtime) -> None:
    for rule in RULES:
        rule(environ, running)


def install(app: Flask) -> None:
    flask = app.wsgi_app

    def with_rules(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            apply(environ, runtime(app))
        except Refusal as refusal:
            return refusals.outside_flask(app, environ, refusal)(environ, start_response)
        return flask(environ, start_response)

    app.wsgi_app = with_rules  # type: ignore[method-assign]
