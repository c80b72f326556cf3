"""Tables, with their constraints and indexes. Times are seconds since the Unix epoch."""

# Every module is imported here so that `Base.metadata` always has every table.
from konsole.models import (
    access,
    accounts,
    alerts,
    catalogue,
    deliveries,
    endpoints,
    events,
    inbound,
    instance,
    notes,
    portal,
    recoveries,
    retention,
    search_fields,
    statistics,
)

__all__ = [
    "access",
    "accounts",
    "alerts",
    "catalogue",
    "deliveries",
    "endpoints",
    "events",
    "inbound",
    "instance",
    "notes",
    "portal",
    "recoveries",
    "retention",
    "search_fields",
    "statistics",
]
