"""The pages on which receivers are broken and repaired, and mails are read. Only the demo has them."""

from flask import Blueprint, current_app, render_template, request
from flask.typing import ResponseReturnValue

from konsole.base.errors import Invalid, NotFound
from konsole.base.language import _
from konsole.demo.receivers import CONDITIONS, WORKING, Receivers
from konsole.demo.shops import EVERY_SHOP, TICKETS, Site
from konsole.services.endpoints import troubles
from konsole.web import portal_mount, security
from konsole.web.pages import done
from konsole.web.security import actor

EXTENSION, MAIL_SERVER = "konsole.receivers", "konsole.mail_server"
blueprint = Blueprint("demo", __name__, url_prefix="/demo")
blueprint.before_request(security.guard)
blueprint.after_request(security.add_headers)
# The demo's customer may break and mend their own receiver.
portal_mount.USERS_PAGES.update(f"demo.{view}" for view in ("index", "choose", "damage", "mend"))


def _receivers() -> Receivers:
    found: Receivers = current_app.extensions[EXTENSION]
    return found


def _site(path: str) -> Site:
    actor().require("operate")
    if (site := _receivers().sites.get(path)) and actor().sees(site.account):
        return site
    raise NotFound(_("There is no receiver %(path)s.", path=path))


@blueprint.get("")
def index() -> str:
    receivers = _receivers()
    shown = {site: endpoint_id for site, endpoint_id in receivers.endpoints.items() if actor().sees(site.account)}
    return render_template(
        "demo/index.html",
        receivers=receivers,
        shown=shown,
        troubles=troubles.by_endpoint(shown.values()),
        tickets=[ticket for ticket in TICKETS if all(map(actor().sees, ticket.paid))],
        SHOPS=EVERY_SHOP,
        CONDITIONS=CONDITIONS,
        WORKING=WORKING,
    )


@blueprint.get("/mails")
def list_mails() -> str:
    security.require_staff()
    return render_template("demo/mails.html", mails=list(current_app.extensions[MAIL_SERVER].mails))


@blueprint.get("/break/<path:path>")
def choose(path: str) -> str:
    faults = [(name, _(condition.label)) for name, condition in CONDITIONS.items() if name != WORKING]
    return render_template("demo/break.html", site=_site(path), faults=faults)


@blueprint.post("/break/<path:path>")
def damage(path: str) -> ResponseReturnValue:
    site, condition = _site(path), request.form.get("condition", "")
    if condition not in CONDITIONS:
        raise Invalid(
            _("%(field)s must be one of %(choices)s.", field="condition", choices=", ".join(CONDITIONS)),
            field="condition",
        )
    _receivers().conditions[site] = condition
    return done(_("%(path)s is now broken. Its next attempt will show it.", path=site.path))


@blueprint.post("/mend/<path:path>")
def mend(path: str) -> ResponseReturnValue:
    _receivers().conditions[site := _site(path)] = WORKING
    return done(_("%(path)s works again. Replay what it missed, and watch it succeed.", path=site.path))
