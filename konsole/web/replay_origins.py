"""Where a replay's deliveries were chosen, so that its dialog can offer the next ones from the same place.

An origin is a page's name and its filter, such as `deliveries?status=held`. Each dialog hands it on to the next. The
page `nowhere` has nothing to offer.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode

from konsole.base.errors import Refusal
from konsole.base.validation import convert
from konsole.services.deliveries import deliveries, replay
from konsole.services.inbound import ledger
from konsole.services.recoveries import matching
from konsole.web.security import actor


@dataclass
class Origin:
    page: str
    filter: dict[str, str]
    # Whether a full selection has been made from it. Only that has a sequel, even if a dialog then narrows it.
    full: bool = False
    # The first replay of the series. What has been replayed since is not offered again, even if it has failed again.
    first_replay: str = ""

    @classmethod
    def read(cls, text: str) -> "Origin":
        page, _, query = text.partition("?")
        values = dict(parse_qsl(query))
        full, first_replay = bool(values.pop("full", "")), values.pop("first_replay", "")
        return cls(page, values, full, first_replay if first_replay.isidentifier() else "")

    def __str__(self) -> str:
        values = self.filter | {"full": "1" if self.full else "", "first_replay": self.first_replay}
        return f"{self.page}?{urlencode({name: value for name, value in values.items() if value})}"


def write(page: str, /, **values: str | None) -> str:
    return str(Origin(page, {name: value or "" for name, value in values.items()}))


def of_selection(text: str | None, delivery_ids: Sequence[str]) -> Origin | None:
    origin = Origin.read(text or "")
    if origin.full:
        return origin
    return replace(origin if text else _alike(delivery_ids), full=True) if len(delivery_ids) == replay.MOST else None


def after_replay(text: str | None, replay_id: str) -> Origin | None:
    origin = Origin.read(text or "")
    return replace(origin, first_replay=origin.first_replay or replay_id) if text else None


def next_ids(origin: Origin) -> Sequence[str]:
    try:
        if origin.page == "deliveries":
            wanted = convert(origin.filter, deliveries.DeliveryFilter, strict=False)
            return deliveries.oldest_replayable(actor(), wanted, replay.MOST, origin.first_replay)[0]
        if origin.page == "inbound":
            inbound = convert(origin.filter, ledger.LedgerFilter, strict=False)
            return ledger.oldest_replayable(actor(), inbound, replay.MOST, origin.first_replay)[0]
    except Refusal:
        # A search for text has no complete list to go on with.
        pass
    return []


def recovery_filter(origin: Origin | None) -> dict[str, object]:
    """The filter of a recovery of all that the origin has. It is empty if the actor cannot prepare one."""
    if not origin or origin.page != "deliveries" or actor().customer:
        return {}
    try:
        wanted = convert(origin.filter, deliveries.DeliveryFilter, strict=False)
        matching.check(actor(), wanted)
        return matching.stored(wanted)
    except Refusal:
        return {}


def _alike(delivery_ids: Sequence[str]) -> Origin:
    """For a page that is no list: the deliveries that have what these all have in common."""
    chosen = replay.candidates(actor(), delivery_ids)
    seen = {
        "account": {one.account_id for one in chosen},
        "endpoint": {one.endpoint_id for one in chosen},
        "status": {one.shown_status for one in chosen},
    }
    return Origin("deliveries", {name: values.pop() for name, values in seen.items() if len(values) == 1})
