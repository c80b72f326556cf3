"""Many callers, one commit. Each caller still waits until its own work is on disk."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

import sqlalchemy as sa

from konsole.errors import Refusal, Unavailable
from konsole.models.base import db
from konsole.storage.transactions import OUTAGES, in_transaction, lost_race, transaction

Item = TypeVar("Item")
Result = TypeVar("Result")
# Work that is in line for a commit. Calling it waits for that commit, and returns or raises the outcome.
Queued = Callable[[], Result]

GROUP_BYTES = 1024 * 1024
RACE_TRIES = 5


@dataclass(slots=True)
class _Ticket(Generic[Item, Result]):
    item: Item
    size: int
    outcome: Result | Exception | None = None


class GroupCommit(Generic[Item, Result]):
    """The first caller to wait writes for everyone who is in line.

    `write` gives one outcome for each item. It returns a refusal, having written nothing for that item.
    """

    def __init__(self, write: Callable[[sa.Connection, Sequence[Item]], Sequence[Result | Refusal]]) -> None:
        self._write = write
        self._line: deque[_Ticket[Item, Result]] = deque()
        self._changed = threading.Condition()
        self._led = False

    def enqueue(self, item: Item, size: int) -> Queued[Result]:
        """Inside a transaction the item is written at once, and commits with it."""
        ticket: _Ticket[Item, Result] = _Ticket(item, size)
        if in_transaction():
            ticket.outcome = self._write(db.session.connection(), [item])[0]
        else:
            self._line.append(ticket)
        return partial(self._wait, ticket)

    def _wait(self, ticket: _Ticket[Item, Result]) -> Result:
        while ticket.outcome is None:
            # Waiting with a connection in hand could leave the leader without one.
            if db.session.registry.has():
                db.session.rollback()
            if self._must_lead(ticket):
                self._lead()
        if isinstance(ticket.outcome, Exception):
            raise ticket.outcome
        return ticket.outcome

    def _must_lead(self, ticket: _Ticket[Item, Result]) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: ticket.outcome is not None or not self._led)
            self._led |= (leads := ticket.outcome is None)
            return leads

    def _lead(self) -> None:
        group, size = [], 0
        try:
            while self._line and size < GROUP_BYTES:
                group.append(self._line.popleft())
                size += group[-1].size
            self._commit(group)
        finally:
            for ticket in group:
                if ticket.outcome is None:
                    ticket.outcome = Unavailable("The server was interrupted. Try again.")
            with self._changed:
                self._led = False
                self._changed.notify_all()

    def _commit(self, group: list[_Ticket[Item, Result]], tries: int = RACE_TRIES) -> None:
        try:
            with transaction() as connection:
                outcomes = self._write(connection, [ticket.item for ticket in group])
        except Exception as error:
            if lost_race(error) and tries > 1:
                self._commit(group, tries - 1)
            elif len(group) > 1 and not isinstance(error, OUTAGES):
                # One bad item must not fail its neighbours.
                for ticket in group:
                    self._commit([ticket])
            else:
                for ticket in group:
                    ticket.outcome = error
        else:
            for ticket, outcome in zip(group, outcomes, strict=True):
                ticket.outcome = outcome
