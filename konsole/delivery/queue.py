"""The queue, which is the deliveries table: finding due work, and leasing what can start now."""

import secrets
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

import sqlalchemy as sa

from konsole.delivery.budget import Budget
from konsole.delivery.catalog import Target
from konsole.delivery.jobs import Job
from konsole.delivery.lanes import LaneState
from konsole.models.base import table
from konsole.models.deliveries import Delivery
from konsole.models.endpoints import Lane
from konsole.models.events import Event
from konsole.storage.bulk import note_transfer
from konsole.storage.expressions import among, among_rows, text_list
from konsole.storage.gathering import Gathered

# Work due within this many seconds gets a timer. Later work is found by a later survey.
HORIZON = 2.0

# Hops through the due index from one endpoint to the next: the cost follows the endpoints, not the backlog.
_SURVEY = sa.text(
    """
    WITH RECURSIVE waiting (endpoint_id) AS (
        SELECT min(endpoint_id) FROM deliveries WHERE due_at IS NOT NULL
        UNION ALL
        SELECT (SELECT min(endpoint_id) FROM deliveries WHERE due_at IS NOT NULL AND endpoint_id > waiting.endpoint_id)
        FROM waiting WHERE endpoint_id IS NOT NULL
    ), heads AS MATERIALIZED (
        SELECT endpoint_id, (
            SELECT min(due_at) FROM deliveries WHERE due_at IS NOT NULL AND endpoint_id = waiting.endpoint_id
        ) AS due_at FROM waiting
    )
    SELECT endpoint_id, due_at FROM heads
    WHERE due_at <= :until AND (
        SELECT endpoints.active AND NOT accounts.restricted
        FROM endpoints JOIN accounts ON accounts.id = endpoints.account_id WHERE endpoints.id = heads.endpoint_id
    )
    """
)

_lanes, _deliveries, _events, _next = table(Lane), table(Delivery), table(Event), table(Delivery).alias("next")
_HEADS = Gathered(
    sa.select(_deliveries.c.endpoint_id, _deliveries.c.id, _deliveries.c.due_at, _deliveries.c.size)
    .select_from(_lanes)
    .join(
        _deliveries,
        among_rows(
            _deliveries.c.id,
            sa.select(_next.c.id)
            .where(
                _next.c.endpoint_id == _lanes.c.endpoint_id,
                _next.c.due_at <= sa.bindparam("until"),
                ~among(_next.c.id, text_list("leased")),
            )
            .order_by(_next.c.due_at)
            .limit(sa.bindparam("depth", type_=sa.Integer))
            .correlate(_lanes)
            .scalar_subquery(),
        ),
    )
    .where(among(_lanes.c.endpoint_id, text_list("endpoints")))
)
_CONTENTS = (
    sa.select(
        *_deliveries.c["id", "endpoint_id", "event_id", "extra", "failures", "replays"],
        _events.c.forwarded_headers,
        sa.func.coalesce(_deliveries.c.body, _events.c.body),
    )
    .join(_events, _events.c.id == _deliveries.c.event_id)
    .where(among(_deliveries.c.id, text_list("ids")))
    .order_by(_deliveries.c.due_at)
)


def survey(connection: sa.Connection, now: float) -> dict[str, float]:
    """The open endpoints that have work due now or soon, with the time of their first."""
    return {row[0]: row[1] for row in connection.execute(_SURVEY, {"until": now + HORIZON}).all()}


@dataclass
class Claim:
    jobs: list[Job] = field(default_factory=list)
    # When to look at an endpoint again. One that is left out has nothing soon, or has a result to come.
    again: dict[str, float] = field(default_factory=dict)
    # Endpoints with due work for which this process has no room.
    denied: list[LaneState] = field(default_factory=list)
    # Whether due work was left for want of a slot or of room.
    backlog: bool = False


def claim(connection: sa.Connection, wanted: list[tuple[Target, LaneState]], budget: Budget, now: float) -> Claim:
    """Lease what each lane's slots and rate allow, a round at a time so that a tight budget is shared evenly."""
    outcome, room = Claim(), {}
    for target, lane in wanted:
        if target.open and (free := lane.free_slots(target)) > 0:
            if allowed := lane.rate_allows(target, now):
                room[target.id] = min(free, allowed)
            else:
                outcome.again[target.id] = lane.rate_at
    if not room:
        return outcome
    pairs = {target.id: (target, lane) for target, lane in wanted if target.id in room}
    heads = _heads(connection, [lane for _, lane in pairs.values()], max(room.values()) + 1, now)
    stopped: set[str] = set()
    chosen: list[str] = []
    token = secrets.randbits(48)
    for depth, one_each in enumerate(zip_longest(*(heads[endpoint_id] for endpoint_id in pairs))):
        for head in one_each:
            if head is None or head[0] in stopped:
                continue
            endpoint_id, delivery_id, due_at, size = head
            target, lane = pairs[endpoint_id]
            if due_at > now:
                outcome.again[endpoint_id] = due_at
            elif depth >= room[endpoint_id]:
                if lane.free_slots(target) > 0:
                    outcome.again[endpoint_id] = lane.rate_at
            elif budget.take(lane, size):
                chosen.append(delivery_id)
                lane.lease(target, delivery_id, token, now)
                continue
            else:
                outcome.denied.append(lane)
            outcome.backlog |= due_at <= now and not lane.stalled
            stopped.add(endpoint_id)
    if chosen:
        outcome.jobs = [_job(row, pairs, token) for row in connection.execute(_CONTENTS, {"ids": chosen}).all()]
        note_transfer(connection, max((len(job.body) for job in outcome.jobs), default=0))
    return outcome


def _heads(connection: sa.Connection, lanes: list[LaneState], depth: int, now: float) -> dict[str, list[Any]]:
    """The first deliveries in each lane's queue that are not on the wire."""
    asked = {
        "endpoints": [lane.endpoint_id for lane in lanes],
        "leased": [delivery_id for lane in lanes for delivery_id in lane.leases],
        "until": now + HORIZON,
        "depth": depth,
    }
    heads = defaultdict(list)
    for row in sorted(_HEADS.rows(connection, **asked), key=lambda row: row[2]):
        heads[row[0]].append(row)
    return heads


def _job(row: Any, pairs: dict[str, tuple[Target, LaneState]], token: int) -> Job:
    delivery_id, endpoint_id, event_id, extra, failures, replays, forwarded_headers, body = row
    target, lane = pairs[endpoint_id]
    return Job(
        target=target,
        event_id=event_id,
        delivery_id=delivery_id,
        body=body,
        started_by=extra or ("schedule" if failures else "replay" if replays else "publish"),
        forwarded_headers=forwarded_headers and [(name, value) for name, value in forwarded_headers],
        accepted_secret=lane.accepted_secret,
        token=token,
        replays=replays,
        failures=failures,
        extra=extra is not None,
        stalled=lane.stalled,
    )
