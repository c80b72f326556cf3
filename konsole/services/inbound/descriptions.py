"""What a request says about its event: the provider's id, the type and the references."""

import re
from typing import NamedTuple
from urllib.parse import quote

from konsole.services.events import references
from konsole.services.inbound import bodies, headers, payloads
from konsole.services.inbound.payloads import Payload
from konsole.services.inbound.schemes import Headers, Scheme

# Anyone can send a request that fails verification, so Konsole reads less of such a request.
LARGEST_UNVERIFIED = 256 * 1024
LARGEST_UNVERIFIED_METADATA = 4 * 1024
_NOT_IN_A_TYPE = re.compile("[^A-Za-z0-9._:/-]")


class Description(NamedTuple):
    # `provider_id` and `type` are None if the request has no usable value.
    provider_id: str | None
    type: str | None
    livemode: bool
    # `{key: field}`, with the provider's id among them.
    references: dict[str, str]


def of_verified(scheme: Scheme, given: Headers, body: bytes) -> Description:
    payload = payloads.read(bodies.inflated(body, given)) if scheme.references else Payload()
    return _describe(scheme, given, payload, payloads.LARGEST_METADATA)


def of_unverified(scheme: Scheme, given: Headers, body: bytes) -> Description:
    """What a rejected request claims to be. The work is bounded, whatever the body holds."""
    start = bodies.inflated(body[:LARGEST_UNVERIFIED], given, LARGEST_UNVERIFIED)
    payload = payloads.glance(start) if scheme.references else Payload()
    claimed = _describe(scheme, given, payload, LARGEST_UNVERIFIED_METADATA)
    for mark in references.MARKS:
        claimed.references.pop(mark, None)
    return claimed


def _describe(scheme: Scheme, given: Headers, payload: Payload, largest_metadata: int) -> Description:
    found = scheme.references(payload, largest_metadata) if scheme.references else {}
    if provider_id := _provider_id(scheme, given, payload):
        # A handler logs the id as its header spells it, so that spelling must find the event too.
        found[references.key(headers.sendable(provider_id))] = references.SENT_PROVIDER_ID
        found[references.key(provider_id)] = references.PROVIDER_ID
    kind = _NOT_IN_A_TYPE.sub("_", _type(scheme, given, payload)[:255])
    return Description(provider_id, kind or None, bytes(payload.livemode) != b"false", found)


def _provider_id(scheme: Scheme, given: Headers, payload: Payload) -> str | None:
    found = scheme.header(given, scheme.id_header).strip() if scheme.id_header else payloads.text(payload.id)
    # Half a surrogate pair is read as U+FFFD, so two different ids could look the same.
    if not found or found.isspace() or "\ufffd" in found:
        return None
    if not scheme.event_per_status:
        return found
    status = payloads.text(payload.status)
    # The status is percent-encoded, so that no other id and status give the same string.
    return f"{found}:{quote(status, safe='')}" if status else None


def _type(scheme: Scheme, given: Headers, payload: Payload) -> str:
    if scheme.type_header:
        return scheme.header(given, scheme.type_header)
    if scheme.event_per_status:
        status = payloads.text(payload.status)
        return status and f"payment.{status}"
    return payloads.text(payload.type) or payloads.text(payload.event) or payloads.text(payload.event_type)
