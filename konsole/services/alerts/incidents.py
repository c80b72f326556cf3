"""Finding incidents."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import sqlalchemy as sa
from msgspec import Struct

from konsole.base.language import _
from konsole.base.validation import Id
from konsole.models.alerts import Channel, Incident, Notification, Outage
from konsole.models.base import db
from konsole.models.endpoints import Endpoint, EndpointState
from konsole.models.inbound import Source
from konsole.services.actors import Actor
from konsole.services.alerts import send_problems
from konsole.services.endpoints import endpoints
from konsole.services.paging import Page, Paging, paginate
from konsole.storage.expressions import among


class IncidentFilter(Struct, kw_only=True):
    state: Literal["open", "closed"] | None = None
    kind: Literal["failing", "exhausted", "doubtful", "rejections"] | None = None
    account: Id | None = None


class Subject(NamedTuple):
    """What an incident is about, as it is now."""

    # A source's name, or an endpoint's URL as the actor may see it.
    name: str
    last_cause: str | None = None
    # True if the URL has been changed, and nothing has been sent to the new one.
    untried: bool = False


class Announced(NamedTuple):
    """What became of the messages about an incident."""

    # The worst state among the messages.
    state: str
    # Why any of them will not be sent, with the channel's name.
    errors: list[str]


_WORST_FIRST = ("refused", "unconfirmed", "waiting", "partly_sent", "sent")


def page(actor: Actor, wanted: IncidentFilter, paging: Paging, *, beside_outages: bool = False) -> Page[Incident]:
    """With `beside_outages`, a list of every account's incidents leaves out those that an outage stands for."""
    query = sa.select(Incident).where(actor.scope(Incident.account_id))
    if beside_outages and not (wanted.account or wanted.kind):
        query = query.where(_listed_for(actor))
    if wanted.state:
        query = query.where(Incident.resolved_at.is_(None) if wanted.state == "open" else Incident.ending.is_not(None))
    if wanted.kind == "exhausted":
        # Most incidents with exhausted deliveries begin as "failing", so their kind cannot be used here.
        query = query.where(Incident.exhausted > 0)
    elif wanted.kind:
        query = query.filter_by(kind=wanted.kind)
    if wanted.account:
        query = query.filter_by(account_id=wanted.account)
    return paginate(query, Incident.id, paging)


def count_open(actor: Actor) -> int:
    query = sa.select(sa.func.count()).where(actor.scope(Incident.account_id), Incident.resolved_at.is_(None))
    return db.session.scalar(query.where(_listed_for(actor))) or 0


def _listed_for(actor: Actor) -> sa.ColumnElement[bool]:
    return sa.true() if actor.account_id else Incident.outage_id.is_(None)


def path_of(incident: Incident | Outage) -> str:
    """The path of the console page where the problem can be fixed."""
    if isinstance(incident, Outage):
        return f"/outages/{incident.id}"
    return f"/inbound/sources/{incident.subject}" if incident.kind == "rejections" else f"/endpoints/{incident.subject}"


def subjects(actor: Actor, incidents: Sequence[Incident]) -> dict[str, Subject]:
    """The endpoints and sources that the incidents are about, by id."""
    ids = {one.subject for one in incidents}
    sources = db.session.execute(sa.select(Source.id, Source.name).where(among(Source.id, ids)))
    found = {id: Subject(name) for id, name in sources}
    health = (EndpointState.last_cause, EndpointState.last_attempt_at.is_(None))
    query = sa.select(Endpoint.id, Endpoint.url, Endpoint.handler, *health).join(EndpointState)
    for id, url, handler, cause, untried in db.session.execute(query.where(among(Endpoint.id, ids))):
        found[id] = Subject(endpoints.shown_url(actor, url, handler=handler), cause, untried)
    return found


def announced(incidents: Sequence[Incident | Outage]) -> dict[str, Announced]:
    """The state of the messages of each incident or outage. One that has no messages is left out."""
    query = sa.select(Notification, Channel.name).join(Channel).order_by(Notification.id)
    found: dict[str, Announced] = {}
    ids = [one.id for one in incidents]
    theirs = among(Notification.incident_id, ids) | among(Notification.outage_id, ids)
    for one, channel in db.session.execute(query.where(theirs)):
        about = one.incident_id or one.outage_id or ""
        state, (so_far, errors) = state_of(one), found.get(about, Announced("sent", []))
        if state != "waiting" and one.error:
            error = _("%(channel)s: %(error)s", channel=channel, error=send_problems.show(one.error))
            if error not in errors:
                errors.append(error)
        found[about] = Announced(min(so_far, state, key=_WORST_FIRST.index), errors)
    return found


def state_of(notification: Notification) -> str:
    if notification.sent_at:
        return "partly_sent" if notification.error else "sent"
    if notification.set_aside_at:
        return "unconfirmed" if "unconfirmed" in notification.progress.values() else "refused"
    return "waiting"
