"""Search fields: payload fields that find events, and give no verdict."""

import gzip
import json
import threading

import pytest
import sqlalchemy as sa

from konsole.models.base import db
from konsole.services.actors import CLI
from konsole.services.events import events, field_values, spellings
from konsole.services.events.references import DETAILS_LEFT_OUT
from konsole.services.settings import field_indexing, retention, search_fields
from tests.inbound.providers import Provider
from tests.support.client import ok
from tests.support.instance import Instance
from tests.support.reading import judge, reply, verdicts, words

HTMX = {"HX-Request": "true"}
PAGE, PATH, PHONE = "/settings/search-fields", "data.customer.phone", "+237699123456"
MISSING = "may miss older events"


def name(konsole, path=PATH):
    return konsole.call(search_fields.add, CLI, search_fields.NewField(path=path)).id


def buy(konsole, reference="A-1042", phone=PHONE, **options):
    return konsole.api.publish(data={"reference": reference, "customer": {"phone": phone}}, **options)["id"]


def found(konsole, text=PHONE, **filters):
    return [one["id"] for one in konsole.api.everything("/events", q=text, match="exact", **filters)]


def test_the_page_leads_with_the_events_and_shows_their_deliveries(konsole, receiver):
    name(konsole)
    konsole.api.add_endpoint(receiver.url)
    buy(konsole)
    konsole.deliver()
    page = words(konsole.console().get("/search", params={"q": PHONE}))
    assert page.startswith(f"{PHONE} Events found by a search field")
    assert "A-1042 1 succeeded" in page


@pytest.mark.parametrize(
    ("stored", "typed", "matches"),
    [
        *((PHONE, typed, True) for typed in ("+237 6 99 12 34 56", "00237699123456", "237699123456", "699.12.34.56")),
        (PHONE, "\u202a(+237)\xa0699-123-456\u202c", True),
        ("699 12 34 56", PHONE, True),
        ("237699123456", "699123456", True),
        ("+33 (0)6 12 34 56 78", "06.12.34.56.78", True),
        ("0612345678", "+33612345678", True),
        ("+2250712345678", "07 12 34 56 78", True),
        ("(415) 555-2671", "+1 415 555 2671", True),
        ("Awa@Mail.example", " awa@mail.EXAMPLE", True),
        (PHONE, "+221699123456", False),
        (PHONE, "99123456", False),
        ("12345.67", "1234567", False),
        ("007", "7", False),
        ("AB-1234567", "1234567", False),
    ],
)
def test_spellings_of_a_value(stored, typed, matches):
    assert bool(spellings.stored(stored) & spellings.sought(typed)) == matches


@pytest.mark.parametrize(
    ("payload", "values"),
    [
        (b' {"items": [{"sku": "A"}, {"sku": ["b", 1.10]}, {"sku": {"no": 1}}, 7, {}]}', {"a", "b", "1.10"}),
        (b'[{"items": {"sku": "a"}}]', {"a"}),
        (b'{"items": {"sku": [null, true, " "]}}', set()),
        (json.dumps({"items": [{"sku": n} for n in range(500)]}).encode(), {*map(str, range(64)), DETAILS_LEFT_OUT}),
        *((body, set()) for body in (b"", b" ", b"a=b", b'{"items": NaN}', b'{"items": {"sku": "\xff"}}', b"[" * 5000)),
    ],
    ids=lambda value: str(value)[:30] if isinstance(value, bytes) else len(value),
)
def test_the_values_that_a_path_reads(payload, values):
    assert {row.value for row in field_values.Reader({"fld": "items.sku"}).rows("evt", "acme", payload)} == values


