"""Publishing, listing and resending events."""

from typing import Annotated, cast

import msgspec
from msgspec import Meta, Raw, Struct

from konsole.api.routing import route
from konsole.errors import Refusal
from konsole.models import events as models
from konsole.services.actors import Actor
from konsole.services.history import events
from konsole.services.paging import Page, Paging
from konsole.services.publishing import publish
from konsole.services.publishing.bodies import Envelope, EventRequest, JsonObject
from konsole.services.redelivery import resend
from konsole.storage.group_commit import Queued
from konsole.times import iso
from konsole.validation import check_json, decode

# An envelope is a little larger than the event in it.
_LARGEST_SHOWN = publish.MAX_EVENT_BYTES + 2048


class Event(Envelope):
    """For an inbound event, `data` is the provider's body if that is a JSON object of up to 1 MiB, and empty if not."""

    account: str = ""
    source: str | None = None


class Batch(Struct):
    events: Annotated[list[publish.NewEvent], Meta(min_length=1, max_length=publish.MAX_BATCH_EVENTS)]


class EventId(Struct):
    id: str


class EventIds(Struct):
    items: list[EventId]


def as_stored(published: publish.Published) -> Envelope:
    """Its bytes are already the JSON of one, and are not parsed only to be written again."""
    return cast(Envelope, Raw(published.envelope))


def _shown(rows: list[models.Event]) -> list[Event]:
    bodies = events.bodies_of([row.id for row in rows], _LARGEST_SHOWN)
    shown = [_inbound(row, bodies.get(row.id, b"")) if row.source_id else decode(bodies[row.id], Event) for row in rows]
    return [msgspec.structs.replace(one, account=row.account_id) for one, row in zip(shown, rows, strict=True)]


def _inbound(row: models.Event, body: bytes) -> Event:
    try:
        decode(body, dict[str, Raw])
        check_json(body)
    except Refusal:
        body = b"{}"
    data: JsonObject = Raw(body)
    asked, created = EventRequest(None, None), iso(row.created_at)
    return Event(row.id, row.type, row.type, data, row.livemode, 1, None, asked, created, source=row.source_id)


@route("POST", "/events", wrap="event", status=202, reader=publish.read_event, direct=True)
def create(actor: Actor, body: publish.NewEvent, key: str | None) -> Queued[Envelope]:
    """Publish an event."""
    body.idempotency_key = key or body.idempotency_key
    published = publish.enqueue(actor, [body])
    return lambda: as_stored(published()[0])


@route(
    "POST",
    "/events/batch",
    status=202,
    limit=publish.MAX_BATCH_BYTES,
    reader=lambda raw: Batch(publish.read_batch(raw)),
    direct=True,
)
def create_batch(actor: Actor, body: Batch) -> Queued[EventIds]:
    """Publish up to 1,000 events, all or none."""
    published = publish.enqueue(actor, body.events, batch=True)
    return lambda: EventIds([EventId(one.id) for one in published()])


@route("GET", "/events")
def index(actor: Actor, wanted: events.EventFilter, paging: Paging) -> Page[Event]:
    """List events."""
    page = events.page(actor, wanted, paging)
    return Page(_shown(page.items), paging, page.next_cursor, page.previous_cursor, page.searched)


@route("GET", "/events/<id>", wrap="event")
def show(actor: Actor, id: str) -> Event:
    """Retrieve an event."""
    return _shown([events.get(actor, id)])[0]


@route("POST", "/events/<id>/resend", wrap="event", status=202)
def send_again(actor: Actor, id: str) -> Event:
    """Resend an event to each enabled endpoint that wants it and has not accepted it."""
    return _shown([resend.resend(actor, id).event])[0]
