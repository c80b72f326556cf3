"""Reading the rejection log, and verifying it again once a source has been corrected."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy.orm import undefer

from konsole.delivery import catalog
from konsole.errors import NotFound
from konsole.inbound import inlets, receipts, sources
from konsole.inbound.inlets import Request
from konsole.inbound.schemes import Reason, Rejected
from konsole.models.base import db
from konsole.models.inbound import Rejection, Source
from konsole.runtime import now
from konsole.services.actors import Actor
from konsole.services.auditing import audit
from konsole.services.paging import Page, Paging, Time, between, paginate
from konsole.storage.expressions import among
from konsole.storage.group_commit import GroupCommit
from konsole.validation import Id, chosen

# Verified in one transaction, which live requests may have to wait for.
BATCH = 25


class RejectionFilter(Struct, kw_only=True):
    account: Id | None = None
    source: Id | None = None
    reason: Reason | None = None
    since: Time | None = None
    until: Time | None = None


class Outcome(Struct, kw_only=True):
    """What became of a source's rejections."""

    accepted: int = 0
    repeats: int = 0
    rejected: int = 0
    cut: int = 0


def get(actor: Actor, rejection_id: str) -> Rejection:
    found = db.session.get(Rejection, rejection_id)
    if found and actor.sees(db.session.get_one(Source, found.source_id).account_id):
        return found
    raise NotFound(f"There is no rejection {rejection_id}. It may have passed since, or been pushed out of the log.")


def page(actor: Actor, wanted: RejectionFilter, paging: Paging) -> Page[Rejection]:
    query = sa.select(Rejection).where(*between(Rejection, "rej", wanted.since, wanted.until))
    if actor.account_id or wanted.account:
        visible = sources.matching(actor, sources.SourceFilter(account=wanted.account))
        query = query.where(Rejection.source_id.in_(visible.with_only_columns(Source.id)))
    return paginate(query.filter_by(**chosen(source_id=wanted.source, reason=wanted.reason)), Rejection.id, paging)


def counts(source_ids: Iterable[str]) -> Counter[str]:
    query = sa.select(Rejection.source_id, sa.func.count()).where(among(Rejection.source_id, source_ids))
    return Counter({row[0]: row[1] for row in db.session.execute(query.group_by(Rejection.source_id))})


def verify_again(actor: Actor, source_id: str) -> Outcome:
    """By today's secrets, and the clock as it was when each arrived. One that passes leaves the log for the ledger."""
    actor.require("platform")
    source = sources.get(actor, source_id)
    in_order = sa.select(Rejection.id).filter_by(source_id=source.id).order_by(Rejection.id)
    found, total = db.session.scalars(in_order).all(), Counter[str]()
    # Not for the sharing: it tries again if a live repeat of one of these is stored at the same moment.
    commit = GroupCommit(partial(_verify, source_id))
    for start in range(0, len(found), BATCH):
        total += commit.enqueue(found[start : start + BATCH], 0)()
    audit.record(actor, "source.verified", source_id, source.account_id, **total)
    return Outcome(**total)


def _verify(source_id: str, connection: sa.Connection, batches: Sequence[Sequence[str]]) -> list[Counter[str]]:
    (batch,), current, at = batches, catalog.current(connection), now()
    if not (inlet := inlets.current(current, source_id)):
        raise NotFound(f"There is no source {source_id}.")
    query = sa.select(Rejection).where(among(Rejection.id, batch)).order_by(Rejection.id).with_for_update()
    counted, passed = Counter[str](), []
    for row in db.session.scalars(query.options(undefer(Rejection.body))).all():
        if row.cut:
            counted["cut"] += 1
        elif isinstance(verdict := inlet.judge(Request(dict(row.headers), row.body, row.created_at), at), Rejected):
            row.reason, row.message = verdict
            counted["rejected"] += 1
        else:
            passed.append(receipts.Passed(inlet, verdict, row.body, row.created_at))
            db.session.delete(row)
    counted.update("accepted" if one.new else "repeats" for one in receipts.store(connection, current, passed, at))
    return [counted]
