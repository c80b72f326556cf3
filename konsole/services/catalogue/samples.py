"""Made-up `data` for a trigger or a test: a registered type's example, or a built-in one."""

import secrets
from typing import Any

import msgspec

from konsole.base.errors import Invalid
from konsole.base.language import _
from konsole.services.catalogue import event_types

_PAYMENT = {"amount": 15000, "currency": "XAF", "channel": "mobile_money", "customer": {"email": "buyer@shop.example"}}
_BUILT_IN: dict[str, dict[str, Any]] = {
    "payment.processing": _PAYMENT,
    "payment.succeeded": _PAYMENT | {"fee": 300},
    "payment.failed": _PAYMENT | {"failure_reason": "insufficient_funds"},
    "refund.succeeded": {"amount": 5000, "currency": "XAF", "reason": "requested_by_customer"},
    "payout.succeeded": {"amount": 240000, "currency": "XAF", "channel": "bank_transfer"},
}
TYPES = tuple(_BUILT_IN)
_MOST_LISTED = 30


def built_in(event_type: str, reference: str | None = None) -> dict[str, Any]:
    kind, status = event_type.split(".")
    return {"id": _made_up(f"{kind}_"), "reference": reference or _made_up(), "status": status, **_BUILT_IN[event_type]}


def data(event_type: str, reference: str | None = None) -> msgspec.Raw:
    """The example's own reference is never sent, because a real order might have it."""
    found = event_types.find(event_type)
    fields: dict[str, Any] = {}
    if found and found.example:
        fields |= msgspec.json.decode(found.example, type=dict[str, msgspec.Raw])
        # With the same id each time, a receiver would take the second sample for a repeat.
        if bytes(fields.get("id", b"")).startswith(b'"'):
            fields["id"] = _made_up()
    elif event_type in _BUILT_IN:
        fields = built_in(event_type)
    elif not found:
        choices = list(dict.fromkeys([*event_types.names(), *TYPES]))
        listed = ", ".join(choices[:_MOST_LISTED]) + ("…" if choices[_MOST_LISTED:] else "")
        problem = _("There is no sample of %(type)s. Choose from %(types)s.", type=event_type, types=listed)
        raise Invalid(problem, field="event")
    return msgspec.Raw(msgspec.json.encode(fields | {"reference": reference or _made_up()}))


def _made_up(prefix: str = "") -> str:
    return f"{prefix}sample_{secrets.token_hex(8)}"
