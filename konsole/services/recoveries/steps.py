"""One step of a recovery at one endpoint: judge the answers that have come, and queue the next deliveries.

A step is one transaction under the endpoint's lock. So whatever is killed, and however many processes take steps, a
delivery is queued, charged and counted together or not at all.

A failure is judged by what follows it. If a later delivery succeeds, the endpoint is up, and the one that failed keeps
its retries as after any replay. If only failures follow, the endpoint is paused, and they are taken back: their retries
stop, their quota is refunded, and they are the first to go when the recovery resumes.
"""

import math
from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import lazyload

from konsole.models.base import db
from konsole.models.deliveries import ReplayItem
from konsole.models.endpoints import Endpoint
from konsole.models.recoveries import Recovery, RecoveryPart
from konsole.queue import notify
from konsole.queue.locking import Locked, lock_endpoints
from konsole.services.accounts import quota
from konsole.services.actors import CLI
from konsole.services.deliveries import replay
from konsole.services.recoveries import matching
from konsole.services.recoveries.items import Item, Items
from konsole.storage.expressions import among

# How many deliveries are tried first. As many failures in a row pause the endpoint, once the others have answered.
TRIAL = 5
# How many more may be on their way at once for each success.
GROWTH = 50
# An endpoint's queue gets what it can answer in this many seconds, so that its other deliveries are not held up.
AHEAD = 2.0
# This many more failures pause it without waiting for the others.
PATIENCE = 20
# The most deliveries that one step queues, and that an endpoint has at the stage `sending`.
BATCH, MOST_SENDING = 256, 512
# The shared lock makes a pause or a cancellation wait for a step, so that nothing is queued after it.
_RECOVERY = sa.select(Recovery).filter_by(id=sa.bindparam("id")).options(lazyload(Recovery.replay))
_RECOVERY = _RECOVERY.with_for_update(read=True)
_PART = sa.select(RecoveryPart).filter_by(recovery_id=sa.bindparam("id"), endpoint_id=sa.bindparam("endpoint"))


def take(recovery_id: str, endpoint_id: str, most: int = BATCH) -> bool:
    """Queue up to `most` deliveries. Returns whether anything changed."""
    with lock_endpoints([endpoint_id]) as locked:
        step = _Step(locked, recovery_id, endpoint_id, most)
        step.run()
        return step.items.changed


def count_retried(recovery_id: str, endpoint_id: str) -> bool:
    """Count some of the deliveries whose retries have ended. Returns whether there were any."""
    with lock_endpoints([endpoint_id]) as locked:
        items = _Step(locked, recovery_id, endpoint_id).items
        items.end({one.id: one.ending for one in items.read("retrying", BATCH, ended=True) if one.ending}, "retrying")
        return items.changed


