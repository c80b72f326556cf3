"""The job that checks stored events against their types' schemas, and the counts of what it has flagged."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import msgspec
import sqlalchemy as sa

from konsole.base.validation import decode
from konsole.models.base import db
from konsole.models.catalogue import EventType, SchemaCheck
from konsole.models.events import Event
from konsole.services.catalogue import validator
from konsole.storage.expressions import among, texts
from konsole.storage.transactions import Lock, give_way, hold, transaction

# What one step reads at most, unless a single event is larger.
MOST_EVENTS, MOST_BYTES = 500, 2 * 1024 * 1024
MOST_COUNTED = 1000
FLAGGED = SchemaCheck.problem.is_not(None)


class _Envelope(msgspec.Struct):
    data: msgspec.Raw


def run() -> None:
    while (event_ids := _next_events()) and give_way():
        _record(event_ids, _problems(event_ids))


def counts(names: Iterable[str]) -> dict[str, int]:
    """How many stored events of each type are flagged. Counting stops just past `MOST_COUNTED`."""
    wanted = texts(names)
    own = sa.select(SchemaCheck.type).where(SchemaCheck.type == wanted.c.value, FLAGGED).correlate(wanted)
    counted = sa.select(sa.func.count()).select_from(own.limit(MOST_COUNTED + 1).subquery()).scalar_subquery()
    return {name: count for name, count in db.session.execute(sa.select(wanted.c.value, counted)) if count}


def _next_events() -> list[str]:
    size = sa.select(Event.size).where(Event.id == SchemaCheck.event_id).scalar_subquery()
    waiting = sa.select(SchemaCheck.event_id, size).where(SchemaCheck.problem.is_(None))
    found = db.session.execute(waiting.order_by(SchemaCheck.event_id).limit(MOST_EVENTS)).all()
    sizes = accumulate((size for _, size in found), initial=0)
    return [event_id for (event_id, _), earlier in zip(found, sizes, strict=False) if earlier < MOST_BYTES]


def _problems(event_ids: Sequence[str]) -> dict[str, validator.Problem]:
    """An event whose type has lost its schema meanwhile has no problem."""
    events = db.session.execute(sa.select(Event.id, Event.type, Event.body).where(among(Event.id, event_ids))).all()
    of_types = sa.select(EventType.name, EventType.schema).where(among(EventType.name, {one.type for one in events}))
    schemas = {name: schema for name, schema in db.session.execute(of_types) if schema}
    found = {}
    for event_id, name, body in events:
        if name in schemas:
            data = bytes(decode(body, _Envelope).data).decode()
            if problem := validator.for_the_rest.check_event(schemas[name], data):
                found[event_id] = problem
    return found


def _record(event_ids: Sequence[str], problems: dict[str, validator.Problem]) -> None:
    with transaction() as connection:
        # Retention and other processes change these rows too, and without the lock they could deadlock.
        hold(connection, Lock.RETENTION)
        connection.execute(sa.delete(SchemaCheck).where(among(SchemaCheck.event_id, {*event_ids} - {*problems})))
        if rows := [{"id": event_id, "found": list(problem)} for event_id, problem in problems.items()]:
            one = sa.update(SchemaCheck).where(SchemaCheck.event_id == sa.bindparam("id"))
            connection.execute(one.values(problem=sa.bindparam("found")), rows)
