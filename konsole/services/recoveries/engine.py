"""The jobs that carry recoveries out. All that they know is in the database, so any process can go on with any."""

import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

import sqlalchemy as sa

from konsole.base import ids
from konsole.base.runtime import now, runtime
from konsole.base.times import DAY, HOUR
from konsole.models.base import db
from konsole.models.deliveries import Delivery, Replay, ReplayItem
from konsole.models.recoveries import UNFINISHED, Recovery, RecoveryItem, RecoveryPart
from konsole.services.recoveries import steps
from konsole.services.recoveries.items import HAS_ENDED
from konsole.services.recoveries.pacing import Pace
from konsole.services.recoveries.starting import BATCH
from konsole.storage.json_rows import JsonRows
from konsole.storage.transactions import OUTAGES, give_way, transaction

log = logging.getLogger(__name__)
# The wait between two steps at one endpoint doubles for as long as they change nothing, up to this many seconds.
LONGEST_WAIT = 0.4
# A recovery that is still `preparing` after this long belongs to a process that died.
_ABANDONED_AFTER = HOUR
# Retention deletes a recovery with the last delivery that it sent. One that sent none is kept for this long.
_KEPT_IF_EMPTY = 90 * DAY
# A cancelled recovery has ended for its users, but deliveries that it sent may still be on their way.
_FOLLOWED = sa.select(Recovery.id).where(Recovery.state.in_((*UNFINISHED, "cancelled"))).correlate(None)
_PARTS = sa.select(RecoveryPart.recovery_id, RecoveryPart.endpoint_id).where(RecoveryPart.recovery_id.in_(_FOLLOWED))
_MAY_SEND = sa.and_(Recovery.state == "running", RecoveryPart.waiting > 0, RecoveryPart.paused.is_(None))
_COUNTS = RecoveryPart.waiting, RecoveryPart.sending, RecoveryPart.successes
_WITH_WORK = JsonRows(_PARTS.add_columns(*_COUNTS).join(Recovery).where((RecoveryPart.sending > 0) | _MAY_SEND))
_RETRIES_ENDED = (
    sa.select(RecoveryItem.delivery_id)
    .outerjoin(Delivery, Delivery.id == RecoveryItem.delivery_id)
    .where(RecoveryItem.recovery_id == RecoveryPart.recovery_id, RecoveryItem.endpoint_id == RecoveryPart.endpoint_id)
    .where(RecoveryItem.stage == "retrying", HAS_ENDED)
)
_WITH_RETRIES_ENDED = JsonRows(_PARTS.where(RecoveryPart.retrying > 0, _RETRIES_ENDED.exists()))
_Part = tuple[str, str]


def run() -> None:
    """A periodic job. It takes steps for as long as any endpoint has work, and otherwise costs one small query."""
    if not (parts := parts_with_work()):
        return
    pace = Pace()
    # For each part, when its next step is due and how long it waited for that.
    turns: dict[_Part, tuple[float, float]] = {}
    while parts:
        turns = {part: turns.get(part, (0, 0)) for part in parts}
        line = deque((part, size) for part, size in parts.items() if turns[part][0] <= time.monotonic())
        while line:
            if not pace.wait():
                return
            began, (recovery_id, endpoint_ids) = time.monotonic(), next_group(line, pace.batch)
            with pace.timing():
                changed = _try(partial(steps.take, most=pace.batch), recovery_id, endpoint_ids)
            for endpoint_id in endpoint_ids:
                wait = 0 if endpoint_id in changed else 2 * turns[recovery_id, endpoint_id][1]
                wait = min(max(wait, pace.shortest_wait), LONGEST_WAIT)
                turns[recovery_id, endpoint_id] = began + wait, wait
        runtime().stopping.wait(min(due for due, _waited in turns.values()) - time.monotonic())
        parts = {} if runtime().stopping.is_set() else parts_with_work()
    _update_states()


def follow() -> bool:
    """A periodic job, which keeps the states true. It also counts retries, which may last too long for the steps."""
    parts = _WITH_RETRIES_ENDED.rows(db.session.connection())
    for recovery_id, endpoint_id in parts:
        while _try(steps.count_retried, recovery_id, [endpoint_id]) and give_way():
            pass
    if db.session.scalar(_FOLLOWED.limit(1)):
        _update_states()
    return bool(parts)


