"""A merchant's page of contacts and notices, and the page on which an address is confirmed."""

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import refresh

from konsole.base.errors import NotFound
from konsole.base.language import _
from konsole.http_requests import read_query
from konsole.services.accounts import accounts
from konsole.services.alerts import notice_history, notice_settings
from konsole.services.limits import heavy
from konsole.services.notices import contacts, disabling
from konsole.services.portal import brand
from konsole.web.forms import read_form
from konsole.web.pages import done
from konsole.web.security import actor, public

blueprint = Blueprint("contacts", __name__)
blueprint.add_app_template_global(disabling.why_off)
NOTICES_SHOWN = 10


@blueprint.app_template_global()
def notices_of(account_id: str) -> dict[str, object]:
    """What `notices/parts.html` shows of an account."""
    return {
        "unconfirmed": contacts.unconfirmed(accounts.get(actor(), account_id)),
        "history": notice_history.of_account(actor(), account_id, NOTICES_SHOWN),
        "mailed": bool(notice_settings.mail_server(notice_settings.current())),
    }


@blueprint.get("/contacts")
def index() -> ResponseReturnValue:
    if not (account_id := actor().account_id):
        return redirect(url_for("accounts.index"))
    return render_template("notices/contacts.html", account=accounts.get(actor(), account_id))


@blueprint.get("/accounts/<id>/contacts/new")
def new(id: str) -> str:
    actor().require("edit")
    return render_template(
        "notices/contact_form.html", account=accounts.get(actor(), id), possible=contacts.can_confirm()
    )


@blueprint.post("/accounts/<id>/contacts")
@heavy.request
def add(id: str) -> ResponseReturnValue:
    account_id = _editable(id)
    address = read_form(contacts.Contact).address
    if contacts.add(actor(), account_id, address):
        return done(_("A mail has been sent to %(address)s. Follow its link to confirm the address.", address=address))
    return done(_("%(address)s was sent a mail before. Follow its link to confirm the address.", address=address))


@blueprint.post("/accounts/<id>/contacts/remove")
def remove(id: str) -> ResponseReturnValue:
    account_id = _editable(id)
    contacts.remove(actor(), account_id, read_query(contacts.Contact).address)
    return done(_("Contact removed."))


@blueprint.post("/accounts/<id>/notices/<any(on, off):state>")
def switch(id: str, state: str) -> ResponseReturnValue:
    contacts.switch(actor(), id, state == "on")
    return done(_("Notices are on.") if state == "on" else _("Notices are off."))


@blueprint.route("/contacts/confirm", methods=["GET", "POST"])
@public
def confirm() -> ResponseReturnValue:
    """Only the page's button confirms, because mail scanners follow links."""
    token, confirming, g.brand = request.args.get("token", ""), request.method == "POST", brand.current()
    try:
        invitation, account = contacts.confirm(token) if confirming else contacts.invited(token)
    except NotFound as refusal:
        return render_template("notices/confirm.html", problem=refusal.message, confirmed=False), refusal.status
    g.language = account.language
    refresh()
    return render_template(
        "notices/confirm.html", problem=None, address=invitation.address, account=account, confirmed=confirming
    )


def _editable(account_id: str) -> str:
    actor().require("edit")
    return accounts.get(actor(), account_id).id
