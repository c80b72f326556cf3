"""What is accepted, but probably wrong: an unknown or misspelt type, and an event that does not match its schema."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal

import sqlalchemy as sa
from msgspec import Struct

from konsole.base.language import _
from konsole.models.accounts import PLATFORM_ACCOUNT
from konsole.models.base import db
from konsole.models.catalogue import SchemaCheck
from konsole.models.endpoints import Endpoint
from konsole.models.events import Event
from konsole.services.actors import Actor
from konsole.services.catalogue import event_types, platform_types, published, samples, spelling
from konsole.services.catalogue.validator import UNCHECKED, Problem
from konsole.storage.expressions import among

# An endpoint may have 500 subscriptions, and the search for each one's nearest name goes through every known type.
_MOST_SUGGESTIONS = 20


class CatalogueWarning(Struct, kw_only=True):
    code: Literal["unknown_type", "misspelt_type", "schema_mismatch", "schema_unchecked"]
    # The subscription, the type or the path that it is about.
    subject: str
    message: str
    nearest: str | None = None
    reason: str | None = None


class KnownTypes:
    """The types that an actor may know of, for one request. Each part is read when it is first needed."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor

    def check(self, endpoint: Endpoint) -> list[CatalogueWarning]:
        """A warning for each of its subscriptions that matches no known type."""
        patterns = [one for one in endpoint.events if one != "*"]
        if endpoint.account_id == PLATFORM_ACCOUNT:
            choices = list(_patterns_for(platform_types.NAMES))
            unknown = [one for one in patterns if one not in choices]
        else:
            unknown = [one for one in patterns if one not in self._offered and one not in self._published]
            # A registered name comes first, so that it wins a tie with a misspelling that was published.
            choices = [*self._offered, *self._published] if unknown else []
        return [
            _unknown(one, _meant(one, choices) if place < _MOST_SUGGESTIONS else None)
            for place, one in enumerate(unknown)
        ]

    @cached_property
    def _offered(self) -> dict[str, None]:
        return _patterns_for(event_types.names() or samples.TYPES)

    @cached_property
    def _published(self) -> dict[str, None]:
        return _patterns_for(published.unregistered(self._actor))


def _patterns_for(names: Sequence[str]) -> dict[str, None]:
    """Every subscription that matches one of the names: each name, and the families that it is in."""
    families = (f"{name[:at]}.*" for name in names for at, letter in enumerate(name) if letter == ".")
    return dict.fromkeys([*names, *families])


def _meant(pattern: str, choices: Sequence[str]) -> str | None:
    """Families have short names that look alike, but payment.* is no answer to someone who wants payout.*."""
    return spelling.misspelt(pattern, choices) if pattern.endswith(".*") else spelling.nearest(pattern, choices)


def _unknown(pattern: str, nearest: str | None) -> CatalogueWarning:
    if nearest:
        message = _("%(type)s matches no known event type. The nearest is %(nearest)s.", type=pattern, nearest=nearest)
    else:
        message = _("%(type)s matches no known event type.", type=pattern)
    return CatalogueWarning(code="unknown_type", subject=pattern, message=message, nearest=nearest)


def misspelling(name: str, meant: str) -> CatalogueWarning:
    message = _("%(type)s is not registered, and looks like a misspelling of %(nearest)s.", type=name, nearest=meant)
    return CatalogueWarning(code="misspelt_type", subject=name, message=message, nearest=meant)


def of_types(names: Iterable[str]) -> dict[str, CatalogueWarning]:
    """A warning for each of the published types that looks like a misspelling of a registered one."""
    registered = event_types.names()
    meant = {name: spelling.misspelt(name, registered) for name in set(names)}
    return {name: misspelling(name, other) for name, other in meant.items() if other}


def of_events(events: Sequence[Event]) -> dict[str, list[CatalogueWarning]]:
    misspelt = of_types(event.type for event in events)
    found = {one.id: [misspelt[one.type]] if one.type in misspelt and not one.source_id else [] for one in events}
    checks = sa.select(SchemaCheck.event_id, SchemaCheck.problem).where(among(SchemaCheck.event_id, found))
    for event_id, problem in db.session.execute(checks):
        if problem:
            found[event_id].append(_of_problem(Problem(*problem)))
    return found


def _of_problem(problem: Problem) -> CatalogueWarning:
    path = f"data{problem.path}"
    if problem == UNCHECKED:
        message = _("This event could not be checked against the schema of its type.")
        return CatalogueWarning(code="schema_unchecked", subject=path, message=message)
    message = _("%(path)s did not match the schema of this event's type.", path=path)
    return CatalogueWarning(code="schema_mismatch", subject=path, message=message, reason=problem.reason)
