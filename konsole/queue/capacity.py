"""How one process shares its sockets and its memory among accounts.

A request needs a slot at its endpoint, which all processes share, and room in the process that sends it. An account
may hold only so much more than is still free. So one that is alone can use most of the sockets, several get equal
parts, and some are always left for the next.
"""

import copy
import math
import time
from collections import Counter
from typing import NamedTuple, TypeVar

from konsole.contracts.config_cache import EndpointConfig
from konsole.sending.attempt import Pace, PreparedAttempt

Key = TypeVar("Key")
# Limits on the requests on the wire. SHARED are open to all. The rest are kept for live events of an account that holds
# next to nothing: up to UNTRIED for one request to an untried endpoint, and up to TOTAL for two to quick ones.
SHARED, UNTRIED, TOTAL = 448, 480, 512
# The part of SHARED that slow endpoints may hold.
SLOW = 256
# How many sockets a group may hold for each one that is still free.
LIVE_WEIGHT, TEST_WEIGHT = 3, 0.25
# How many requests of one group start in a cycle. This keeps cycles short, since every account waits for the next one.
# Only live requests to quick endpoints get many: an untried endpoint needs a new connection, which is costly.
MANY_STARTS, FEW_STARTS = 64, 8
# Test mode gets its few once in this many seconds, so that a flood of test events leaves the processor to live ones.
TEST_PERIOD = 0.02
# How many slow requests start in a cycle. Started together they would end together, in waves that hold up the rest.
SLOW_STARTS = 4
# Bytes of bodies in memory. Bodies up to SMALL are not counted, since TOTAL bounds them well enough.
BYTES = 48 * 1024 * 1024
SMALL = 64 * 1024


class Group(NamedTuple):
    """Endpoints that get one share between them. An account's slow endpoints cannot use up that of its quick ones."""

    account_id: str
    livemode: bool
    pace: Pace

    @classmethod
    def of(cls, endpoint: EndpointConfig, pace: Pace) -> "Group":
        return cls(endpoint.account_id, endpoint.livemode, pace)

    @property
    def starts_a_cycle(self) -> int:
        return MANY_STARTS if self.livemode and self.pace == "quick" else FEW_STARTS


class Capacity:
    def __init__(self) -> None:
        self.total = 0
        self.by_endpoint: Counter[str] = Counter()
        # The requests that each group has started in this cycle.
        self.started: Counter[Group] = Counter()
        self._by_group: Counter[Group] = Counter()
        self._bytes_by_group: Counter[Group] = Counter()
        self._bytes = self._slow = self._slow_started = 0
        self._test_period_ends = 0.0

    def for_cycle(self) -> "Capacity":
        """A copy, which takes this one's place if the cycle commits."""
        twin = copy.copy(self)
        twin.by_endpoint, twin._by_group = self.by_endpoint.copy(), self._by_group.copy()
        twin._bytes_by_group, twin.started = self._bytes_by_group.copy(), self.started.copy()
        return twin

    def start_cycle(self) -> None:
        """Count the starts afresh. Those of test mode go on counting until its period is over."""
        if (now := time.monotonic()) >= self._test_period_ends:
            self._test_period_ends = now + TEST_PERIOD
            self.started.clear()
        self.started = Counter({group: count for group, count in self.started.items() if not group.livemode})
        self._slow_started = 0

    def room_for_all(self, livemode: bool, pace: Pace) -> int:
        """How many more requests of this kind the cycle can start, over all accounts."""
        room = max(self._free(pace), self._kept_free(livemode, pace), 0)
        return min(room, SLOW_STARTS - self._slow_started) if pace == "slow" else room

    def room(self, group: Group) -> int:
        """How many more requests of this group the cycle can start."""
        held, weight = self._by_group[group], LIVE_WEIGHT if group.livemode else TEST_WEIGHT
        # Each request that starts adds one to what the group holds, and takes one from what is free.
        share = math.ceil((weight * self._free(group.pace) - held) / (weight + 1))
        first = min((2 if group.pace == "quick" else 1) - held, self._kept_free(group.livemode, group.pace))
        return min(max(share, first, 0), group.starts_a_cycle - self.started[group])

    def take(self, endpoint_id: str, group: Group, size: int) -> bool:
        """Count one more request with a body of this size, if there is room for it."""
        if not (self.room(group) and self.room_for_all(group.livemode, group.pace) and self._has_memory(group, size)):
            return False
        self._add(endpoint_id, group, size, 1)
        self.started[group] += 1
        self._slow_started += group.pace == "slow"
        return True

    def release(self, attempt: PreparedAttempt) -> None:
        self._add(attempt.endpoint.id, Group.of(attempt.endpoint, attempt.pace), len(attempt.body), -1)

    def _free(self, pace: Pace) -> int:
        return min(SHARED - self.total, SLOW - self._slow) if pace == "slow" else SHARED - self.total

    def _kept_free(self, livemode: bool, pace: Pace) -> int:
        """What is free for a group's first requests, with the sockets that are kept for them."""
        if not livemode or pace == "slow":
            return 0
        return (TOTAL if pace == "quick" else UNTRIED) - self.total

    def _has_memory(self, group: Group, size: int) -> bool:
        if size <= SMALL or not self._bytes:
            return True
        # The second half is kept for a group that is not slow, and has no large body on the wire.
        allowed = BYTES // 2 if group in self._bytes_by_group or group.pace == "slow" else BYTES
        return self._bytes + size <= allowed

    def _add(self, endpoint_id: str, group: Group, size: int, sign: int) -> None:
        self.total += sign
        self._slow += sign * (group.pace == "slow")
        _count(self.by_endpoint, endpoint_id, sign)
        _count(self._by_group, group, sign)
        if size > SMALL:
            self._bytes += sign * size
            _count(self._bytes_by_group, group, sign * size)


def _count(counter: Counter[Key], key: Key, change: int) -> None:
    """A key goes when its count is zero, so that a counter is never longer than what is on the wire."""
    counter[key] += change
    if not counter[key]:
        del counter[key]