def test_a_field_finds_events_and_gives_no_verdict(konsole, receiver):
    konsole.api.add_endpoint(receiver.url)
    name(konsole)
    first, second, _ = buy(konsole), buy(konsole, "A-1043", "699123456"), buy(konsole, "A-1044", "+237677000000")
    konsole.deliver()
    assert found(konsole, "+237 699 12 34 56") == [second, first]
    assert [one["event_id"] for one in konsole.api.deliveries(q="699 12 34 56")] == [second, first]
    page = konsole.console("viewer").get("/search", params={"q": "699 12 34 56"})
    assert (verdicts(page), reply(page)) == ([], None)
    assert all(text in words(page) for text in ("A-1042", "A-1043", PATH, "gives no verdict"))
    assert "A-1044" not in page.text
    assert "do not count" not in page.text
    assert [one["verdict"] for one in judge(konsole.api, PHONE, "699123456")] == ["unknown", "unknown"]


def test_a_value_that_is_also_a_reference_keeps_its_verdict(konsole, receiver):
    konsole.api.add_endpoint(receiver.url, events=["payment.succeeded"])
    name(konsole)
    order = buy(konsole, "699123456", "")
    konsole.deliver()
    before = judge(konsole.api, "699123456")
    waiting = buy(konsole)
    assert judge(konsole.api, "699123456") == before
    page = konsole.console().get("/search?q=699123456")
    assert verdicts(page) == ["delivered"]
    assert "A-1042" in words(page)
    assert found(konsole, "699123456") == [waiting, order]


def test_a_customer_finds_only_its_own_events(konsole):
    konsole.api.add_account("other")
    name(konsole)
    own, _ = buy(konsole), buy(konsole, "THEIRS-1", account="other")
    assert [one["id"] for one in konsole.account_api().everything("/events", q=PHONE)] == [own]
    customer = konsole.console("admin", "acme")
    assert "A-1042" in words(customer.get("/search", params={"q": PHONE}))
    for account in ("", "other"):
        assert "THEIRS" not in customer.get("/search", params={"q": PHONE, "account": account}).text
    assert customer.get(PAGE).status_code == 403


def test_a_value_that_very_many_events_have(konsole, monkeypatch):
    monkeypatch.setattr(events, "_MOST_LOOKED_UP", 2)
    name(konsole)
    bought = [buy(konsole, f"A-{number}") for number in range(4)]
    buy(konsole, "B-1", "677000000")
    assert found(konsole) == bought[::-1]
    page = words(konsole.console().get("/search", params={"q": PHONE}))
    assert ("A-0" in page, "A-3" in page, "B-1" in page) == (True, True, False)


def test_inbound_events_are_indexed_even_when_compressed(konsole, receiver):
    provider = Provider(konsole, receiver.url, "github")

    def send(provider_id):
        plain, _ = provider.request(provider_id, payer={"phone": PHONE})
        body, headers = provider.request(provider_id, body=gzip.compress(plain))
        ok(provider.post(body, headers | {"Content-Encoding": "gzip"}))

    send("past")
    name(konsole, "payer.phone")
    send("new")
    assert len(found(konsole)) == 1
    konsole.call(field_indexing.run)
    assert len(found(konsole)) == 2


def test_past_events_are_indexed_in_steps_that_survive_a_restart(konsole, settings, monkeypatch):
    monkeypatch.setattr(field_indexing, "MOST_EVENTS", 2)
    past, admin = [buy(konsole, f"A-{number}") for number in range(5)], konsole.console()
    name(konsole)
    assert "Waiting to index past events" in words(admin.get(PAGE))
    assert konsole.call(field_indexing.step)
    assert konsole.call(field_indexing.step)
    assert found(konsole) == [past[4], past[3]]
    assert "2 of 5 past events indexed" in words(admin.get(PAGE))
    searches = ("/search", "/events", "/deliveries", "/inbound")
    assert all(MISSING in words(admin.get(path, params={"q": "677000000"})) for path in searches)
    assert MISSING not in admin.get("/events").text
    # This event's id sorts among those that are still to be read.
    konsole.clock.advance(-60)
    late = buy(konsole)
    with Instance(settings, account=None) as restarted:
        restarted.call(field_indexing.run)
    assert found(konsole) == [*past[::-1], late]
    assert "All events indexed" in words(admin.get(PAGE))
    assert not any(MISSING in admin.get(path, params={"q": PHONE}).text for path in searches)


