"""Which event types complete a payment. If such an event is not delivered, no other event can replace it."""

import re
from collections.abc import Callable
from functools import cache
from typing import Annotated

import sqlalchemy as sa
from msgspec import Meta, Struct

from konsole.base.validation import shaped
from konsole.models.base import db
from konsole.models.catalogue import EventType
from konsole.services.actors import Actor
from konsole.services.audit import audit
from konsole.services.events import events
from konsole.storage import options
from konsole.storage.transactions import transaction

DEFAULT = ["succeeded", "completed", "paid"]
_OPTION = "completing_types"


class Endings(Struct, kw_only=True):
    endings: Annotated[
        list[Annotated[str, shaped("[A-Za-z0-9._:/-]{1,100}", "a word such as captured, or a whole type, with no *")]],
        Meta(min_length=1, max_length=50),
    ]


def endings() -> list[str]:
    return options.read(_OPTION) or DEFAULT


def change(actor: Actor, wanted: Endings) -> None:
    actor.require("platform")
    unique = list(dict.fromkeys(wanted.endings))
    with transaction():
        if changed := audit.differences({"endings": endings()}, {"endings": unique}):
            options.write(_OPTION, unique)
            audit.record(actor, "verdicts.changed", _OPTION, None, **changed)


def checker() -> Callable[[str], bool]:
    """Whether a type completes a payment. The catalogue decides, and leaves it to the endings where it does not say.

    An ending is whole words: `paid` fits `OrderPaid`, not `order.unpaid`.
    """
    stated = sa.select(EventType.name, EventType.completes_payment).where(EventType.completes_payment.is_not(None))
    said = {name: bool(completes) for name, completes in db.session.execute(stated)}
    wanted = tuple(map(_words, endings()))
    return cache(lambda event_type: said.get(event_type, _words(event_type).endswith(wanted)))


def known_types() -> list[str]:
    """Those of the stored events' types that complete a payment."""
    return list(filter(checker(), events.types(1000)))


def _words(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", " ", " " + re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower())
