"""Each list as a CSV file, under the filters of its page."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response

from konsole.base.runtime import now
from konsole.base.times import moment
from konsole.http_requests import read_query
from konsole.services import exports
from konsole.services.accounts import accounts
from konsole.services.actors import Actor
from konsole.services.audit import trail
from konsole.services.deliveries import deliveries
from konsole.services.endpoints import endpoints
from konsole.services.events import events
from konsole.services.inbound import ledger
from konsole.services.limits import heavy
from konsole.web.security import actor, require_staff
from konsole.web.spreadsheets import csv_response

blueprint = Blueprint("exports", __name__, url_prefix="/export")

_LISTS: dict[str, tuple[type[Any], Callable[[Actor, Any], exports.Sheet]]] = {
    "deliveries": (deliveries.DeliveryFilter, exports.of_deliveries),
    "events": (events.EventFilter, exports.of_events),
    "inbound": (ledger.LedgerFilter, ledger.export),
    "endpoints": (endpoints.EndpointFilter, exports.of_endpoints),
    "accounts": (accounts.AccountFilter, exports.of_accounts),
    "audit": (trail.AuditFilter, exports.of_audit),
}
_FOR_CUSTOMERS = ("deliveries", "events", "endpoints", "audit")


@blueprint.get(f"/<any({', '.join(_LISTS)}):name>.csv")
@heavy.request
def download(name: str) -> Response:
    if name not in _FOR_CUSTOMERS:
        require_staff()
    kind, export = _LISTS[name]
    return csv_response(f"{name}-{moment(now()):%Y-%m-%d-%H%M}.csv", *export(actor(), read_query(kind)))
