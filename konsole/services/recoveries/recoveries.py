"""Finding recoveries, and pausing, resuming and cancelling them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import sqlalchemy as sa
from msgspec import Struct

from konsole.base.errors import Conflict, NotFound
from konsole.base.language import _
from konsole.base.runtime import now
from konsole.base.validation import chosen
from konsole.models.base import db
from konsole.models.recoveries import UNFINISHED, Recovery, RecoveryOutcome, RecoveryPart
from konsole.services.actors import Actor, Permission
from konsole.services.audit import audit
from konsole.services.paging import Page, Paging, paginate
from konsole.storage.transactions import transaction

State = Literal["running", "paused", "done", "cancelled"]


class StateFilter(Struct, kw_only=True):
    state: State | None = None


def find(actor: Actor, recovery_id: str) -> Recovery | None:
    recovery = db.session.get(Recovery, recovery_id)
    return recovery if recovery and recovery.state != "preparing" and actor.sees(recovery.account_id) else None


def get(actor: Actor, recovery_id: str) -> Recovery:
    if recovery := find(actor, recovery_id):
        return recovery
    raise NotFound(_("There is no recovery %(id)s.", id=recovery_id))


def page(actor: Actor, wanted: StateFilter, paging: Paging) -> Page[Recovery]:
    query = sa.select(Recovery).where(Recovery.state != "preparing", actor.scope(Recovery.account_id))
    return paginate(query.filter_by(**chosen(state=wanted.state)), Recovery.id, paging)


def count_paused(actor: Actor) -> int:
    paused = sa.select(sa.func.count()).where(Recovery.state == "paused", actor.scope(Recovery.account_id))
    return db.session.scalars(paused).one()


def permission_to_steer(recovery: Recovery) -> Permission:
    """Whoever may start a recovery of its kind may steer it."""
    return "operate" if recovery.source_id else "platform"


def pause(actor: Actor, recovery_id: str) -> Recovery:
    with _steering(actor, recovery_id) as (_connection, recovery):
        if recovery.state == "running":
            recovery.state = "paused"
            audit.record(actor, "recovery.paused", recovery.id, recovery.account_id)
        return recovery


def resume(actor: Actor, recovery_id: str) -> Recovery:
    """Go on, and give each paused endpoint a new trial."""
    with _steering(actor, recovery_id) as (connection, recovery):
        paused = sa.update(RecoveryPart).filter_by(recovery_id=recovery.id).where(RecoveryPart.paused.is_not(None))
        if connection.execute(paused.values(paused=None)).rowcount or recovery.state == "paused":
            recovery.state = "running"
            audit.record(actor, "recovery.resumed", recovery.id, recovery.account_id)
        return recovery


def cancel(actor: Actor, recovery_id: str) -> Recovery:
    """What was not sent stays as it is. The next steps take back what is in the queue."""
    with _steering(actor, recovery_id) as (connection, recovery):
        theirs = RecoveryPart.recovery_id == recovery.id
        ending = sa.literal("skipped"), sa.literal("cancelled")
        unsent = sa.select(RecoveryPart.recovery_id, RecoveryPart.endpoint_id, *ending, RecoveryPart.waiting)
        fields = ["recovery_id", "endpoint_id", "outcome", "reason", "deliveries"]
        connection.execute(
            sa.insert(RecoveryOutcome).from_select(fields, unsent.where(theirs, RecoveryPart.waiting > 0))
        )
        connection.execute(sa.update(RecoveryPart).where(theirs).values(waiting=0, paused=None))
        recovery.state, recovery.ended_at = "cancelled", now()
        audit.record(actor, "recovery.cancelled", recovery.id, recovery.account_id)
        return recovery


@contextmanager
def _steering(actor: Actor, recovery_id: str) -> Iterator[tuple[sa.Connection, Recovery]]:
    actor.require("operate")
    with transaction() as connection:
        connection.execute(sa.select(Recovery.id).filter_by(id=recovery_id).with_for_update())
        recovery = get(actor, recovery_id)
        actor.require(permission_to_steer(recovery))
        if recovery.state not in UNFINISHED:
            raise Conflict(_("This recovery has ended. Start a new one for what is still undelivered."))
        yield connection, recovery