def test_two_nodes_index_while_events_are_published(konsole, settings, monkeypatch, cleanup):
    monkeypatch.setattr(field_indexing, "MOST_EVENTS", 3)
    other = cleanup.enter_context(Instance(settings, account=None))
    bought = [buy(konsole) for _ in range(30)]
    publisher = threading.Thread(target=lambda: bought.extend(buy(other) for _ in range(30)))
    publisher.start()
    name(konsole)
    second = threading.Thread(target=other.call, args=[field_indexing.run])
    second.start()
    konsole.call(field_indexing.run)
    second.join()
    publisher.join()
    assert sorted(found(konsole)) == sorted(bought)
    assert len(bought) == 60


def test_publishing_makes_no_query_for_search_fields(konsole):
    buy(konsole)
    statements = []
    sa.event.listen(konsole.call(lambda: db.engine), "before_cursor_execute", lambda *call: statements.append(call[2]))
    buy(konsole)
    assert any("event_references" in one for one in statements)
    assert [one for one in statements if "search_fields" in one or "field_values" in one] == []


def test_a_removed_field_stops_matching_at_once_and_is_cleaned_up(konsole):
    admin, field_id = konsole.console(), name(konsole)
    kept = name(konsole, "data.reference")
    event_id = buy(konsole)
    ok(admin.post(f"{PAGE}/{field_id}/delete", headers=HTMX))
    assert found(konsole) == []
    assert admin.post(f"{PAGE}/{field_id}/delete", headers=HTMX).status_code == 404
    again = name(konsole)
    konsole.call(field_indexing.run)
    assert found(konsole) == [event_id]
    assert konsole.query("SELECT DISTINCT field_id FROM field_values ORDER BY 1") == [(kept,), (again,)]
    assert konsole.query("SELECT id FROM search_fields ORDER BY 1") == [(kept,), (again,)]
    audit = words(admin.get("/audit"))
    assert f"added the search field {PATH}" in audit
    assert f"removed the search field {PATH}" in audit


def test_retention_deletes_the_values_and_leaves_no_tombstone_for_them(konsole):
    name(konsole)
    buy(konsole)
    konsole.call(retention.change, CLI, retention.Policy(delivered_days=1, undelivered_days=1))
    konsole.clock.advance(2 * 86400)
    konsole.call(retention.run)
    assert konsole.query("SELECT value FROM field_values") == []
    assert konsole.query("SELECT field FROM tombstones") == [("data.reference",)]


def test_a_bad_path_gets_a_clear_error(konsole):
    admin = konsole.console()

    def add(path):
        return admin.post(PAGE, data={"path": path}, headers=HTMX).json()["message"]

    for path in ("", "data..phone", "data.", "data phone", "$.data", "data.\0"):
        assert add(path) == "path must be names with dots between them, such as data.customer.phone."
    assert add("data.items[0].sku").startswith("path must have no brackets or stars.")
    assert add("a." * 8 + "a") == add("a" * 201) == "path must have at most 8 names and 200 characters."
    assert {add(f" data.téléphone_{number} ") for number in range(10)} == {"Search field added."}
    assert add("data.téléphone_0") == "data.téléphone_0 is already a search field."
    assert add(PATH) == "There can be at most 10 search fields. Remove one first."
    assert words(admin.get(PAGE)).count("No event has a value here yet") == 10


@pytest.mark.parametrize("path", ["/events", "/deliveries"])
def test_a_list_does_not_call_a_fields_value_a_reference(konsole, receiver, path):
    konsole.api.add_endpoint(receiver.url)
    konsole.api.add_account("other")
    name(konsole)
    buy(konsole)
    staff, stranger = konsole.console(), konsole.console(account="other")
    by_phone = words(staff.get(path, params={"q": PHONE}))
    assert "a search field’s value" in by_phone
    assert "See its verdict" not in by_phone
    assert "See its verdict" in words(staff.get(path, params={"q": "A-1042"}))
    assert "search field" not in words(stranger.get(path, params={"q": PHONE, "match": "exact", "account": "acme"}))
