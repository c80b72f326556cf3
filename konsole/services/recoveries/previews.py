"""What a recovery would send, to whom, at what cost and in how long."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from konsole.models.accounts import Account
from konsole.models.base import db
from konsole.models.deliveries import Delivery
from konsole.models.endpoints import Endpoint, EndpointState
from konsole.services.accounts import quota
from konsole.services.deliveries import replay
from konsole.services.recoveries.matching import Bounds, Matching
from konsole.storage.expressions import among, preferred
from konsole.storage.json_rows import JsonRows

# The estimate assumes that an endpoint answers in this many seconds, and that Konsole sends this many a second.
ANSWER_TIME, SENDING_RATE = 0.2, 1000
# The deliveries that one query counts.
PIECE = 100_000


@dataclass
class Target:
    """An endpoint, and the deliveries that it would get."""

    endpoint_id: str
    account_id: str
    url: str
    handler: bool
    # Why its latest attempt or test failed or was doubtful.
    cause: str | None
    # The deliveries a second that it is expected to take.
    speed: float
    count: int = 0
    # The highest of their ids, and the sum of their `replays`. They show that a set of the same size is another set.
    newest: str = ""
    replays: int = 0


@dataclass
class Bill:
    """One account's deliveries, and what they would cost it."""

    quota: quota.Quota
    targets: list[Target]
    charge: bool

    @property
    def count(self) -> int:
        return sum(one.count for one in self.targets)

    @property
    def _price(self) -> int:
        return sum(one.count for one in self.targets if not one.handler) if self.charge else 0

    @property
    def cost(self) -> int:
        return self._price if self.quota.remaining is None else min(self._price, self.quota.remaining)

    @property
    def over_quota(self) -> int:
        return self._price - self.cost


@dataclass
class Preview:
    # Largest first.
    targets: list[Target]
    # How many deliveries match and are not taken, by the reason's code.
    left_out: Counter[str]
    # The accounts of all that matches, and the endpoints to which nothing can be sent.
    account_ids: set[str]
    closed: set[str]
    bounds: Bounds
    charge: bool
    rate: float | None

    @property
    def total(self) -> int:
        return sum(one.count for one in self.targets)

    @cached_property
    def bills(self) -> list[Bill]:
        """Largest first."""
        groups: dict[str, list[Target]] = {}
        for one in self.targets:
            groups.setdefault(one.account_id, []).append(one)
        quotas = quota.of(groups)
        return sorted((Bill(quotas[one], groups[one], self.charge) for one in groups), key=lambda bill: -bill.count)

    @property
    def cost(self) -> int:
        return sum(one.cost for one in self.bills)

    @property
    def over_quota(self) -> int:
        return sum(one.over_quota for one in self.bills)

    @property
    def seconds(self) -> float:
        """How long it should take. The endpoints are served side by side, so the slowest one decides."""
        slowest = max(
            (
                one.count * (1 - bill.over_quota / bill.count) / min(one.speed, self.rate or one.speed)
                for bill in self.bills
                for one in bill.targets
            ),
            default=0,
        )
        return max(slowest, (self.total - self.over_quota) / SENDING_RATE)

    @property
    def digest(self) -> str:
        """A value that changes with the deliveries, or with the URL of one of their endpoints."""
        figures = [
            (one.endpoint_id, replay.url_digest(one.url), one.count, one.newest, one.replays) for one in self.targets
        ]
        return hashlib.sha256(repr(figures).encode()).hexdigest()[:16]


def of(matching: Matching, *, charge: bool, rate: float | None, bounds: Bounds | None = None) -> Preview:
    """With `bounds`, what has failed since an earlier preview is not counted."""
    connection, obstacle = db.session.connection(), matching.obstacle()
    groups = [row for query in matching.ranges(bounds) for row in _groups(query, obstacle)]
    targets, obstacles = _endpoints({row[0] for row in groups})
    left_out, newest, finished_at = Counter[str](), "", 0.0
    for endpoint_id, own_obstacle, count, last_id, last_finished_at, replays in groups:
        newest, finished_at = max(newest, last_id), max(finished_at, last_finished_at or 0)
        if reason := obstacles.get(endpoint_id) or own_obstacle:
            left_out[reason] += count
        else:
            target = targets[endpoint_id]
            target.count, target.replays = target.count + count, target.replays + replays
            target.newest = max(target.newest, last_id)
    for status, ranges in matching.passed_over().items():
        for query in ranges:
            left_out[status] += connection.scalar(sa.select(sa.func.count()).select_from(query.subquery())) or 0
    taken = sorted((one for one in targets.values() if one.count), key=lambda one: (-one.count, one.endpoint_id))
    account_ids = {one.account_id for one in targets.values()}
    return Preview(taken, +left_out, account_ids, set(obstacles), Bounds(newest, finished_at), charge, rate)


def _groups(query: sa.Select[str], obstacle: sa.ColumnElement[str | None]) -> Iterator[Sequence[Any]]:
    """Figures by endpoint and obstacle. SQLite sorts in memory what it groups, so a large range is read in pieces."""
    columns = Delivery.endpoint_id, obstacle.label("obstacle"), Delivery.id, Delivery.finished_at, Delivery.replays
    following = query.with_only_columns(*columns).where(preferred(Delivery.id > sa.bindparam("after")))
    piece = following.order_by(Delivery.id).limit(PIECE).subquery().c
    figures = sa.func.count(), sa.func.max(piece.id), sa.func.max(piece.finished_at), sa.func.sum(piece.replays)
    key = piece.endpoint_id, piece.obstacle
    grouped, after = JsonRows(sa.select(*key, *figures).group_by(*key)), ""
    while rows := grouped.rows(db.session.connection(), after=after):
        yield from rows
        after = max(row[3] for row in rows)


def _endpoints(endpoint_ids: set[str]) -> tuple[dict[str, Target], dict[str, str]]:
    """A target for each endpoint, and the obstacle of each that is closed."""
    query: sa.Select[*tuple[Any, ...]] = (
        sa.select(
            *(Endpoint.id, Endpoint.account_id, Endpoint.url, Endpoint.handler),
            sa.func.coalesce(EndpointState.test_cause, EndpointState.last_cause),
            *(Endpoint.max_concurrency, Endpoint.rate_limit, Account.restricted, Endpoint.active, Endpoint.deleted_at),
        )
        .join(Account, Account.id == Endpoint.account_id)
        .join(EndpointState, EndpointState.endpoint_id == Endpoint.id)
        .where(among(Endpoint.id, endpoint_ids))
    )
    targets, obstacles = {}, {}
    for row in JsonRows(query).rows(db.session.connection()):
        id, account_id, url, handler, cause, at_once, rate_limit, restricted, active, deleted_at = row
        speed = at_once / ANSWER_TIME
        targets[id] = Target(id, account_id, url, bool(handler), cause, min(speed, rate_limit or speed))
        if closed := replay.endpoint_obstacle(restricted=restricted, active=active, deleted=bool(deleted_at)):
            obstacles[id] = closed.name
    return targets, obstacles
