"""How much of this process recoveries may use.

A new event goes ahead of them in the queue, but that is not enough: in a process that has no idle moment, it waits for
the GIL and the write lock at every stage. So while events are arriving, steps are small and leave gaps.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from konsole.base.runtime import runtime
from konsole.models.base import db
from konsole.models.events import Event
from konsole.services.recoveries.steps import BATCH
from konsole.storage.transactions import STEP_GAP

# Events count as arriving for this many seconds after the last one.
RECENT = 1.0
# While they do, a step queues this many, and is followed by a gap of this many times its processor time.
SMALL_BATCH, GAP_FACTOR = 32, 6
# The longest such gap in seconds, so that a recovery goes on however busy the process is.
LONGEST_GAP = 0.2
# The seconds between two steps at one endpoint, in which a full batch can be sent.
BATCH_TIME = 0.06
_NEWEST = sa.select(sa.func.max(Event.id))


class Pace:
    def __init__(self) -> None:
        self._newest, self._arrived_at = db.session.scalar(_NEWEST), -math.inf
        self._step_ended = self._step_time = 0.0
        # The most deliveries that the next step may queue.
        self.batch = BATCH

    @property
    def shortest_wait(self) -> float:
        """The seconds between two steps at one endpoint."""
        return BATCH_TIME * self.batch / BATCH

    def wait(self) -> bool:
        """Call it before each step. False if the process is stopping."""
        if (newest := db.session.connection().scalar(_NEWEST)) != self._newest:
            self._newest, self._arrived_at = newest, time.monotonic()
        arriving = time.monotonic() - self._arrived_at < RECENT
        gap = min(GAP_FACTOR * self._step_time, LONGEST_GAP) if arriving else STEP_GAP
        self.batch = SMALL_BATCH if arriving else BATCH
        return not runtime().stopping.wait(self._step_ended + gap - time.monotonic())

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Put it around each step. Its waits are not counted, since others had the process meanwhile."""
        began = time.thread_time()
        yield
        self._step_ended = time.monotonic()
        self._step_time = time.thread_time() - began
