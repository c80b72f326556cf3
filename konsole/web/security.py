"""The protection of every page: the sign-in, the CSRF check and the security headers."""

import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, flash, g, redirect, request, session, url_for
from flask.sessions import SecureCookieSessionInterface
from flask_babel import refresh
from flask_login import LoginManager, current_user, login_user, logout_user
from flask_wtf.csrf import validate_csrf
from werkzeug.wrappers import Response as BaseResponse
from wtforms import ValidationError

from konsole.base.errors import Refusal
from konsole.base.language import _
from konsole.base.runtime import runtime
from konsole.base.streams import MIB
from konsole.http_requests import admit
from konsole.models.access import User
from konsole.services.actors import Actor
from konsole.services.limits import rates
from konsole.services.settings import logins, users

View = TypeVar("View", bound=Callable[..., Any])
_PUBLIC: set[Callable[..., Any]] = set()
_FILES = re.compile(r"/export/.+|/.+/body")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
        " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # Pages hold payments' details, and a partial must never come back from a cache as the whole page.
    "Cache-Control": "no-store",
}


class SignedIn:
    """The user object for Flask-Login. Its id is the sign-in's token, so signing out makes the cookie invalid."""

    is_authenticated = is_active = True
    is_anonymous = False

    def __init__(self, token: str, user: User) -> None:
        self.token, self.user, self.actor = token, user, users.actor_of(user)

    def get_id(self) -> str:
        return self.token


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure or (runtime().settings.public_url or "").startswith("https:")


def install(app: Flask) -> None:
    app.config.update(
        # Cookies ignore the port. With one cookie name, two instances on a host would sign each other out.
        SESSION_COOKIE_NAME=f"konsole_{runtime(app).vault.fingerprint[:6]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(seconds=logins.LIFETIME),
        WTF_CSRF_TIME_LIMIT=None,
        MAX_CONTENT_LENGTH=16 * MIB,
        MAX_FORM_MEMORY_SIZE=16 * MIB,
    )
    app.session_interface = _Cookies()
    manager = LoginManager(app, add_context_processor=False)
    manager.session_protection = None
    manager.user_loader(_load_user)


def _load_user(token: str) -> SignedIn | None:
    if not (user := logins.user_of(token)):
        return None
    speak_to(user)
    return SignedIn(token, user)


def speak_to(user: User) -> None:
    """Use this user's language and time zone for the rest of the request."""
    g.language, g.time_zone = user.language, user.time_zone
    refresh()


def public(view: View) -> View:
    """Marks a page that needs no sign-in."""
    _PUBLIC.add(view)
    return view


def actor() -> Actor:
    found: Actor = current_user.actor
    return found


def sign_in(user: User) -> None:
    session.clear()
    session.permanent = True
    speak_to(user)
    login_user(SignedIn(logins.start(user), user))


def sign_out() -> None:
    logins.end(current_user.token)
    logout_user()
    session.clear()


def is_htmx() -> bool:
    return "HX-Request" in request.headers


def go_to(url: str) -> BaseResponse:
    return Response(headers={"HX-Redirect": url}) if is_htmx() else redirect(url, 303)


def local_path(url: str | None, default: str = "/") -> str:
    """The path and query of `url`, in a form that no browser can read as another site."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return default
    path = parts.path + (f"?{parts.query}" if parts.query else "")
    return path if path.startswith("/") and path[1:2] not in ("/", "\\") and path.isprintable() else default


def guard() -> BaseResponse | None:
    if current_app.view_functions[str(request.endpoint)] in _PUBLIC:
        request.max_content_length = 64 * 1024
    elif not current_user.is_authenticated:
        return _ask_to_sign_in()
    else:
        rates.count_request(actor())
        view = current_app.view_functions[str(request.endpoint)]
        admit(actor(), view, request.max_content_length if request.method == "POST" else None)
    if request.method not in ("GET", "HEAD", "OPTIONS"):
        try:
            validate_csrf(request.headers.get("X-CSRFToken") or request.form.get("csrf_token"))
        except (ValidationError, TypeError):
            raise Refusal(_("This page is out of date, so nothing was changed. Reload it and try again.")) from None
    return None


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _ask_to_sign_in() -> BaseResponse:
    # After signing in, return to the page that links to a file. A download would leave the sign-in form on screen.
    downloading = bool(request.referrer and _FILES.fullmatch(request.path))
    reading = request.method == "GET" and not is_htmx() and not downloading
    if not reading and not session.get("_flashes"):
        flash(
            _("Your sign-in has expired, so nothing was downloaded. Sign in again.")
            if downloading
            else _("Your sign-in has expired, so nothing was changed. Sign in again.")
        )
    page = request.full_path.rstrip("?") if reading else request.headers.get("HX-Current-URL") or request.referrer
    back = local_path(page)
    response = go_to(url_for("auth.login", next=None if back == "/" else back))
    if is_htmx():
        response.status_code = 401
    return response
