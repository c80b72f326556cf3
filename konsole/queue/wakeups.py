"""When the dispatcher should look at each endpoint. It is only a hint: the database decides what is due."""

import heapq
import threading
from collections.abc import Iterable

# How many a cycle takes, so that a flood of wake-ups does not make one cycle long.
TAKEN_A_CYCLE = 8192


class Wakeups:
    def __init__(self) -> None:
        self._mutex = threading.Lock()
        self._times: dict[str, float] = {}
        self._heap: list[tuple[float, str]] = []

    def add(self, times: Iterable[tuple[str, float]]) -> None:
        """Any thread may call it."""
        with self._mutex:
            for endpoint_id, at in times:
                if at < self._times.get(endpoint_id, float("inf")):
                    self._times[endpoint_id] = at
                    heapq.heappush(self._heap, (at, endpoint_id))

    def next_time(self) -> float | None:
        with self._mutex:
            return self._heap[0][0] if self._heap else None

    def take_due(self, now: float) -> list[str]:
        found: list[str] = []
        with self._mutex:
            while self._heap and self._heap[0][0] <= now and len(found) < TAKEN_A_CYCLE:
                at, endpoint_id = heapq.heappop(self._heap)
                if self._times.get(endpoint_id) == at:
                    del self._times[endpoint_id]
                    found.append(endpoint_id)
        return found
