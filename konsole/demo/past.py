"""Simulating the demo's history. The real queue, sender and schedules run; only the network and the clock are fake."""

import asyncio
import copy
import time
from collections import Counter, defaultdict
from contextlib import closing
from typing import Any

import httpx
import sqlalchemy as sa

from konsole.base.runtime import runtime
from konsole.base.times import HOUR, MINUTE
from konsole.demo.receivers import Receivers
from konsole.models.base import db
from konsole.models.deliveries import Delivery
from konsole.models.endpoints import Endpoint
from konsole.queue import polling, recorder
from konsole.queue.capacity import Capacity
from konsole.queue.claim import claim_due
from konsole.queue.locking import lock_endpoints
from konsole.sending import causes
from konsole.sending.attempt import AttemptResult, PreparedAttempt
from konsole.sending.client import Client, NoAnswer
from konsole.sending.sender import Sender
from konsole.sending.wire import RawAnswer, Wire
from konsole.services.overview import aggregation, rollups
from konsole.storage.expressions import among

# The seconds between a delivery becoming due and its request starting.
_PICK_UP = 0.02


class Clock:
    """Returns `at`, or the real time while `at` is None."""

    at: float | None = None

    def __call__(self) -> float:
        return time.time() if self.at is None else self.at


class _SimulatedClient(Client):
    """Asks the receivers what they would answer, without a network request or a wait."""

    def __init__(self, receivers: Receivers) -> None:
        super().__init__(None)
        self._receivers = receivers
        # How long the last answer would have taken.
        self.seconds = 0.0

    async def post(self, url: httpx.URL, *_: object, timeout: float, target: str = "", **__: object) -> RawAnswer:
        answer, self.seconds = self._receivers.answer(f"{url}{target}")
        if answer is None:
            self.seconds, seen = timeout, Wire(dialled=True, connected=True)
            raise NoAnswer(*causes.of_error(TimeoutError(), seen, url.host, timeout), seen)
        return RawAnswer(answer.status, httpx.Headers(answer.headers).raw, answer.body.encode(), whole=True)


class Past:
    """Simulates sending, in one transaction. Between two calls of `run_until`, events may only be published."""

    def __init__(self, connection: sa.Connection, clock: Clock, receivers: Receivers, end: float) -> None:
        self._connection, self._clock, self._end = connection, clock, end
        self._client = _SimulatedClient(receivers)
        self._sender = Sender(clock, self._client)
        self._endpoint_ids = db.session.scalars(sa.select(Endpoint.id)).all()
        self._reached = clock()
        # For each moment that the charts sample, the deliveries waiting at each (endpoint, account).
        self._backlogs = defaultdict[int, Counter[tuple[str, str]]](Counter)

    def run_until(self, until: float) -> None:
        """Make the attempts that fall due, each at its own time."""
        connection, ended = self._connection, list[AttemptResult]()
        with lock_endpoints(self._endpoint_ids) as locked:
            before = {one: copy.copy(endpoint) for one, endpoint in locked.endpoints.items()}
        with closing(asyncio.new_event_loop()) as loop:
            while attempts := self._claim(until):
                ended += loop.run_until_complete(self._send(attempts))
        # The attempts were not recorded in order of time, so each endpoint's health is worked out again in that order.
        with lock_endpoints(self._endpoint_ids) as locked:
            for one, endpoint in locked.endpoints.items():
                for name in endpoint.__struct_fields__:
                    setattr(endpoint, name, getattr(before[one], name))
            for result in sorted(ended, key=lambda result: result.ended_at):
                locked.endpoints[result.attempt.endpoint.id].learn(result)
        waiting = sa.select(Delivery.endpoint_id, Delivery.account_id, Delivery.last_attempt_at)
        for endpoint_id, account_id, since in connection.execute(waiting.where(Delivery.due_at.is_not(None))):
            self._waited(endpoint_id, account_id, since, until)
        # Aggregate at the history's end time, which skips the per-minute rollups that are too old to be kept.
        self._clock.at = self._end
        aggregation.aggregate()
        self._clock.at = self._reached = until

    def finish(self) -> None:
        for at, counts in self._backlogs.items():
            rollups.add_backlog([(*owner, count) for owner, count in counts.items()], at)
        rollups.prune()

    def _claim(self, until: float) -> list[PreparedAttempt]:
        due = [endpoint_id for endpoint_id, at in polling.due_soon(self._connection, until).items() if at <= until]
        self._clock.at = until
        with lock_endpoints(due) as locked:
            for endpoint in locked.endpoints.values():
                endpoint.slots = endpoint.config.max_concurrency
            return claim_due(locked, due, Capacity()).attempts

    async def _send(self, attempts: list[PreparedAttempt]) -> list[AttemptResult]:
        query = sa.select(Delivery.id, Delivery.next_attempt_at, Delivery.last_attempt_at)
        query = query.where(among(Delivery.id, (one.delivery_id for one in attempts)))
        rows: dict[str, Any] = {row.id: row for row in db.session.execute(query)}
        # `StatusCount.since` is the time of recording, so each endpoint's first failures get their own batch.
        batches = defaultdict[str | None, list[AttemptResult]](list)
        for attempt in attempts:
            row = rows[attempt.delivery_id]
            due = (row.last_attempt_at or 0) + 1 if attempt.extra else row.next_attempt_at
            self._clock.at = max(due, self._reached) + _PICK_UP
            self._waited(attempt.endpoint.id, attempt.endpoint.account_id, row.last_attempt_at, self._clock.at)
            result, seconds = await self._sender.send(attempt), self._client.seconds
            result.latency_ms, result.ended_at = round(seconds * 1000), result.started_at + seconds
            batches[attempt.endpoint.id if result.cause and not attempt.failures else None].append(result)
        for batch in batches.values():
            self._clock.at = min([result.ended_at for result in batch if result.cause] or [batch[0].ended_at])
            with lock_endpoints({result.attempt.endpoint.id for result in batch}) as locked:
                recorder.record(locked, batch, runtime().random)
        return [result for batch in batches.values() for result in batch]

    def _waited(self, endpoint_id: str, account_id: str, since: float | None, until: float) -> None:
        """Add a waiting delivery to the backlog samples: one each hour, and one each minute for recent times."""
        at = max(since or until, self._reached)
        while True:
            span = MINUTE if at >= self._end - rollups.KEPT[MINUTE] - HOUR else HOUR
            if (at := int(at // span + 1) * span) > until:
                return
            self._backlogs[at][endpoint_id, account_id] += 1
