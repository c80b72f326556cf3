"""What the catalogue asks of publishing: to refuse an event, to note it for a later check, or to warn of its name."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, partial
from typing import NamedTuple, Protocol, TypeVar

import msgspec
import sqlalchemy as sa
from flask import Flask

from konsole.base.errors import Invalid
from konsole.base.language import _
from konsole.base.runtime import runtime
from konsole.contracts.config_cache import Config
from konsole.models.base import db
from konsole.models.catalogue import EventType
from konsole.services.catalogue import event_types, spelling, validator, warnings
from konsole.services.catalogue.validator import UNCHECKED, Problem

T = TypeVar("T")
_CACHE_KEY = "catalogue"
# Events that are still unchecked after this long are accepted, and left to the job.
_MOST_SECONDS = 5


class Checked(NamedTuple):
    schema: str
    problem: Problem | None


class Candidate(Protocol):
    """An event that is not stored yet."""

    checked: Checked | None

    @property
    def type(self) -> str: ...
    @property
    def data(self) -> msgspec.Raw: ...


class Rules:
    """The catalogue as publishing needs it."""

    def __init__(self) -> None:
        self.with_schema = frozenset(event_types.names(EventType.schema.is_not(None)))
        refusing = sa.select(EventType.name, EventType.schema).where(EventType.refuse_mismatches)
        self.refusing = {name: schema for name, schema in db.session.execute(refusing) if schema}
        self._names = event_types.names()
        self._meant = lru_cache(maxsize=2048)(partial(spelling.misspelt, known=self._names))

    def warnings_for(self, events: Iterable[Candidate]) -> list[warnings.CatalogueWarning]:
        """One for each type that looks like a misspelling of a registered one."""
        if not self._names:
            return []
        names = dict.fromkeys(event.type for event in events)
        return [warnings.misspelling(name, meant) for name in names if (meant := self._meant(name))]

    def check(self, events: Iterable[Candidate]) -> None:
        """Check the events that a mismatch would refuse, unless they have been checked against the same schema."""
        deadline = time.monotonic() + _MOST_SECONDS
        for event in events if self.refusing else ():
            if (schema := self.refusing.get(event.type)) and not (event.checked and event.checked.schema == schema):
                problem: Problem | None = UNCHECKED
                if time.monotonic() < deadline:
                    problem = validator.for_publishers.check_event(schema, bytes(event.data).decode())
                event.checked = Checked(schema, problem)

    def refuse_mismatch(self, event: Candidate, within: str) -> None:
        """An event that could not be checked is accepted, because no event may be lost to a slow schema."""
        problem = event.checked.problem if event.checked and event.type in self.refusing else None
        if problem and problem != UNCHECKED:
            path = f"{within}data{problem.path}"
            message = _(
                "%(field)s does not match the schema of %(type)s: %(reason)s.",
                field=path,
                type=event.type,
                reason=problem.reason,
            )
            raise Invalid(message, field=path, code="schema_mismatch")

    def needs_later_check(self, event: Candidate) -> bool:
        passed = event.type in self.refusing and event.checked and not event.checked.problem
        return event.type in self.with_schema and not passed


def rules(config: Config) -> Rules:
    """They are cached with the configuration, so publishing makes no query for them."""
    return config.remember(_CACHE_KEY, Rules)


def last_rules() -> Rules | None:
    """The rules as the latest transaction saw them. They may be out of date."""
    found: Rules | None = runtime().config.recall(_CACHE_KEY)
    return found


class CheckingThread:
    """Checks events before they are submitted, so that neither the event loop nor a transaction waits for that."""

    def __init__(self, app: Flask) -> None:
        self._app, self._thread = app, ThreadPoolExecutor(1, thread_name_prefix="schema-checks")

    def check_then(self, known: Rules, events: Iterable[Candidate], submit: Callable[[], Future[T]]) -> Future[T]:
        result = Future[T]()
        result.set_running_or_notify_cancel()

        def pass_on(done: Future[T]) -> None:
            if error := done.exception():
                result.set_exception(error)
            else:
                result.set_result(done.result())

        def run() -> None:
            try:
                known.check(events)
                with self._app.app_context():
                    submit().add_done_callback(pass_on)
            except Exception as error:
                result.set_exception(error)

        self._thread.submit(run)
        return result
