"""Finding the row of `recognisers.toml` that fits an answer. That file says what a row's conditions mean."""

import re
from functools import cache, cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec

from konsole.sending.answers import Answer, Page, Payload

# A phrase may be repeated from the payload several times before the endpoint says it itself.
_MOST_PHRASES = 5
_CLOUDFLARE_STATUSES = (*range(520, 528), 530)


class Row(msgspec.Struct, forbid_unknown_fields=True, dict=True):
    name: str
    cause: str | None = None
    provider: str | None = None
    status: tuple[str, ...] = ("3xx", "4xx", "5xx")
    header: dict[str, str] = {}
    heading: list[str] = []
    text: list[str] = []
    source: list[str] = []
    unless: list[str] = []
    json: bool = False

    @cached_property
    def conditions(self) -> list[tuple[str, list[re.Pattern[str]]]]:
        """Each reading of a `Page` that the row looks at, with its patterns."""
        given = (("source", self.source, re.NOFLAG), ("heading", self.heading, re.M), ("text", self.text, re.NOFLAG))
        return [(reading, [re.compile(one, flags) for one in some]) for reading, some, flags in given if some]


class Recognised(NamedTuple):
    row: Row
    # For each of the row's conditions, what it matched.
    phrases: list[list[str]]
    page: Page


ROWS = msgspec.toml.decode(Path(__file__).with_name("recognisers.toml").read_bytes(), type=dict[str, list[Row]])["row"]


def recognise(answer: Answer, payload: bytes) -> Recognised | None:
    """`payload` is the body of the webhook that was answered."""
    headers, sent = {name.lower(): value for name, value in answer.headers}, None
    for found in _by_body(answer.status_code, answer.body, headers.get("content-type", "")):
        for name, pattern in found.row.header.items():
            if name not in headers or not re.search(pattern, headers[name].lower()):
                break
        else:
            if not (found.phrases and _is_echo(found, sent := sent or Payload(payload))):
                return found
    return None


def provider_of(answer: Answer) -> str | None:
    """The hosting provider or CDN that made this error itself."""
    if answer.status_code in _CLOUDFLARE_STATUSES:
        return "Cloudflare"
    found = recognise(answer, b"")
    return found.row.provider if found else None


# An endpoint mostly gives one answer again and again, so a body is read once.
@lru_cache(maxsize=128)
def _by_body(status_code: int, body: bytes, content_type: str) -> list[Recognised]:
    """The rows that fit, as far as can be told without the headers and the payload."""
    page, fitting = Page(body, content_type), []
    for row in _rows_for(status_code, status_code < 300 and page.is_json):
        phrases = []
        for reading, patterns in row.conditions:
            text = getattr(page, reading)
            if not (matching := [pattern for pattern in patterns if pattern.search(text)]):
                break
            phrases.append([found[0] for one in matching for found in islice(one.finditer(text), _MOST_PHRASES)])
        else:
            if not any(re.search(pattern, page.source) for pattern in row.unless):
                fitting.append(Recognised(row, phrases if row.cause else [], page))
    return fitting


@cache
def _rows_for(status_code: int, json_success: bool) -> list[Row]:
    rows = [row for row in ROWS if {str(status_code), f"{status_code // 100}xx"} & set(row.status)]
    return [row for row in rows if row.json or not row.conditions] if json_success else rows


def _is_echo(found: Recognised, payload: Payload) -> bool:
    """Whether the endpoint only repeats the payload, in which a payer can type anything."""
    if found.row.cause == "web_page" and payload.is_shown_in(found.page):
        return True
    # Taken for a block, an echo would have the payment sent again and again. So the test is wider there.
    repeats = payload.has_words if found.row.cause == "firewall" else payload.has_phrase
    return any(all(map(repeats, phrases)) for phrases in found.phrases)
