"""The first page: what needs attention now, and how deliveries have gone."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from konsole.base.errors import Conflict
from konsole.base.language import _
from konsole.base.validation import Id
from konsole.http_requests import read_query
from konsole.services.accounts import accounts, quota
from konsole.services.actors import Actor
from konsole.services.alerts import channels, incidents, notice_settings, summaries
from konsole.services.deliveries import deliveries, replay
from konsole.services.overview import attention, endpoint_health, first_steps
from konsole.services.paging import Paging
from konsole.services.recoveries import recoveries
from konsole.web import charts, replay_origins
from konsole.web.pages import paging
from konsole.web.security import actor

blueprint = Blueprint("overview", __name__)
GROUPS_SHOWN, INCIDENTS_SHOWN, ENDPOINTS_SHOWN = 6, 3, 6


class View(charts.View, kw_only=True):
    account: Id | None = None


def _narrowed(view: View) -> Actor:
    """The actor, limited to the chosen account."""
    return replace(actor(), account_id=accounts.get(actor(), view.account).id) if view.account else actor()


@blueprint.get("/")
def index() -> str:
    view = read_query(View)
    viewer = _narrowed(view)
    if viewer.customer:
        return _portal_home(view)
    if not view.account and (steps := first_steps.remaining(viewer)):
        return render_template("overview/start.html", steps=steps, account_choices=accounts.choices(viewer, 1))
    open_ones = incidents.page(
        viewer, incidents.IncidentFilter(state="open"), Paging(per_page=INCIDENTS_SHOWN), beside_outages=True
    ).items
    return render_template(
        "overview/index.html",
        account_id=viewer.account_id,
        totals=attention.totals(viewer),
        outages=attention.outage_rows(viewer),
        paused_recoveries=recoveries.count_paused(viewer),
        groups=attention.leading(viewer, GROUPS_SHOWN),
        incidents=open_ones,
        subjects=incidents.subjects(viewer, open_ones),
        summaries=summaries,
        open_count=incidents.count_open(viewer),
        path_of=incidents.path_of,
        channel_health=channels.health(viewer),
        charts=charts.of(viewer, view.period),
    )


def _portal_home(view: View) -> str:
    healths = endpoint_health.worst_first(actor(), ENDPOINTS_SHOWN + 1)
    account = accounts.get(actor(), actor().one_account())
    return render_template(
        "portal/home.html",
        healths=healths[:ENDPOINTS_SHOWN],
        more_endpoints=len(healths) > ENDPOINTS_SHOWN,
        needs_contact=account.notices
        and not account.contacts
        and notice_settings.mail_server(notice_settings.current()),
        quota=quota.get(actor(), account.id),
        totals=attention.totals(actor()),
        groups=attention.leading(actor(), GROUPS_SHOWN),
        charts=charts.of(actor(), view.period),
    )


@blueprint.get("/attention")
def list_groups() -> str:
    viewer, asked = _narrowed(read_query(View)), paging()
    groups = attention.groups(viewer, asked.per_page, asked.offset)
    outages = attention.outage_rows(viewer) if asked.page == 1 else []
    return render_template(
        "overview/attention.html", totals=attention.totals(viewer), outages=outages, groups=groups, paging=asked
    )


@blueprint.get("/attention/replay")
def replay_group() -> ResponseReturnValue:
    """Opens the replay's preview on the oldest deliveries of a group."""
    found = deliveries.oldest_replayable(actor(), read_query(deliveries.DeliveryFilter), replay.MOST)[0]
    if not found:
        raise Conflict(_("None of these deliveries can be replayed now."))
    origin = replay_origins.write("deliveries", **request.args) if len(found) == replay.MOST else None
    return redirect(url_for("replays.new", ids=",".join(found), origin=origin))
