"""A source's dead events, which its handler never accepted: counting them, and replaying them all."""

from collections import Counter
from typing import NamedTuple

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import replace

from konsole.base.errors import Refusal
from konsole.contracts import config_cache
from konsole.models.base import db
from konsole.models.deliveries import UNDELIVERED, Delivery
from konsole.models.inbound import Source
from konsole.models.statistics import StatusCount
from konsole.services.actors import Actor
from konsole.services.deliveries import deliveries, replay
from konsole.services.endpoints.troubles import UNDELIVERED_COUNT
from konsole.services.inbound import ledger, sources
from konsole.services.inbound.ledger import LedgerFilter
from konsole.services.paging import Paging, Time
from konsole.services.recoveries import previews, progress, starting
from konsole.services.recoveries.matching import Matching
from konsole.storage.expressions import among


class Period(Struct, kw_only=True):
    since: Time | None = None
    until: Time | None = None


class Replayed(NamedTuple):
    deliveries: int
    # None if nothing was dead.
    recovery_id: str | None


class Backlog(NamedTuple):
    source: Source
    dead: int
    # Counting stopped early, so there may be more.
    at_least: bool = False


def worst(actor: Actor, wanted: LedgerFilter, most: int) -> list[Backlog]:
    """The sources with the most dead deliveries that pass the ledger's filters."""
    if wanted.state not in (None, "dead"):
        return []
    if wanted.type or wanted.q or wanted.since or wanted.until:
        return _counted(actor, wanted, most)
    count = sa.func.sum(UNDELIVERED_COUNT)
    query = sources.matching(actor, sources.SourceFilter(account=wanted.account)).with_only_columns(Source.id, count)
    query = query.join(StatusCount, StatusCount.endpoint_id == Source.handler_id).group_by(Source.id).having(count > 0)
    if wanted.source:
        query = query.where(Source.id == wanted.source)
    rows = db.session.execute(query.order_by(count.desc(), Source.id).limit(most)).all()
    found = sources.by_id(row[0] for row in rows)
    return [Backlog(found[row[0]], int(row[1])) for row in rows]


def _counted(actor: Actor, wanted: LedgerFilter, most: int) -> list[Backlog]:
    """Count for filters that the status counts cannot answer. Only the newest are counted, to limit the cost."""
    newest = deliveries.find_ids(ledger.matching(actor, wanted), UNDELIVERED, Paging(), deliveries.COUNT_CAP)
    counts = Counter(db.session.scalars(sa.select(Delivery.endpoint_id).where(among(Delivery.id, newest))))
    found, capped = sources.by_handler(counts), len(newest) == deliveries.COUNT_CAP
    backlogs = [Backlog(found[handler_id], count, capped) for handler_id, count in counts.most_common()]
    return [one for one in backlogs if not one.source.deleted_at][:most]


def preview(actor: Actor, source: Source, wanted: LedgerFilter) -> previews.Preview:
    return previews.of(_matching(actor, source, wanted), charge=False, rate=None)


def replay_all(actor: Actor, source_id: str, wanted: LedgerFilter, shown: starting.Shown | None = None) -> Replayed:
    """Start a recovery of the events that were dead in the `shown` preview or, without one, that are dead now."""
    actor.require("operate")
    source = sources.get(actor, source_id)
    found = _matching(actor, source, wanted)
    if refusal := obstacle(source):
        raise refusal
    plan = starting.confirmed(found, starting.Terms(charge=False), shown)
    if not plan.total:
        return Replayed(0, None)
    recovery_id = starting.begin(found, plan, None, source.id).id
    return Replayed(progress.of([recovery_id])[recovery_id].total, recovery_id)


def _matching(actor: Actor, source: Source, wanted: LedgerFilter) -> Matching:
    dead = replace(ledger.narrowed(actor, replace(wanted, source=source.id)), status="undelivered")
    return Matching(actor, dead, of_source=True)


def obstacle(source: Source) -> Refusal | None:
    return replay.closed_refusal(config_cache.Config(None).endpoint(source.handler_id))
