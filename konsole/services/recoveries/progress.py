"""How far recoveries have come. The figures are kept ready, so no delivery is counted here."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import InstrumentedAttribute

from konsole.models.base import db
from konsole.models.endpoints import Endpoint
from konsole.models.recoveries import RecoveryOutcome, RecoveryPart
from konsole.storage.expressions import among

# How many endpoints a page or an answer lists.
MOST_LISTED = 200
_QUEUED = RecoveryPart.waiting + RecoveryPart.sending
_FIGURES = (RecoveryPart.total, _QUEUED, RecoveryPart.retrying, RecoveryPart.charged)


@dataclass
class Counts:
    """`total` is the sum of `queued`, `retrying` and the four outcomes."""

    total: int = 0
    # Not sent yet, or sent and not judged yet.
    queued: int = 0
    retrying: int = 0
    charged: int = 0
    endpoints: int = 0
    paused_endpoints: int = 0
    # By outcome and reason.
    endings: Counter[tuple[str, str]] = field(default_factory=Counter)

    def ended(self, outcome: str) -> int:
        return sum(count for (its_outcome, _reason), count in self.endings.items() if its_outcome == outcome)

    @property
    def unconfirmed(self) -> int:
        """Those that have ended without a plain success."""
        return sum(count for _outcome, _reason, count in self.troubles)

    @property
    def troubles(self) -> list[tuple[str, str, int]]:
        """The outcome, reason and count of everything that did not succeed, largest first."""
        return [(*ending, count) for ending, count in self.endings.most_common() if ending[0] != "succeeded"]


@dataclass
class AtEndpoint:
    endpoint_id: str
    account_id: str
    url: str
    handler: bool
    paused: str | None
    counts: Counts


def of(recovery_ids: Iterable[str]) -> dict[str, Counts]:
    found = {one: Counts() for one in recovery_ids}
    paused = sa.func.count(RecoveryPart.paused).filter(_QUEUED > 0)
    parts = sa.select(RecoveryPart.recovery_id, *map(sa.func.sum, _FIGURES), sa.func.count(), paused)
    parts = parts.where(among(RecoveryPart.recovery_id, found)).group_by(RecoveryPart.recovery_id)
    _fill(found, parts, RecoveryOutcome.recovery_id)
    return found


def by_endpoint(recovery_id: str) -> list[AtEndpoint]:
    """Up to `MOST_LISTED` endpoints: first the paused ones, and last those at which everything has succeeded."""
    succeeded = sa.select(RecoveryOutcome.deliveries).filter_by(
        recovery_id=recovery_id, endpoint_id=RecoveryPart.endpoint_id, outcome="succeeded", reason=""
    )
    all_succeeded = RecoveryPart.total == sa.func.coalesce(succeeded.scalar_subquery(), 0)
    paused = sa.case((_QUEUED > 0, RecoveryPart.paused))
    first = (
        sa.select(Endpoint.id, Endpoint.account_id, Endpoint.url, Endpoint.handler, paused)
        .join_from(RecoveryPart, Endpoint)
        .where(RecoveryPart.recovery_id == recovery_id)
        .order_by(paused.is_(None), all_succeeded, RecoveryPart.total.desc(), Endpoint.id)
    )
    rows = db.session.execute(first.limit(MOST_LISTED)).all()
    counts = {row[0]: Counts() for row in rows}
    parts = sa.select(RecoveryPart.endpoint_id, *_FIGURES).filter_by(recovery_id=recovery_id)
    parts = parts.where(among(RecoveryPart.endpoint_id, counts))
    _fill(counts, parts, RecoveryOutcome.endpoint_id, RecoveryOutcome.recovery_id == recovery_id)
    return [AtEndpoint(*row, counts[row[0]]) for row in rows]


def _fill(
    found: dict[str, Counts],
    parts: sa.Select[*tuple[Any, ...]],
    key: InstrumentedAttribute[str],
    *where: sa.ColumnElement[bool],
) -> None:
    """`parts` gives a key and the first fields of `Counts`. One statement reads all, so that the figures add up."""
    ending = key.label("key"), RecoveryOutcome.outcome, RecoveryOutcome.reason
    ended = sa.select(*ending, sa.func.sum(RecoveryOutcome.deliveries)).where(among(key, found), *where)
    figures, endings = parts.subquery(), ended.group_by(*ending).subquery()
    query = sa.select(figures, *endings.c[1:]).outerjoin_from(figures, endings, figures.c[0] == endings.c.key)
    for its_key, *numbers, outcome, reason, count in db.session.execute(query):
        counts = found[its_key]
        for one, number in zip(fields(Counts), numbers, strict=False):
            setattr(counts, one.name, int(number))
        if outcome:
            counts.endings[outcome, reason] = int(count)
