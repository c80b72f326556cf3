"""Deliveries and their attempts, added up by the minute and the hour of creation, for charts and metrics."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from operator import add, attrgetter
from typing import Any

import sqlalchemy as sa

from konsole.base.runtime import now
from konsole.base.times import DAY, HOUR, MINUTE
from konsole.models.base import db, table
from konsole.models.deliveries import Delivery
from konsole.models.endpoints import Endpoint
from konsole.models.statistics import LATENCY_COLUMNS, Rollup
from konsole.storage.bulk import Rows, merge_rows
from konsole.storage.json_rows import JsonRows
from konsole.storage.transactions import Lock, give_way, hold, transaction

EVERYONE = "*"
TOTAL = 0
# How long the time buckets of each span are kept.
KEPT = {MINUTE: 3 * HOUR, HOUR: 32 * DAY}
_ROWS_A_COMMIT = 128
# A scope, a span, and the start of a time bucket.
Key = tuple[str, int, int]


@dataclass(slots=True)
class Sums:
    succeeded: int = 0
    failed: int = 0
    exhausted: int = 0
    latency_ms: int = 0
    backlog: int = 0
    delivered: int = 0
    retrying: int = 0
    undelivered: int = 0
    doubtful: int = 0
    latencies: list[int] = field(default_factory=lambda: [0] * len(LATENCY_COLUMNS))

    def add(self, other: "Sums") -> None:
        self.succeeded += other.succeeded
        self.failed += other.failed
        self.exhausted += other.exhausted
        self.latency_ms += other.latency_ms
        self.backlog = max(self.backlog, other.backlog)
        self.delivered += other.delivered
        self.retrying += other.retrying
        self.undelivered += other.undelivered
        self.doubtful += other.doubtful
        self.latencies = list(map(add, self.latencies, other.latencies))


_NUMBERS = tuple(one.name for one in fields(Sums))[:-1]
_numbers = attrgetter(*_NUMBERS)
_SUMS = (*_NUMBERS, *LATENCY_COLUMNS)
_ADDED = tuple(name for name in _SUMS if name != "backlog")
_rollups = table(Rollup).c
_waiting = (
    sa.select(Delivery.endpoint_id, sa.func.count().label("waiting"))
    .where(Delivery.due_at.is_not(None))
    .group_by(Delivery.endpoint_id)
    .subquery()
)
_WAITING = JsonRows(
    sa.select(Endpoint.id, Endpoint.account_id, _waiting.c.waiting).join(
        _waiting, _waiting.c.endpoint_id == Endpoint.id
    )
)


def scope_of(*, account_id: str | None = None, endpoint_id: str | None = None) -> str:
    return f"endpoint:{endpoint_id}" if endpoint_id else f"account:{account_id}" if account_id else EVERYONE


def read(scope: str, span: int, since: float = 0) -> dict[int, Sums]:
    """The sums by the start of each time bucket. A bucket in which nothing happened is left out."""
    query = (
        sa.select(_rollups.start, *_rollups[_SUMS])
        .filter_by(scope=scope, span=span)
        .where(_rollups.start >= int(since))
    )
    return {start: _sums(values) for start, *values in db.session.execute(query)}


def spread(minutes: Mapping[tuple[str, str, int], Sums]) -> Rows:
    """The rows that add the sums of each (endpoint, account, minute) to every bucket that covers it and is still kept.

    With many accounts nearly every delivery has rows of its own, so each row is added up once, from plain tuples.
    """
    parts, at = defaultdict[Key, list[tuple[int, ...]]](list), now()
    for (endpoint_id, account_id, minute), sums in minutes.items():
        values, scopes = _values(sums), _scopes(endpoint_id, account_id)
        for span, start in _buckets(minute):
            if start >= at - KEPT[span]:
                for scope in scopes:
                    parts[scope, span, start].append(values)
    return [key + (own[0] if len(own) == 1 else tuple(map(sum, zip(*own, strict=True)))) for key, own in parts.items()]


def as_rows(changes: Mapping[Key, Sums]) -> Rows:
    return [key + _values(sums) for key, sums in changes.items()]


def merge(connection: sa.Connection, rows: Rows) -> None:
    """Add `as_rows` to what is stored, as `Sums.add` would. The caller holds `Lock.ROLLUPS`."""
    merge_rows(connection, Rollup, ("scope", "span", "start", *_SUMS), rows, added=_ADDED, highest=("backlog",))


def sample_backlog() -> None:
    """Note how many deliveries are waiting now."""
    add_backlog(_WAITING.rows(db.session.connection()), now())


def add_backlog(waiting: Iterable[Iterable[Any]], at: float) -> None:
    """`waiting` holds (endpoint, account, count)."""
    counts = Counter[str]()
    for endpoint_id, account_id, count in waiting:
        for scope in _scopes(endpoint_id, account_id):
            counts[scope] += count
    keys = [(scope, *bucket) for bucket in _buckets(at) for scope in sorted(counts)]
    for first in range(0, len(keys), _ROWS_A_COMMIT):
        rows = as_rows({key: Sums(backlog=counts[key[0]]) for key in keys[first : first + _ROWS_A_COMMIT]})
        with transaction() as connection:
            hold(connection, Lock.ROLLUPS)
            merge(connection, rows)
        give_way()


def prune() -> None:
    key = table(Rollup).primary_key
    for span, kept in KEPT.items():
        old = sa.select(*key).where(Rollup.span == span, Rollup.start < int(now() - kept))
        delete = sa.delete(table(Rollup)).where(sa.tuple_(*key).in_(old.limit(_ROWS_A_COMMIT)))
        while db.session.execute(old.limit(1)).first():
            with transaction() as connection:
                hold(connection, Lock.ROLLUPS)
                connection.execute(delete)
            if not give_way():
                return


def _values(sums: Sums) -> tuple[int, ...]:
    return (*_numbers(sums), *sums.latencies)


def _sums(values: list[Any]) -> Sums:
    return Sums(**dict(zip(_NUMBERS, values, strict=False)), latencies=values[len(_NUMBERS) :])


def _scopes(endpoint_id: str, account_id: str) -> tuple[str, ...]:
    return EVERYONE, scope_of(account_id=account_id), scope_of(endpoint_id=endpoint_id)


def _buckets(at: float) -> list[tuple[int, int]]:
    return [(span, int(at // span) * span) for span in KEPT]
