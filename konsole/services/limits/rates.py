"""The requests a second of an account's own keys and users. Each process counts by itself."""

import math
import threading
import time
from collections.abc import Callable

import sqlalchemy as sa

from konsole.base.errors import Throttled
from konsole.base.language import ngettext
from konsole.base.runtime import runtime
from konsole.models.accounts import Account, Plan
from konsole.models.base import db
from konsole.services.actors import Actor

# An account that has been quiet may send this many seconds' worth of requests at once.
BURST_SECONDS = 2
_RATE = sa.select(Plan.requests_per_second).join_from(Account, Plan).where(Account.id == sa.bindparam("account_id"))


class Rates:
    """A token bucket for each account, kept as the time at which it will be full again."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._full_at: dict[str, float] = {}

    def take(self, account_id: str, rate: int) -> float:
        """Take a token and return 0, or return the seconds until there is one."""
        with self._lock:
            at = self._clock()
            full_at = max(self._full_at.get(account_id, at), at) + 1 / rate
            if not (wait := max(full_at - at - BURST_SECONDS, 0)):
                self._full_at[account_id] = full_at
            return wait


def count_request(actor: Actor) -> None:
    if not actor.customer or not (rate := db.session.scalar(_RATE, {"account_id": actor.account_id})):
        return
    if wait := runtime().rates.take(actor.one_account(), rate):
        problem = ngettext(
            "This account is limited to %(count)s request a second. Try again in a moment.",
            "This account is limited to %(count)s requests a second. Try again in a moment.",
            rate,
        )
        raise Throttled(problem, retry_after=math.ceil(wait))
