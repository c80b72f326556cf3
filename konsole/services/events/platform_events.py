"""The events that Konsole itself publishes for the platform's own code.

They belong to the platform's own account, so they use the ordinary queue and cannot reach a merchant's endpoint.
"""

from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta, Struct

from konsole.base.runtime import now, runtime
from konsole.base.times import iso
from konsole.contracts import config_cache
from konsole.contracts.bodies import Timestamp
from konsole.models.accounts import PLATFORM_ACCOUNT
from konsole.services.accounts.quota import Quota
from konsole.services.actors import SYSTEM
from konsole.services.events import publish
from konsole.services.events.event_writer import EventWriter
from konsole.storage.transactions import transaction

IncidentId = Annotated[str, Meta(description="The incident's id.")]


class PlatformEvent(Struct, kw_only=True):
    type: ClassVar[str]
    account: Annotated[str, Meta(description="The id of the account that it is about.")]


class EndpointEvent(PlatformEvent, kw_only=True):
    endpoint: Annotated[str, Meta(description="The endpoint's id.")]
    url: Annotated[str, Meta(description="The endpoint's URL, without its credentials or its query.")]


class EndpointTrouble(EndpointEvent, kw_only=True):
    cause: Annotated[str | None, Meta(description="Why attempts fail, such as `timeout` or `not_found`.")]
    summary: Annotated[str, Meta(description="What happened, in English.")]
    fix: Annotated[str, Meta(description="What the merchant should do, in English.")]
    since: Annotated[Timestamp, Meta(description="When the failures began.")]


class EndpointFailing(EndpointTrouble, kw_only=True):
    """An account's endpoint is failing."""

    type = "endpoint.failing"
    incident: IncidentId


class EndpointRecovered(EndpointEvent, kw_only=True):
    """An endpoint works again, after it failed or its deliveries ran out of attempts."""

    type = "endpoint.recovered"
    incident: IncidentId
    undelivered: Annotated[int, Meta(description="How many of its deliveries need a replay.")]


class EndpointDisabled(EndpointTrouble, kw_only=True):
    """An endpoint was switched off, because it had failed for its profile's `disable_after`."""

    type = "endpoint.disabled"


class DeliveriesExhausted(EndpointTrouble, kw_only=True):
    """An endpoint's deliveries have begun to run out of attempts."""

    type = "deliveries.exhausted"
    incident: IncidentId
    count: Annotated[int, Meta(description="How many have run out so far in this incident.")]


class QuotaExhausted(PlatformEvent, kw_only=True):
    """An account has used the last replay of its quota."""

    type = "quota.exhausted"
    limit: Annotated[int, Meta(description="Its replays for this month, grants included.")]
    resets_at: Annotated[Timestamp, Meta(description="When the quota starts again.")]

    @classmethod
    def of(cls, spent: Quota) -> "QuotaExhausted":
        return cls(account=spent.account_id, limit=spent.used, resets_at=iso(spent.resets_at, "seconds"))


KINDS = (EndpointFailing, EndpointRecovered, EndpointDisabled, DeliveriesExhausted, QuotaExhausted)


def emit(event: PlatformEvent) -> None:
    """Call it in the transaction that decides the event. Nothing is stored unless a webhook wants it."""
    if event.account == PLATFORM_ACCOUNT:
        return
    with transaction() as connection:
        platform = config_cache.current(connection).accounts([PLATFORM_ACCOUNT]).get(PLATFORM_ACCOUNT)
        if platform and platform.route(event.type, True):
            data, writer = msgspec.Raw(msgspec.json.encode(event)), EventWriter(now())
            draft = publish.draft(SYSTEM, publish.NewEvent(event=event.type, data=data, account=PLATFORM_ACCOUNT))
            publish.add(writer, platform, draft, runtime().settings.api_version)
            writer.write(connection)
