"""The types that have been published without being registered. Konsole's own and providers' are left out."""

import sqlalchemy as sa

from konsole.models.accounts import PLATFORM_ACCOUNT
from konsole.models.base import db
from konsole.models.events import Event
from konsole.services.actors import Actor
from konsole.services.catalogue import event_types
from konsole.storage.expressions import distinct_values, texts

# Publishing keeps no list of types, so they are read from the events. These limits bound that work.
_MOST_TYPES, _READ_OF_A_TYPE, _READ_OF_AN_ACCOUNT = 2000, 50, 2000


def unregistered(actor: Actor) -> list[str]:
    """Someone who acts for one account gets only those of its own latest events."""
    found = _of_account(actor.account_id) if actor.account_id else _of_all_accounts()
    return sorted(set(db.session.scalars(found)).difference(event_types.names()))


def _of_account(account_id: str) -> sa.Select[str]:
    own = sa.select(Event.type, Event.source_id).filter_by(account_id=account_id)
    latest = own.order_by(Event.id.desc()).limit(_READ_OF_AN_ACCOUNT).subquery()
    return sa.select(latest.c.type).where(latest.c.source_id.is_(None)).distinct()


def _of_all_accounts() -> sa.Select[str]:
    stored = texts(db.session.scalars(distinct_values(Event.type, _MOST_TYPES)))
    # As an equality, PostgreSQL might read all events in the order of their ids to find those of a rare type.
    of_type = sa.select(Event.source_id, Event.account_id).correlate(stored)
    of_type = of_type.where(Event.type.between(stored.c.value, stored.c.value))
    latest = of_type.order_by(Event.type.desc(), Event.id.desc()).limit(_READ_OF_A_TYPE).subquery()
    published = latest.c.source_id.is_(None) & (latest.c.account_id != PLATFORM_ACCOUNT)
    return sa.select(stored.c.value).where(sa.select(latest).where(published).exists())
