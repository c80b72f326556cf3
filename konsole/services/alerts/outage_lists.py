"""Finding outages and their endpoints. Only the platform's staff see them, because they span accounts."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import contains_eager

from konsole.base import times
from konsole.base.errors import NotFound
from konsole.base.language import _
from konsole.base.times import MINUTE
from konsole.models.alerts import Outage, OutageEndpoint
from konsole.models.base import db
from konsole.models.endpoints import Endpoint, EndpointState
from konsole.services.actors import Actor
from konsole.services.alerts.incidents import IncidentFilter
from konsole.services.endpoints import outages
from konsole.services.paging import Page, Paging, paginate

# The list of alerts shows this many outages above its incidents.
_LISTED = 10


class Member(NamedTuple):
    endpoint: Endpoint
    # False if it works, or fails for a reason of its own.
    in_outage: bool


def get(actor: Actor, id: str) -> Outage:
    if actor.account_id or not (outage := db.session.get(Outage, id)):
        raise NotFound(_("There is no outage %(id)s.", id=id))
    return outage


def announced(actor: Actor, wanted: IncidentFilter) -> Sequence[Outage]:
    """The newest outages that raised an alert. The filter is that of the list of alerts."""
    if actor.account_id or wanted.account or wanted.kind:
        return []
    query = sa.select(Outage).where(Outage.announced_at.is_not(None))
    if wanted.state:
        query = query.where(Outage.resolved_at.is_(None) if wanted.state == "open" else Outage.resolved_at.is_not(None))
    return db.session.scalars(query.order_by(Outage.id.desc()).limit(_LISTED)).all()


def endpoints(outage: Outage, paging: Paging) -> Page[Endpoint]:
    query = sa.select(Endpoint).join(OutageEndpoint).join(EndpointState).options(contains_eager(Endpoint.state))
    return paginate(query.where(OutageEndpoint.outage_id == outage.id), OutageEndpoint.endpoint_id, paging)


def members(outage: Outage, shown: Sequence[Endpoint]) -> list[Member]:
    present = outages.of_endpoints(one.id for one in shown)
    return [Member(one, present.get(one.id) == outage.id) for one in shown]


def period(outage: Outage) -> dict[str, str]:
    """The filter for the deliveries that were created during the outage.

    It is wider by a minute or two, because a delivery is created a moment before its first attempt.
    """
    since = {"since": times.iso((outage.started_at // MINUTE - 1) * MINUTE, "seconds")}
    if outage.ended_at is None:
        return since
    return since | {"until": times.iso((outage.ended_at // MINUTE + 1) * MINUTE, "seconds")}
