"""Why a recovery left a delivery out, skipped it or paused its endpoint. The database and the API hold the codes."""

from konsole.base.language import N_, _
from konsole.services.deliveries import wordings
from konsole.services.deliveries.replay import OBSTACLES

_LABELS = {name: one.reason for name, one in OBSTACLES.items()} | {
    "doubtful": N_("Doubtful, and the filter does not ask for those"),
    "other_recovery": N_("Part of another recovery that has not ended"),
    "replayed": N_("Replayed by someone else in the meantime"),
    "over_quota": N_("Did not fit in the quota"),
    "not_kept": N_("No longer kept"),
    "cancelled": N_("The recovery was cancelled"),
    "undelivered": N_("Not delivered"),
}


def label(code: str) -> str:
    """A code that is not listed here is the cause of a failure, or a doubt."""
    return _(_LABELS[code]) if code in _LABELS else wordings.cause_label(code)
