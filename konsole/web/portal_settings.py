"""The staff's side of the portal: its settings, and an account's links."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from konsole.base.language import _, ngettext
from konsole.http_requests import portal_url
from konsole.services.audit import trail
from konsole.services.endpoints import profiles
from konsole.services.portal import brand, links
from konsole.web.forms import read_form
from konsole.web.pages import done
from konsole.web.security import actor

blueprint = Blueprint("portal_settings", __name__)
blueprint.add_app_template_global(links.count_open, "open_portal_links")


def _page(template: str) -> str:
    actor().require("platform")
    return render_template(
        f"settings/{template}.html",
        brand=brand.current(),
        largest_logo=brand.LARGEST_LOGO_KIB,
        profiles=profiles.visible(actor()),
    )


@blueprint.get("/settings/portal")
def show() -> str:
    return _page("portal")


@blueprint.get("/settings/portal/edit")
def edit() -> str:
    return _page("portal_form")


@blueprint.post("/settings/portal")
def update() -> ResponseReturnValue:
    actor().require("platform")
    brand.change(actor(), read_form(brand.BrandChange))
    return done(_("Portal saved."))


@blueprint.get("/settings/portal/logo")
def choose_logo() -> str:
    return _page("portal_logo")


@blueprint.post("/settings/portal/logo")
def set_logo() -> ResponseReturnValue:
    file = request.files.get("logo")
    brand.set_logo(actor(), file.read() if file else b"")
    return done(_("Portal saved."))


@blueprint.post("/settings/portal/logo/delete")
def remove_logo() -> ResponseReturnValue:
    brand.remove_logo(actor())
    return done(_("Portal saved."))


@blueprint.post("/accounts/<id>/portal")
def preview(id: str) -> str:
    """A read-only link. The merchant's audit trail shows the visit, but not which staff member made it."""
    link, token = links.create(actor(), id, links.NewLink(read_only=True, user=trail.PLATFORM))
    return render_template("portal/preview.html", url=portal_url(link.id, token))


@blueprint.post("/accounts/<id>/portal/revoke")
def revoke(id: str) -> ResponseReturnValue:
    count = links.revoke(actor(), id, links.Whose())
    return done(ngettext("%(count)s portal link revoked.", "%(count)s portal links revoked.", count))
