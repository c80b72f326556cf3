"""The way into the portal, and the files that give it the platform's look."""

from flask import Blueprint, Response, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user

from konsole.services.portal import brand, links
from konsole.web import colours, portal_mount, security
from konsole.web.security import public

blueprint = Blueprint("portal", __name__)
blueprint.add_app_template_global(security.can_open)


@blueprint.app_template_global()
def way_back() -> str | None:
    """The platform's page to which the portal leads back."""
    link = security.portal_link()
    url: str | None = (link and link.return_url) or g.brand.dashboard_url
    return url


@blueprint.route("/enter", methods=["GET", "POST"])
@public
def enter() -> ResponseReturnValue:
    """The page's script posts the token, which spends the link. So a preview or a scanner can safely fetch it."""
    if not portal_mount.link_id():
        abort(404)
    if not current_user.is_authenticated:
        if not (link := security.portal_link()):
            return security.portal_has_ended()
        if request.method != "POST":
            return render_template("portal/enter.html")
        if not (token := links.spend(link, request.form.get("token", ""))):
            return security.portal_has_ended()
        security.sign_in_visitor(link, token)
    return redirect(url_for("overview.index"), 303)


@blueprint.get("/brand/<string(length=6):colour>.css")
@public
def stylesheet(colour: str) -> Response:
    """The content security policy allows no inline style."""
    try:
        return _lasting(colours.stylesheet(colour).encode(), "text/css")
    except ValueError:
        abort(404)


@blueprint.get("/brand/logo")
@public
def logo() -> Response:
    return _lasting(*(brand.logo() or abort(404)))


def _lasting(body: bytes, media_type: str) -> Response:
    """A file whose address changes when it does."""
    return Response(body, mimetype=media_type, headers={"Cache-Control": "public, max-age=86400"})
