"""Alerts: the incidents, and the channels that they are sent to."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from konsole.base.language import _
from konsole.http_requests import public_url, read_query
from konsole.services.alerts import (
    alerts,
    channels,
    chat_formats,
    incidents,
    notifications,
    outage_lists,
    send_problems,
    summaries,
)
from konsole.services.limits import heavy
from konsole.web.forms import read_form
from konsole.web.pages import done, list_page, paging
from konsole.web.security import actor

blueprint = Blueprint("alerts", __name__)


def _posted(kind: str) -> channels.Email | channels.Chat:
    actor().require("platform")
    return read_form(channels.Email) if kind == "email" else read_form(channels.Chat)


def _services() -> list[tuple[str, str]]:
    return [(one.name, _(one.label)) for one in chat_formats.FORMATS.values()]


@blueprint.get("/alerts")
@list_page("alerts/index.html")
def index() -> str:
    wanted = read_query(incidents.IncidentFilter)
    page = incidents.page(actor(), wanted, paging(), beside_outages=True)
    outages = outage_lists.announced(actor(), wanted) if page.is_first else []
    return render_template(
        "alerts/index.html",
        page=page,
        outages=outages,
        path_of=incidents.path_of,
        subjects=incidents.subjects(actor(), page.items),
        summary=summaries.show,
        announced=incidents.announced([*outages, *page.items]),
        channel_health=channels.health(actor()),
        rules=alerts,
    )


@blueprint.get("/settings/alerts")
def list_channels() -> str:
    return render_template(
        "alerts/channels.html",
        channels=channels.every(actor()),
        destination=channels.destination,
        carrier=channels.carrier,
        error_text=send_problems.show,
        waiting=notifications.count_waiting(),
        rules=alerts,
    )


@blueprint.get("/settings/alerts/<any(email, chat):kind>")
def new(kind: str) -> str:
    actor().require("platform")
    name = _("E-mail") if kind == "email" else _("Chat")
    return render_template("alerts/form.html", kind=kind, channel=None, suggested_name=name, services=_services())


@blueprint.post("/settings/alerts/<any(email, chat):kind>")
def create(kind: str) -> ResponseReturnValue:
    channel = channels.save(actor(), None, _posted(kind), public_url(""))
    return done(_("Channel %(name)s added. Send it a test to be sure.", name=channel.name))


@blueprint.get("/settings/alerts/<id>")
def edit(id: str) -> str:
    channel = channels.get(actor(), id)
    return render_template("alerts/form.html", kind=channel.kind, channel=channel, services=_services())


@blueprint.post("/settings/alerts/<id>")
def update(id: str) -> ResponseReturnValue:
    channel = channels.save(actor(), id, _posted(channels.get(actor(), id).kind), public_url(""))
    return done(_("Channel %(name)s saved.", name=channel.name))


@blueprint.post("/settings/alerts/<id>/test")
@heavy.request
def test(id: str) -> str:
    error = channels.send_test(actor(), id)
    channel = channels.get(actor(), id)
    return render_template("alerts/test.html", channel=channel, destination=channels.destination(channel), error=error)


@blueprint.post("/settings/alerts/<id>/delete")
def delete(id: str) -> ResponseReturnValue:
    return done(_("Channel %(name)s deleted.", name=channels.delete(actor(), id).name))
