"""The types of event that Konsole itself publishes, and the `data` of each. No merchant gets them."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from konsole.contracts.bodies import Timestamp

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


KINDS = (EndpointFailing, EndpointRecovered, EndpointDisabled, DeliveriesExhausted, QuotaExhausted)
NAMES = [kind.type for kind in KINDS]
