"""Telling an outage from the failures that a large platform always has.

Failures are counted by account, so that one account's many endpoints prove nothing. They are weighed against the
accounts whose endpoints have worked in the same time.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from konsole.base.runtime import now
from konsole.base.times import DAY, MINUTE
from konsole.models.alerts import Incident, Outage
from konsole.models.base import db
from konsole.models.endpoints import Endpoint, EndpointState
from konsole.models.statistics import StatusCount
from konsole.sending import recognising
from konsole.sending.answers import Answer
from konsole.sending.causes import DOUBTS
from konsole.services.deliveries import examples
from konsole.services.deliveries.explanations import host_of
from konsole.services.endpoints import outages

# An outage has at least this many accounts, whose endpoints began to fail within `TOGETHER`.
ACCOUNTS, TOGETHER = 10, 10 * MINUTE
# A failure that no other account's follows within this time was there before the outage.
_FOLLOWED_WITHIN = 30
# How many accounts may work for each one that fails. Konsole cannot tell which of the working accounts use a hosting
# provider, so a provider's errors are weighed against them all.
_WORKING, _WORKING_BESIDE_PROVIDER = 1, 19
# An outage on our side is over when this many accounts work for each of its endpoints that still fails.
_WORKING_AT_END = 3
# The share of the failing accounts that must have a host or a provider in common for the outage to be named after it.
_MOST = 0.8


@dataclass
class Failure:
    """An endpoint that is failing, and that neither an outage nor an incident of its own explains yet."""

    endpoint_id: str
    account_id: str
    url: str
    livemode: bool
    cause: str
    since: float

    @cached_property
    def host(self) -> str:
        """With its port, because two ports of one address are usually two servers."""
        return host_of(self.url).lower()

    @cached_property
    def domain(self) -> str:
        """`*.example.com` for `shop.example.com`. A short second level, as in `co.uk`, belongs to no one company."""
        labels = self.host.split(".")
        return ".".join(["*", *labels[1:]]) if len(labels) > 2 and len(labels[-2]) > 4 else self.host

    @cached_property
    def provider(self) -> str | None:
        if self.cause in outages.NO_ANSWER:
            return None
        attempt = examples.recent(db.session.get_one(Endpoint, self.endpoint_id), self.cause)
        if not attempt or not attempt.status_code:
            return None
        return recognising.provider_of(Answer(attempt.status_code, attempt.response_headers, attempt.response_body))


def unexplained(endpoint_id: str | None = None) -> list[Failure]:
    """The oldest come first."""
    has_incident = sa.exists().where(
        Incident.subject == Endpoint.id, Incident.resolved_at.is_(None), Incident.outage_id.is_(None)
    )
    about = (Endpoint.id, Endpoint.account_id, Endpoint.url, Endpoint.livemode)
    query = (
        sa.select(*about, EndpointState.last_cause, EndpointState.failing_since)
        .join(EndpointState)
        .where(
            Endpoint.id == endpoint_id if endpoint_id else Endpoint.id.in_(sa.select(StatusCount.endpoint_id)),
            Endpoint.active,
            EndpointState.failing_since > now() - DAY,
            EndpointState.last_cause.not_in(DOUBTS),
            ~has_incident,
            outages.PRESENT_OUTAGE.is_(None),
        )
    )
    rows: Sequence[Sequence[Any]] = db.session.execute(query.order_by(EndpointState.failing_since)).all()
    return [Failure(*row) for row in rows]


def new_outage(failures: Sequence[Failure]) -> Outage | None:
    """An outage that these failures show. It is not stored. Test-mode endpoints often fail, so they prove nothing."""
    kinds = list(_large_groups([one for one in failures if one.livemode], lambda one: outages.kind_of(one.cause)))
    successes = _successes(max(map(_accounts, kinds)) * _WORKING_BESIDE_PROVIDER + 1) if kinds else []
    for alike in kinds:
        # Finding a provider reads an attempt of each endpoint, so it waits until there are enough failures.
        suspects = _together(alike, successes, _WORKING_BESIDE_PROVIDER)
        wide = _together(alike, successes, _WORKING)
        needed = _MOST * _accounts(wide)
        for group in _large_groups(suspects, lambda one: one.provider):
            if _accounts(group) >= needed and (found := _together(group, successes, _WORKING_BESIDE_PROVIDER)):
                return _outage(found, provider=found[0].provider)
        for group in _large_groups(alike, lambda one: one.domain):
            host = group[0].host if len({one.host for one in group}) == 1 else group[0].domain
            on_host = _successes(_accounts(group) * _WORKING + 1, host)
            if _accounts(group) >= needed and (found := _together(group, on_host, _WORKING)):
                return _outage(found, host=host)
        if wide:
            return _outage(wide)
    return None


def belonging_to(outage: Outage, failures: Sequence[Failure]) -> list[Failure]:
    return [
        one
        for one in failures
        if one.since >= outage.started_at
        and outages.kind_of(one.cause) == outages.kind_of(outage.cause)
        and outage.host in (None, one.host, one.domain)
        and (not outage.provider or outage.provider == one.provider)
    ]


def is_spreading(outage: Outage) -> bool:
    """Whether a new failure is likely to be part of it. An outage stays open until its own endpoints are tried."""
    if outage.ended_at:
        return False
    if outage.failed_until > now() - TOGETHER:
        return True
    successes = _successes(ACCOUNTS, outage.host)
    return len(successes) < ACCOUNTS or successes[0] < outage.failed_until


def is_no_longer_ours(outage: Outage, failing: int) -> bool:
    """Whether so many accounts work that the endpoints which still fail must have reasons of their own."""
    if not outage.ours:
        return False
    needed = failing * _WORKING_AT_END
    return sum(at > outage.started_at for at in _successes(needed)) >= needed


def _together(failures: Sequence[Failure], successes: Sequence[float], working_for_each: int) -> Sequence[Failure]:
    """The failures since the moment at which an outage most likely began. None of them, if there is no such moment."""
    starts = sorted({one.account_id: one.since for one in reversed(failures)}.values())
    best = None
    for place, start in enumerate(starts[: max(len(starts) - ACCOUNTS + 1, 0)]):
        if starts[place + 1] - start <= _FOLLOWED_WITHIN and starts[place + ACCOUNTS - 1] - start <= TOGETHER:
            working = len(successes) - bisect_left(successes, start)
            margin = (len(starts) - place) * working_for_each - working
            if margin >= 0 and (best is None or margin > best[0]):
                best = margin, start
    return [one for one in failures if one.since >= best[1]] if best else []


def _successes(limit: int, host: str | None = None) -> list[float]:
    """When each of the accounts that worked most recently did so, in order of time."""
    last = sa.func.max(EndpointState.last_success_at)
    query = sa.select(last).join(Endpoint).where(EndpointState.working).group_by(Endpoint.account_id)
    if host:
        url, name = sa.func.lower(Endpoint.url).concat("/"), host.replace("*", "") if "*" in host else f"//{host}"
        query = query.where(url.contains(f"{name}/", autoescape=True))
    return sorted(one for one in db.session.scalars(query.order_by(last.desc()).limit(limit)) if one)


def _large_groups(failures: Sequence[Failure], key: Callable[[Failure], str | None]) -> Iterator[list[Failure]]:
    groups = defaultdict(list)
    for one in failures:
        groups[key(one)].append(one)
    return (group for name, group in groups.items() if name and _accounts(group) >= ACCOUNTS)


def _accounts(failures: Sequence[Failure]) -> int:
    return len({one.account_id for one in failures})


def _outage(failures: Sequence[Failure], **shared: str | None) -> Outage:
    cause = Counter(one.cause for one in failures).most_common(1)[0][0]
    return Outage(cause=cause, started_at=failures[0].since, failed_until=failures[-1].since, **shared)
