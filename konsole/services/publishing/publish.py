"""Publishing: events and their deliveries, stored in one transaction that is shared with other publishers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import msgspec
import sqlalchemy as sa

from konsole import ids
from konsole.delivery import catalog
from konsole.delivery.catalog import Catalog, Customer
from konsole.errors import Invalid, Refusal, TooLarge
from konsole.models.events import Event
from konsole.runtime import runtime
from konsole.services import idempotency
from konsole.services.access import keys
from konsole.services.actors import Actor
from konsole.services.customers import accounts
from konsole.services.publishing import bodies
from konsole.services.publishing.recording import EventRow, Recording
from konsole.services.publishing.references import Named
from konsole.storage.group_commit import GroupCommit, Queued
from konsole.validation import EventType, Id, check_json, decode, shaped

MAX_EVENT_BYTES = 1024 * 1024
MAX_BATCH_BYTES = 16 * 1024 * 1024
MAX_BATCH_EVENTS = 1000


class NewEvent(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    event: EventType
    data: bodies.JsonObject
    livemode: bool = True
    api_version: Annotated[str, shaped(r"[^\x00]{1,64}", "1 to 64 characters, without NUL")] | None = None
    account: Annotated[Id, msgspec.Meta(description="In place of the Konsole-Account header.")] | None = None
    idempotency_key: Annotated[Id, msgspec.Meta(description="In place of the Idempotency-Key header.")] | None = None


# msgspec builds a whole list before it checks the length, and 16 MiB can hold millions of items. Read into fixed
# places instead, one more than the limit, those beyond are skipped.
_Places = msgspec.defstruct(
    "_Places", [(f"_{place}", msgspec.Raw, msgspec.Raw()) for place in range(MAX_BATCH_EVENTS + 1)], array_like=True
)


class _RawBatch(msgspec.Struct, forbid_unknown_fields=True):
    events: _Places  # type: ignore[valid-type]


class Published(NamedTuple):
    id: str
    envelope: bytes


@dataclass(slots=True)
class Draft:
    """An event that has been checked. What can be worked out before the transaction has been."""

    new: NewEvent
    account_id: str
    references: dict[str, str]
    reference: bytes | None
    key_id: str | None
    fingerprint: str


def read_event(raw: bytes, within: str = "") -> NewEvent:
    if len(raw) > MAX_EVENT_BYTES:
        raise TooLarge(f"{within or 'The event'} is larger than the limit of 1 MiB.", field=within or None)
    new = decode(raw, NewEvent, within=within)
    check_json(raw, within)
    return new


def read_batch(raw: bytes) -> list[NewEvent]:
    given = [one for one in msgspec.structs.astuple(decode(raw, _RawBatch).events) if one]
    if not 1 <= len(given) <= MAX_BATCH_EVENTS:
        raise Invalid(f"events must have at least 1 and at most {MAX_BATCH_EVENTS} items.", field="events")
    return [read_event(bytes(one), f"events[{place}]") for place, one in enumerate(given)]


def enqueue(actor: Actor, events: Sequence[NewEvent], *, batch: bool = False) -> Queued[list[Published]]:
    """All or none. Call the result to wait until they are on disk."""
    actor.require("platform")
    return record(actor, events, batch=batch)


def record(actor: Actor, events: Sequence[NewEvent], *, batch: bool = False) -> Queued[list[Published]]:
    """`enqueue` for a caller that has checked the actor's right in its own way."""
    drafts = [draft(actor, new, f"events[{place}]." if batch else "") for place, new in enumerate(events)]
    return runtime().part(_group).enqueue((actor, drafts), sum(len(new.data) for new in events))


def draft(actor: Actor, new: NewEvent, within: str = "") -> Draft:
    named = Named.of(new.data, f"{within}data")
    account_id = new.account or actor.one_account()
    key_id, fingerprint = None, ""
    if new.idempotency_key:
        key_id = idempotency.key_id(actor, account_id, new.idempotency_key)
        fingerprint = idempotency.digest(f"{new.event} {new.livemode} {new.api_version}".encode(), memoryview(new.data))
    return Draft(new, account_id, named.references(), named.usable_reference(), key_id, fingerprint)


def add(recording: Recording, customer: Customer, one: Draft, api_version: str) -> Published:
    """Fan one event out."""
    new, at = one.new, recording.now
    event_id, targets = ids.event_id(at), customer.route(new.event, new.livemode)
    body = bodies.envelope(
        event_id, new.event, new.data, new.livemode, len(targets), new.api_version or api_version, at
    )
    event = EventRow(event_id, customer.id, new.event, new.livemode, at, len(body), body)
    for_listeners = not customer.restricted and (customer.listened or not new.livemode)
    recording.add_event(event, one.references, for_listeners=for_listeners)
    for target in targets:
        recording.add_delivery(event, target, one.reference)
    return Published(event_id, body)


_Request = tuple[Actor, list[Draft]]


def _group() -> GroupCommit[_Request, list[Published]]:
    return GroupCommit(_write)


def _write(connection: sa.Connection, requests: Sequence[_Request]) -> list[list[Published] | Refusal]:
    current, running = catalog.current(connection), runtime()
    every = [one for _, drafts in requests for one in drafts]
    customers = current.customers(one.account_id for one in every)
    known = idempotency.kept(connection, [one.key_id for one in every if one.key_id])
    recording, fresh = Recording(running.clock()), dict[str, Published]()
    outcomes: list[list[Published] | Refusal] = []
    for actor, drafts in requests:
        if refusal := _refusal(current, actor, drafts, customers, known):
            outcomes.append(refusal)
            continue
        published = []
        for one in drafts:
            if one.key_id and one.key_id in known:
                published.append(fresh.get(one.key_id) or _earlier(connection, str(known[one.key_id][1])))
                continue
            published.append(add(recording, customers[one.account_id], one, running.settings.api_version))
            if one.key_id:
                fresh[one.key_id], known[one.key_id] = published[-1], (one.fingerprint, published[-1].id)
        outcomes.append(published)
    idempotency.keep(connection, ((key, known[key][0], event.id) for key, event in fresh.items()), recording.now)
    recording.write(connection)
    return outcomes


def _refusal(
    current: Catalog,
    actor: Actor,
    drafts: list[Draft],
    customers: dict[str, Customer],
    known: dict[str, tuple[str, str | None]],
) -> Refusal | None:
    if revoked := keys.revocation(current, actor):
        return revoked
    own: dict[str, str] = {}
    for one in drafts:
        if one.account_id not in customers:
            return accounts.unknown(one.account_id)
        if one.key_id:
            first = known[one.key_id][0] if one.key_id in known else own.setdefault(one.key_id, one.fingerprint)
            if first != one.fingerprint:
                return idempotency.reused()
    return None


def _earlier(connection: sa.Connection, event_id: str) -> Published:
    return Published(event_id, connection.execute(sa.select(Event.body).where(Event.id == event_id)).scalar_one())
