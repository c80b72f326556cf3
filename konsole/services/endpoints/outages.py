"""Whether an endpoint's failure is part of an outage. `services/alerts/outage_watch.py` opens and closes outages."""

from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from konsole.models.alerts import Outage, OutageEndpoint
from konsole.models.base import db
from konsole.models.deliveries import Delivery
from konsole.models.endpoints import EndpointState
from konsole.storage.expressions import among

# A broken network gives a mixture of these causes, so an outage of one includes the others.
NO_ANSWER = ("timeout", "dns", "refused", "connection_lost")
# The condition for `Outage.ours`.
OURS = Outage.host.is_(None) & Outage.provider.is_(None)
_MEMBERSHIPS = sa.select(Outage).join(OutageEndpoint)


def kind_of(cause: str) -> str:
    """The causes of one outage are all of one kind."""
    return NO_ANSWER[0] if cause in NO_ANSWER else cause


def has_cause(cause: sa.SQLColumnExpression[Any]) -> sa.ColumnElement[bool]:
    """The condition that a cause is of the outage's kind."""
    return (Outage.cause == cause) | (Outage.cause.in_(NO_ANSWER) & cause.in_(NO_ANSWER))


# An attempt that times out can end after the outage has, so what counts is when it started.
_NOT_TRIED_SINCE = (EndpointState.last_attempt_at < Outage.ended_at) | ~sa.exists().where(
    Delivery.endpoint_id == OutageEndpoint.endpoint_id,
    Delivery.status.in_(("retrying", "failed")),
    Delivery.last_attempt_at >= Outage.ended_at,
).correlate_except(Delivery)
_STILL_EXPLAINS = (OutageEndpoint.endpoint_id == EndpointState.endpoint_id) & (
    Outage.resolved_at.is_(None) | _NOT_TRIED_SINCE
)
# For a query that has `EndpointState`: the id of the outage that explains why the endpoint is failing now, or null.
PRESENT_OUTAGE = (
    sa.select(sa.func.max(Outage.id))
    .join_from(OutageEndpoint, Outage)
    .where(_STILL_EXPLAINS, has_cause(EndpointState.last_cause))
    .correlate(EndpointState)
    .scalar_subquery()
)


def of_endpoint(endpoint_id: str) -> Outage | None:
    """The outage that explains why the endpoint is failing now. None if it works, or fails for a reason of its own."""
    found = of_endpoints([endpoint_id]).get(endpoint_id)
    return db.session.get(Outage, found) if found else None


def of_endpoints(endpoint_ids: Iterable[str]) -> dict[str, str | None]:
    """For each endpoint, the id of the outage that `of_endpoint` would give."""
    query = sa.select(EndpointState.endpoint_id, PRESENT_OUTAGE).where(among(EndpointState.endpoint_id, endpoint_ids))
    return dict(db.session.execute(query).all())


def of_failure(endpoint_id: str, cause: str, at: float) -> Outage | None:
    """The outage that explains an attempt which started at that time."""
    query = _MEMBERSHIPS.where(
        OutageEndpoint.endpoint_id == endpoint_id,
        OutageEndpoint.since <= at,
        Outage.ended_at.is_(None) | (Outage.ended_at > at),
        has_cause(sa.literal(cause)),
    )
    return db.session.scalar(query.order_by(Outage.id.desc()).limit(1))
