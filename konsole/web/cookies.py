"""The cookie that holds a sign-in. The console has one, and each portal link has another on its own path."""

from datetime import datetime

from flask import Flask, request, session
from flask.sessions import SecureCookieSessionInterface, SessionMixin

from konsole.base.runtime import runtime
from konsole.base.times import moment
from konsole.web.portal_mount import link_id


class Cookies(SecureCookieSessionInterface):
    """Browsers give a frame of another site only a cookie that is Secure, SameSite=None and Partitioned.

    A partitioned cookie is sent only under the site whose page framed it, so no third site can use the sign-in.
    """

    def get_cookie_name(self, app: Flask) -> str:
        # Cookies ignore the port. With one cookie name, two instances on a host would sign each other out.
        return "portal" if link_id() else f"konsole_{runtime(app).vault.fingerprint[:6]}"

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root if link_id() else "/"

    def get_cookie_secure(self, app: Flask) -> bool:
        return "framed" in session or request.is_secure or (runtime().settings.public_url or "").startswith("https:")

    def get_cookie_samesite(self, app: Flask) -> str:
        return "None" if "framed" in session else "Lax"

    def get_cookie_partitioned(self, app: Flask) -> bool:
        return "framed" in session

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime | None:
        return moment(session["expires_at"]) if "expires_at" in session else super().get_expiration_time(app, session)
