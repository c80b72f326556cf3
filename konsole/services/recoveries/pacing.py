"""How much of this process recoveries may use.

A new event goes ahead of them in the queue, but that is not enough: in a process that has no idle moment, it waits for
the GIL and the write lock at every stage. So while events are arriving, steps are small and leave gaps.
"""

import math
import time

import sqlalchemy as sa

from konsole.base.runtime import runtime
from konsole.models.base import db
from konsole.models.events import Event
from konsole.services.recoveries.steps import BATCH
from konsole.storage.transactions import give_way

# Events count as arriving for this many seconds after the last one.
RECENT = 1.0
# While they do, a step queues this many, and the next waits until the process has used at most this share of a core.
SMALL_BATCH, CPU_SHARE = 50, 0.85
# The longest such wait in seconds, so that a recovery goes on however busy the process is.
LONGEST_GAP = 0.2
# The seconds between two steps at one endpoint, in which a full batch can be sent.
BATCH_TIME = 0.06
_NEWEST = sa.select(sa.func.max(Event.id))


class Pace:
    def __init__(self) -> None:
        self._newest, self._arrived_at = db.session.scalar(_NEWEST), -math.inf
        self._since, self._cpu_since = time.monotonic(), time.process_time()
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
        while give_way() and arriving and self._too_busy():
            pass
        self.batch = SMALL_BATCH if arriving else BATCH
        self._since, self._cpu_since = time.monotonic(), time.process_time()
        return not runtime().stopping.is_set()

    def _too_busy(self) -> bool:
        passed = time.monotonic() - self._since
        return passed < LONGEST_GAP and time.process_time() - self._cpu_since > CPU_SHARE * passed
