"""The values that events have in the search fields: reading them from a payload, and finding events by them."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import NamedTuple

import sqlalchemy as sa
from msgspec import Raw

from konsole.base.errors import Refusal
from konsole.base.validation import decode
from konsole.contracts.config_cache import Config
from konsole.models.base import db
from konsole.models.search_fields import FieldValue, SearchField
from konsole.services.events import references, spellings
from konsole.storage.expressions import among, unindexed

# These limit the work for one event. Every published event is smaller, and only a provider's can be larger.
LARGEST_PAYLOAD = 2 * 1024 * 1024
# How many values of one event are indexed, over all of the fields.
MOST_VALUES = 64
# The value that says that some of a field's values were left out.
_LEFT_OUT = references.DETAILS_LEFT_OUT


class Row(NamedTuple):
    event_id: str
    field_id: str
    value: str
    account_id: str


@dataclass(frozen=True)
class Reader:
    """Reads some search fields from payloads."""

    # Each field's path, by its id.
    paths: Mapping[str, str]

    def rows(self, event_id: str, account_id: str, payload: bytes) -> list[Row]:
        """The fields take turns, so that a long list in one does not crowd out the only value of another."""
        found, partial = [], set()
        for field_id, path in self.paths.items():
            values, whole = _values_at(path, payload)
            found.append([(field_id, value) for value in values])
            if not whole:
                partial.add(field_id)
        in_turn = [one for turn in zip_longest(*found) for one in turn if one]
        partial.update(field_id for field_id, _ in in_turn[MOST_VALUES:])
        kept = {(field_id, one) for field_id, value in in_turn[:MOST_VALUES] for one in spellings.stored(value)}
        return [Row(event_id, *one, account_id) for one in (*kept, *((field_id, _LEFT_OUT) for field_id in partial))]


def reader(config: Config) -> Reader:
    """The reader for new events. It is cached with the configuration, so publishing makes no query for it."""
    return config.remember("search_fields", lambda: Reader({field.id: field.path for field in fields()}))


def fields() -> Sequence[SearchField]:
    return db.session.scalars(sa.select(SearchField).filter_by(removed=False).order_by(SearchField.id)).all()


def incomplete() -> bool:
    """Whether past events are still being indexed, so that a search may miss some."""
    return any(field.unread_before for field in fields())


def events_with(text: str, account_id: str | None, limit: int) -> Sequence[str]:
    """The ids of some events that have the text in a search field. An event is listed once for each such field."""
    if not (field_ids := [field.id for field in fields()]):
        return []
    own = sa.select(FieldValue.event_id).where(FieldValue.account_id == account_id if account_id else sa.true())
    # Each pair is its own look-up. Given a list of values, PostgreSQL may read all of a field's rows.
    queries = (own.filter_by(field_id=one, value=value) for one in field_ids for value in spellings.sought(text))
    return db.session.scalars(sa.union_all(*queries).limit(limit)).all()


def held_by(event_id: sa.SQLColumnExpression[str], text: str) -> sa.ColumnElement[bool]:
    """A row-by-row check, for a value that very many events have."""
    own = sa.select(FieldValue.event_id).where(FieldValue.event_id == event_id, *_holding(text))
    return own.limit(1).scalar_subquery().is_not(None)


def paths_with(text: str, event_ids: Iterable[str]) -> dict[str, str]:
    """For each of these events, a search field in which it has the text."""
    query = sa.select(FieldValue.event_id, SearchField.path).join(SearchField, SearchField.id == FieldValue.field_id)
    return dict(db.session.execute(query.where(among(FieldValue.event_id, event_ids), *_holding(text))).all())


def are_partial(event_id: str) -> bool:
    """Whether some of the values in the event's search fields were left out of the index."""
    marked = sa.select(FieldValue.field_id).where(
        FieldValue.event_id == event_id, unindexed(FieldValue.value) == _LEFT_OUT
    )
    return bool(marked_ids := db.session.scalars(marked).all()) and any(field.id in marked_ids for field in fields())


def _holding(text: str) -> tuple[sa.ColumnElement[bool], ...]:
    """Conditions that leave the planner only the index that starts with the event's id."""
    named = among(unindexed(FieldValue.field_id), [field.id for field in fields()])
    return named, among(unindexed(FieldValue.value), spellings.sought(text))


def _values_at(path: str, payload: bytes) -> tuple[list[str], bool]:
    """The first values, and whether they are all. A payload that is not JSON has none, and is never refused for it."""
    if len(payload) > LARGEST_PAYLOAD or not payload.strip():
        return [], len(payload) <= LARGEST_PAYLOAD
    values, whole = list[str](), True
    with suppress(Refusal):
        found = _items([Raw(payload.lstrip())])
        for name in path.split("."):
            whole &= len(found) <= MOST_VALUES
            objects = (decode(one, dict[str, Raw]) for one in found[:MOST_VALUES] if _starts_with(one, "{"))
            found = _items([members[name] for members in objects if name in members])
        whole &= len(found) <= MOST_VALUES
        values.extend(filter(None, map(references.text_of, found[:MOST_VALUES])))
    return list(dict.fromkeys(values)), whole


def _items(values: list[Raw]) -> list[Raw]:
    """The values, with each list replaced by its items. It ends one past the limit, which shows that there are more."""
    lists = (decode(one, list[Raw]) if _starts_with(one, "[") else [one] for one in values)
    return list(islice((item for items in lists for item in items), MOST_VALUES + 1))


def _starts_with(raw: Raw, bracket: str) -> bool:
    return memoryview(raw)[0] == ord(bracket)