def tidy() -> None:
    """A periodic job. It deletes cancelled items, what a dead process was preparing, and old empty recoveries."""
    abandoned = (Recovery.state == "preparing") & (Recovery.id < ids.floor_id("rpl", now() - _ABANDONED_AFTER))
    stopped = sa.select(Recovery.id, Recovery.state).where(abandoned | (Recovery.state == "cancelled"))
    for recovery_id, state in db.session.execute(stopped).all():
        unsent = RecoveryItem.recovery_id == recovery_id, RecoveryItem.stage == "waiting"
        while first := db.session.execute(sa.select(RecoveryItem.endpoint_id).where(*unsent).limit(1)).first():
            theirs = (*unsent, RecoveryItem.endpoint_id == first.endpoint_id)
            some = sa.select(RecoveryItem.delivery_id).where(*theirs).limit(BATCH).correlate(None)
            with transaction() as connection:
                connection.execute(sa.delete(RecoveryItem).where(*theirs, RecoveryItem.delivery_id.in_(some)))
            if not give_way():
                return
        if state == "preparing":
            with transaction() as connection:
                connection.execute(sa.delete(Replay).filter_by(id=recovery_id))
    sent = sa.exists().where(ReplayItem.replay_id == Recovery.id)
    empty = sa.select(Recovery.id).where(Recovery.ended_at < now() - _KEPT_IF_EMPTY, ~sent)
    for recovery_id in db.session.scalars(empty).all():
        with transaction() as connection:
            connection.execute(sa.delete(Replay).filter_by(id=recovery_id))


def parts_with_work() -> dict[_Part, int]:
    """The recovery and the endpoint of each part that needs a step, and that step's likely size."""
    rows = sorted(map(tuple, _WITH_WORK.rows(db.session.connection())))
    return {(recovery_id, endpoint_id): steps.likely_size(*counts) for recovery_id, endpoint_id, *counts in rows}


def next_group(line: deque[tuple[_Part, int]], most: int = steps.BATCH) -> tuple[str, list[str]]:
    """Take the first part from the line, and those of the same recovery that fit in one transaction with it."""
    (recovery_id, first), total = line.popleft()
    endpoint_ids = [first]
    while line:
        (its_recovery_id, endpoint_id), size = line[0]
        if its_recovery_id != recovery_id or (total := total + size) > most:
            break
        endpoint_ids.append(endpoint_id)
        line.popleft()
    return recovery_id, endpoint_ids


def _try(step: Callable[[str, Sequence[str]], set[str]], recovery_id: str, endpoint_ids: Sequence[str]) -> set[str]:
    """A step that throws must not hold up the other endpoints, so those of its group are then tried one by one."""
    try:
        return step(recovery_id, endpoint_ids)
    except OUTAGES:
        raise
    except Exception:
        log.exception("A step of a recovery was postponed.", extra={"on": [recovery_id, *endpoint_ids]})
    return {one for one in endpoint_ids if len(endpoint_ids) > 1 and _try(step, recovery_id, [one])}


def _update_states() -> None:
    """A recovery is done when nothing is left, and paused when all that is left to send is at paused endpoints."""

    def has(condition: sa.ColumnElement[bool]) -> sa.Exists:
        return sa.exists().where(RecoveryPart.recovery_id == Recovery.id, condition)

    unsent = RecoveryPart.waiting + RecoveryPart.sending > 0
    done = Recovery.state.in_(UNFINISHED), ~has(unsent | (RecoveryPart.retrying > 0))
    stuck = Recovery.state == "running", has(unsent), ~has(unsent & RecoveryPart.paused.is_(None))
    for conditions, values in ((done, {"state": "done", "ended_at": now()}), (stuck, {"state": "paused"})):
        for recovery_id in db.session.scalars(sa.select(Recovery.id).where(*conditions)).all():
            with transaction() as connection:
                # The conditions are checked again once the row is locked, because someone may have just resumed it.
                connection.execute(sa.select(Recovery.id).filter_by(id=recovery_id).with_for_update())
                connection.execute(sa.update(Recovery).filter_by(id=recovery_id).where(*conditions).values(values))
