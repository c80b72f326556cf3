"""Writing new events with their deliveries and references. Publishing, resend and inbound all come through here."""

from collections import Counter
from collections.abc import Mapping
from itertools import compress
from typing import NamedTuple

import sqlalchemy as sa

from konsole import ids
from konsole.delivery import standings, status, tallies, waking
from konsole.delivery.catalog import Target
from konsole.models.accounts import Feed
from konsole.models.deliveries import Delivery
from konsole.models.events import Event, Reference
from konsole.services.publishing import bodies
from konsole.storage.bulk import insert_large_rows, insert_rows, upsert

_LARGE = 32 * 1024
NO_REFERENCE = "The endpoint's profile sends data.reference as the payment's id, and this event has none."


class EventRow(NamedTuple):
    id: str
    account_id: str
    type: str
    livemode: bool
    created_at: float
    size: int
    body: bytes
    source_id: str | None = None
    # As JSON text.
    forwarded_headers: str | None = None


class DeliveryRow(NamedTuple):
    id: str
    event_id: str
    endpoint_id: str
    account_id: str
    event_type: str
    inbound: bool
    size: int
    created_at: float
    status: str
    next_attempt_at: float | None
    due_at: float | None
    error: str | None
    body: bytes | None


class Recording:
    """Gathers rows inside a transaction that has called `catalog.current`. Nothing is stored before `write`."""

    def __init__(self, now: float) -> None:
        self.now = now
        self._events: list[tuple[EventRow, bool]] = []
        self._deliveries: list[DeliveryRow] = []
        self._due: dict[str, Target] = {}
        self._references: list[tuple[str, str, str, str]] = []

    def add_event(self, event: EventRow, references: Mapping[str, str], *, for_listeners: bool = False) -> None:
        self._events.append((event, for_listeners))
        self._references += [(event.id, value, field, event.account_id) for value, field in references.items()]

    def add_delivery(self, event: EventRow, target: Target, reference: bytes | None = None) -> DeliveryRow:
        """`reference` is the JSON of `data.reference`, for a profile whose body needs it."""
        state, error, body = status.initial(target, self.now), None, None
        if target.contract.body == "status" and not target.handler:
            if reference:
                body = bodies.status_body(reference)
            else:
                state, error = status.UNSENDABLE, NO_REFERENCE
        size = event.size if body is None else len(body)
        row = DeliveryRow(
            ids.delivery_id(self.now),
            event.id,
            target.id,
            event.account_id,
            event.type,
            target.handler,
            size,
            self.now,
            *state,
            error,
            body,
        )
        self._deliveries.append(row)
        if row.status == "pending":
            self._due[target.id] = target
        return row

    def write(self, connection: sa.Connection) -> None:
        fields, rows = (*EventRow._fields, "position"), self._numbered(connection)
        large = [event.size > _LARGE for event, _ in self._events]
        insert_rows(connection, Event, fields, [row for row, is_large in zip(rows, large, strict=True) if not is_large])
        insert_large_rows(connection, Event, fields, list(compress(rows, large)))
        insert_rows(connection, Reference, ("event_id", "value", "field", "account_id"), self._references)
        insert_rows(connection, Delivery, DeliveryRow._fields, self._deliveries)
        changes, tally = standings.Changes(), tallies.Draft()
        for row in self._deliveries:
            changes.add(row.endpoint_id, row.status, None)
            tally.shift(row.endpoint_id, row.created_at, None, row.status)
        changes.write(connection, self.now)
        tally.write(connection, self.now)
        waking.hand_over(connection, self._due)

    def _numbered(self, connection: sa.Connection) -> list[tuple[object, ...]]:
        """The events' rows, each with its place in its account's feed."""
        counts = Counter(event.account_id for event, for_listeners in self._events if for_listeners)
        last = {}
        for account_id, count in sorted(counts.items()):
            insert = upsert(connection, Feed).values(account_id=account_id, position=count)
            advance = insert.on_conflict_do_update(
                index_elements=["account_id"], set_={"position": Feed.position + count}
            )
            last[account_id] = connection.execute(advance.returning(Feed.position)).scalar_one() - count
        rows: list[tuple[object, ...]] = []
        for event, for_listeners in self._events:
            if for_listeners:
                last[event.account_id] += 1
            rows.append((*event, last[event.account_id] if for_listeners else None))
        return rows
