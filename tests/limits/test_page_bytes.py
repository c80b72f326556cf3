"""Pages that are cut short by their bytes."""

import pytest

from konsole.services import page_bytes
from tests.support.client import ok

# In thousands of bytes, newest first. A page holds 100 of those, or three rows.
SIZES = [1, 1, 1, 60, 60, 1, 1, 120, 1, 60, 1]
PAGES = [[0, 1, 2], [3], [4, 5, 6], [7], [8, 9, 10]]


@pytest.mark.parametrize("filters", [{}, {"type": "payment.*"}, {"q": "xxxx"}], ids=str)
def test_numbers_and_cursors_both_reach_every_event_once(konsole, monkeypatch, filters):
    monkeypatch.setattr(page_bytes, "MOST_BYTES", 100_000)
    monkeypatch.setattr(page_bytes, "_SIZES_AT_ONCE", 4)
    for size in reversed(SIZES):
        konsole.clock.advance(1)
        konsole.api.publish(data={"note": "x" * 1000 * size})
    ids = [row[0] for row in konsole.query("SELECT id FROM events ORDER BY id DESC")]

    def get(**paging):
        page = ok(konsole.api.get("/events", params={"per_page": 3, **filters, **paging}))
        return [ids.index(one["id"]) for one in page["items"]], page["meta"]

    cursor = ""
    for number, expected in enumerate(PAGES, 1):
        (numbered, meta), (followed, onward) = get(page=number), get(cursor=cursor)
        assert numbered == followed == expected
        assert meta["last_page"] == min(number + 1, len(PAGES))
        cursor = onward["next_cursor"]
    assert cursor is None
    assert get(page=len(PAGES) + 1)[0] == []
    assert get(newer_than=ids[7])[0] == [4, 5, 6]


def test_event_types_with_large_examples(konsole, monkeypatch):
    monkeypatch.setattr(page_bytes, "MOST_BYTES", 600)
    for name in "abc":
        ok(konsole.api.post("/event-types", json={"name": name, "example": {"note": "x" * 250}}))
    pages = [ok(konsole.api.get("/event-types", params={"page": number}))["items"] for number in (1, 2)]
    assert [[one["name"] for one in page] for page in pages] == [["a", "b"], ["c"]]


def test_endpoints_with_many_event_types(konsole, receiver, monkeypatch):
    monkeypatch.setattr(page_bytes, "MOST_BYTES", 600)
    made = {konsole.api.add_endpoint(receiver.url, events=["a" * 250])["id"] for _ in range(5)}
    pages = [ok(konsole.api.get("/webhooks", params={"page": number}))["items"] for number in (1, 2, 3)]
    assert [len(page) for page in pages] == [2, 2, 1]
    assert {one["id"] for page in pages for one in page} == made
