"""The whole catalogue as a list: the registered types, and those that were published without being registered."""

from typing import NamedTuple

import sqlalchemy as sa
from msgspec import Struct

from konsole.models.base import db
from konsole.models.catalogue import EventType
from konsole.services import page_bytes
from konsole.services.actors import Actor
from konsole.services.catalogue import event_types, published, warnings
from konsole.services.paging import Page, Paging
from konsole.storage.expressions import among


class EventTypeFilter(Struct, kw_only=True):
    registered: bool | None = None


class Entry(NamedTuple):
    # The type's name, which is also the list's cursor.
    id: str
    registered: EventType | None
    warning: warnings.CatalogueWarning | None = None


def get(actor: Actor, name: str) -> Entry:
    if not event_types.find(name) and name in published.unregistered(actor):
        return _entries([name])[0]
    return Entry(name, event_types.get(name))


def page(actor: Actor, wanted: EventTypeFilter, paging: Paging) -> Page[Entry]:
    """In the order of the names."""
    names = [] if wanted.registered is False else event_types.names()
    names = sorted(names if wanted.registered else names + published.unregistered(actor))
    if paging.newer_than:
        names = [name for name in reversed(names) if name < paging.newer_than]
    elif paging.cursor:
        names = [name for name in names if name > paging.cursor]
    names = names[: paging.offset + paging.per_page + 1]
    schema, example = (sa.func.coalesce(sa.func.length(one), 0) for one in (EventType.schema, EventType.example))
    query = sa.select(EventType.name, schema + example).where(among(EventType.name, names))
    sizes = {row[0]: row[1] for row in db.session.execute(query)}
    shown, more = page_bytes.cut(((name, sizes.get(name, 0)) for name in names), paging)
    return Page.of(_entries(shown), paging, (), more=more)


def _entries(names: list[str]) -> list[Entry]:
    rows = {row.name: row for row in db.session.scalars(sa.select(EventType).where(among(EventType.name, names)))}
    misspelt = warnings.of_types(names)
    return [Entry(name, rows.get(name), misspelt.get(name)) for name in names]