class _Step:
    def __init__(self, locked: Locked, recovery_id: str, endpoint_id: str, most: int = BATCH) -> None:
        self.locked, self.endpoint, self.most = locked, locked.endpoints[endpoint_id], most
        self.recovery = db.session.scalars(_RECOVERY, {"id": recovery_id}).one()
        self.part = db.session.scalars(_PART, {"id": recovery_id, "endpoint": endpoint_id}).one()
        self.items = Items(locked.connection, self.part)
        self.charged = self.recovery.charge and not self.endpoint.config.handler
        # The items that were sent and have had no answer, and those that failed with no success after them.
        self.unanswered: list[Item] = []
        self.failing: list[Item] = []

    @property
    def trial(self) -> int:
        return TRIAL + self.part.failures

    @property
    def failures_in_a_row(self) -> int:
        return len(self.failing) + self.part.doubts

    def run(self) -> None:
        self._judge()
        config = self.endpoint.config
        closed = replay.endpoint_obstacle(restricted=config.restricted, active=config.active, deleted=config.deleted)
        if self.recovery.state != "running" or self.part.paused:
            self._take_back([*self.unanswered, *self.failing])
        elif config.deleted:
            self._take_back([*self.unanswered, *self.failing])
            self._queue(0, skip_all="endpoint_deleted")
        elif closed:
            self._pause(closed.name)
        elif self.failures_in_a_row < self.trial:
            self._go_on()
        elif not self.unanswered or self.failures_in_a_row >= self.trial + PATIENCE:
            self._pause(self._last_cause())

    def _judge(self) -> None:
        """Count the items whose outcome is clear."""
        sent = self.items.read("sending", MOST_SENDING)
        endings, abandoned, failed = dict[str, tuple[str, str]](), list[Item](), list[Item]()
        for one in sent:
            if (ending := one.ending) and (one.replayed or ending[0] != "failed"):
                endings[one.id] = ending
            elif one.status == "abandoned":
                abandoned.append(one)
            else:
                (self.unanswered if one.unanswered else failed).append(one)
        successes = [_place(one) for one in sent if endings.get(one.id) == ("succeeded", "")]
        last_success = max(successes, default=(-math.inf, ""))
        if successes:
            self.part.successes += len(successes)
            self.part.doubts = self.part.failures = 0
        doubtful = (one for one in sent if one.id in endings and endings[one.id][0] == "doubtful")
        self.part.doubts += sum(_place(one) > last_success for one in doubtful)
        self.failing = [one for one in failed if _place(one) > last_success]
        self.items.end(endings, "sending")
        self._leave_to_schedule([one for one in failed if _place(one) < last_success])
        self._take_back(abandoned)

    def _go_on(self) -> None:
        room = self._room()
        if self.charged and self.part.waiting and (left := self._quota_left()) is not None:
            room = min(room, left)
            if not left and not self._may_be_refunded():
                self._queue(0, skip_all="over_quota")
        queued = self._queue(room) if room > 0 else False
        if self.failing and not self.unanswered and not queued:
            # Nothing can follow these failures, so they are judged by what came before them.
            if self.part.successes:
                self._leave_to_schedule(self.failing)
            else:
                self._pause(self._last_cause())

    def _room(self) -> int:
        """How many more may be queued. Each success makes room for more, as far as the endpoint keeps up."""
        earned = min(self.trial + GROWTH * self.part.successes, MOST_SENDING) - self.part.sending - self.part.doubts
        speed = min(
            self.endpoint.slots / max(self.endpoint.held_for, 0.001), self.endpoint.config.rate_limit or math.inf
        )
        needed = TRIAL + 2 * self.endpoint.slots + int(AHEAD * speed) - len(self.unanswered)
        room = min(earned, needed, self.most)
        if self.recovery.rate:
            # Deliveries that are held up in the queue leave it together, so only half a second's worth may be there.
            in_queue = sum(one.id not in self.endpoint.leases for one in self.unanswered)
            room = min(room, math.ceil(self.recovery.rate / 2) - in_queue)
        return room

    def _quota_left(self) -> int | None:
        return quota.lock(self.locked.connection, self.endpoint.config.account_id).remaining

    def _may_be_refunded(self) -> bool:
        """Whether one of the account's endpoints has deliveries that may yet be taken back."""
        theirs = sa.select(RecoveryPart.sending).join(Endpoint).filter_by(account_id=self.endpoint.config.account_id)
        unjudged = theirs.where(RecoveryPart.recovery_id == self.recovery.id, RecoveryPart.sending > 0)
        return db.session.scalar(unjudged.limit(1)) is not None

    def _queue(self, room: int, skip_all: str | None = None) -> bool:
        """Queue up to `room` of the oldest, and skip those that cannot go. Returns whether any were waiting."""
        waiting = self.items.read("waiting", BATCH if skip_all else room)
        if not skip_all and any(map(_overtaken, waiting)):
            # Many more may have to be skipped, and that needs no room.
            waiting = self.items.read("waiting", self.most)
        skipped = {one.id: reason for one in waiting if (reason := _overtaken(one) or skip_all)}
        next_ones = {one.id: one for one in [one for one in waiting if one.id not in skipped][:room]}
        chosen, force = [], matching.takes_successes(self.recovery)
        for candidate in replay.candidates(CLI, next_ones) if next_ones else ():
            if obstacle := candidate.obstacle(force=force):
                skipped[candidate.id] = obstacle.name
            else:
                chosen.append(candidate)
        self.items.end({one: ("skipped", reason) for one, reason in skipped.items()}, "waiting")
        if chosen:
            self._restart(chosen, [next_ones[one.id] for one in chosen])
        return bool(waiting)

    def _restart(self, chosen: list[replay.Candidate], items: list[Item]) -> None:
        now, deliveries = self.locked.now, self.locked.deliveries(one.id for one in chosen).values()
        sending = [
            item._replace(replays=one.replays + 1, queued_at=now, earlier=(one.status, one.cause, one.fingerprint))
            for item, one in zip(items, deliveries, strict=True)
        ]
        self._forget_replay([one for one in items if one.queued_at])
        due = None
        if rate := self.recovery.rate:
            due = [max(self.part.rate_at, now) + place / rate for place in range(len(chosen))]
            self.part.rate_at = due[-1] + 1 / rate
            notify.wake(self.locked.connection, [self.part.endpoint_id])
        self.part.charged += replay.restart(self.locked, self.recovery.id, chosen, charge=self.charged, due=due).total()
        self.items.move(sending, "waiting", "sending")

    def _leave_to_schedule(self, failed: Sequence[Item]) -> None:
        self.items.move([one for one in failed if not one.ending], "sending", "retrying")
        self.items.end({one.id: one.ending for one in failed if one.ending}, "sending")

    def _last_cause(self) -> str:
        latest = max(self.failing, key=_place).cause if self.failing else self.endpoint.last_cause
        return latest or "undelivered"

    def _pause(self, reason: str) -> None:
        failures = min(max(self.part.failures, len(self.failing)), MOST_SENDING - TRIAL)
        self._take_back([*self.unanswered, *self.failing])
        if self.part.waiting or self.part.sending:
            self.part.paused, self.part.failures, self.part.successes, self.part.doubts = reason, failures, 0, 0

    def _take_back(self, sent: Sequence[Item]) -> None:
        """Stop and refund these deliveries. One that is on the wire stays until its answer has come."""
        if not (items := [one for one in sent if one.id not in self.endpoint.leases]):
            return
        deliveries = self.locked.deliveries(one.id for one in items)
        untried, tried = [one for one in items if one.status == "pending"], list[Item]()
        for one in items:
            if one.status == "pending":
                deliveries[one.id].withdraw(*one.earlier)
            else:
                deliveries[one.id].give_up()
                tried.append(one)
        self._forget_replay(untried)
        if tried:
            # With an outcome, another recovery may take the delivery while this one is paused.
            ended = sa.update(ReplayItem).where(*self._in_replay(tried)).values(charged=False, outcome="failed")
            self.locked.connection.execute(ended)
        if self.charged:
            quota.refund(self.locked.connection, self.endpoint.config.account_id, (one.queued_at for one in items))
            self.part.charged -= len(items)
        if self.recovery.state == "cancelled":
            endings = {one.id: ("failed", one.cause or "undelivered") for one in tried}
            self.items.end(endings | {one.id: ("skipped", "cancelled") for one in untried}, "sending")
        else:
            self.items.move([one._replace(replays=deliveries[one.id].replays) for one in items], "sending", "waiting")

    def _forget_replay(self, items: Sequence[Item]) -> None:
        if items:
            self.locked.connection.execute(sa.delete(ReplayItem).where(*self._in_replay(items)))

    def _in_replay(self, items: Sequence[Item]) -> tuple[sa.ColumnElement[bool], ...]:
        return ReplayItem.replay_id == self.recovery.id, among(ReplayItem.delivery_id, (one.id for one in items))


def _place(item: Item) -> tuple[float, str]:
    """Where an item's latest attempt stands in the order of sending."""
    return item.last_attempt_at or 0, item.id


def _overtaken(item: Item) -> str | None:
    """Why a waiting item is no longer this recovery's to send."""
    return "not_kept" if item.status is None else "replayed" if item.replayed else None
