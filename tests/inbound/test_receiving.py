"""One event for each of a provider's ids, whatever the request holds and whatever else is going on."""

import hashlib
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from konsole.models.base import db
from konsole.services.events.event_writer import EventWriter
from tests.inbound.providers import OTHER, SECRET, Provider
from tests.support.client import ok, refused
from tests.support.instance import Instance


@pytest.fixture
def stripe(konsole, receiver):
    return Provider(konsole, receiver.url)


@pytest.fixture
def node(konsole, settings, cleanup):
    """A second node, with caches and a commit group of its own."""
    return cleanup.enter_context(Instance(settings, account=None)).visitor()


def test_an_unknown_source_stores_nothing(konsole):
    refused(konsole.visitor().post("/in/src_nothing", content=b"{}"), 404)
    assert konsole.query("SELECT id FROM rejections") == []


def test_32_copies_at_once_on_two_nodes_make_one_event(konsole, stripe, node, receiver):
    for number in range(3):
        body, headers = stripe.request(f"evt_{number}")
        with ThreadPoolExecutor(32) as pool:
            sent = [
                pool.submit(http.post, stripe.url, content=body, headers=headers) for http in [stripe.http, node] * 16
            ]
        assert len({ok(one.result(), 202)["id"] for one in sent}) == 1
    konsole.deliver()
    assert len(receiver.requests) == 3
    assert konsole.query("SELECT repeats FROM receipts") == [(31,)] * 3


def test_a_forged_request_does_not_shadow_the_real_one(konsole, stripe, receiver):
    refused(stripe.send(secret=OTHER, amount=1), 401)
    refused(stripe.send(age=3600, amount=2), 401)
    ok(stripe.send(amount=3), 202)
    konsole.deliver()
    assert [one.json["amount"] for one in receiver.requests] == [3]


def test_ids_are_kept_apart_by_source_and_outlive_their_events(konsole, stripe, receiver):
    first = ok(stripe.send())
    assert ok(Provider(konsole, receiver.url).send()) != first
    konsole.execute("DELETE FROM events")
    assert ok(stripe.send(), 202) == first
    assert konsole.query("SELECT id FROM events") == []


def test_events_go_to_their_handler_alone(konsole, stripe, receiver, make_receiver):
    shop = make_receiver()
    endpoint = konsole.api.add_endpoint(shop.url, events=["*"])
    inbound, outbound = ok(stripe.send()), konsole.api.publish()
    konsole.deliver()
    assert [one.headers["webhook-id"] for one in receiver.requests] == [inbound["id"]]
    assert [one.headers["webhook-id"] for one in shop.requests] == [outbound["id"]]
    assert [one["id"] for one in konsole.api.everything("/webhooks")] == [endpoint["id"]]
    assert konsole.query("SELECT position FROM events WHERE source_id IS NOT NULL") == [(None,)]


def test_a_handler_with_the_status_profile_still_gets_the_providers_bytes(konsole, receiver):
    provider = Provider(konsole, receiver.url, profile="qvard")
    body, headers = provider.request()
    ok(provider.post(body, headers))
    konsole.deliver()
    assert [one.body for one in receiver.requests] == [body]


def test_a_restricted_accounts_events_are_acknowledged_and_held(konsole, stripe, receiver):
    ok(stripe.send("before"))
    konsole.deliver()
    konsole.api.change_account(restricted=True)
    event = ok(stripe.send(), 202)
    konsole.deliver()
    assert konsole.api.delivery(event=event["id"])["status"] == "held"
    assert len(receiver.requests) == 1


def test_a_failed_commit_is_a_503_and_the_providers_next_try_is_new(konsole, stripe, monkeypatch):
    def away(writer, connection):
        raise sa.exc.OperationalError("INSERT", {}, ConnectionError())

    with monkeypatch.context() as patch:
        patch.setattr(EventWriter, "write", away)
        answer = stripe.send()
    assert "not answering" in refused(answer, 503)
    assert answer.headers["Retry-After"]
    assert konsole.query("SELECT event_id FROM receipts") == []
    event = ok(stripe.send(), 202)
    assert konsole.query("SELECT id FROM events") == [(event["id"],)]


def test_a_known_source_costs_no_query_outside_the_commit(konsole, stripe):
    ok(stripe.send("first"))
    statements = []
    sa.event.listen(konsole.call(lambda: db.engine), "before_cursor_execute", lambda *call: statements.append(call[2]))
    ok(stripe.send("second"))
    assert statements[0].startswith("BEGIN")
    assert not [one for one in statements if "FROM sources" in one or "FROM endpoints" in one]


def test_a_change_on_one_node_holds_at_once_on_another(stripe, node):
    def send(id, secret):
        body, headers = stripe.request(id, secret=secret)
        return node.post(stripe.url, content=body, headers=headers).status_code

    assert send("a", SECRET) == 202
    stripe.change(secret=OTHER, overlap=0)
    assert send("b", OTHER) == 202
    stripe.change(secret=SECRET, overlap=0)
    assert send("c", OTHER) == 401
    assert send("d", SECRET) == 202
    ok(stripe.api.delete(stripe.path))
    assert [send("e", SECRET), send("f", SECRET)] == [404, 404]


@pytest.mark.parametrize(
    ("id", "header"),
    [
        ("a\0b", "a%00b"),
        ("a\r\nX-Injected: 1", "a%0D%0AX-Injected:%201"),
        ("Aïcha", "A%C3%AFcha"),
        ("x" * 500, "x" * 500),
        ("x" * 100_000, "sha256:" + hashlib.sha256(b"x" * 100_000).hexdigest()),
        (90071992547409931234, "90071992547409931234"),
    ],
    ids=["nul", "lines", "accent", "long", "huge", "number"],
)
def test_any_id_and_type_are_stored_and_delivered(konsole, stripe, receiver, id, header):
    first, repeat, other = (ok(stripe.send(one, type=id), 202) for one in (id, id, f"{id}2"))
    assert first == repeat != other
    konsole.deliver()
    got = {one.headers["webhook-id"]: one.headers for one in receiver.requests}[first["id"]]
    assert (got["X-Konsole-Provider-Id"], got["X-Injected"]) == (header, None)
    kind = ok(konsole.api.get(f"/events/{first['id']}"))["event"]["type"]
    assert 0 < len(kind) <= 255
    assert kind.isascii()
    assert kind.isprintable()


def test_a_body_with_no_usable_id_gets_422_and_is_logged(stripe):
    bodies = [b"", b"id=1", b"[1]", b"{}", b'{"id":null}', b'{"id":" "}', b'{"id":{"a":1}}', b'{"id":"\\ud800"}']
    bodies += [b'{"data":{"id":"inner"}}', b'{"id":"cut short"']
    for body in bodies:
        assert "no id" in refused(stripe.send(body=body), 422), body
    assert len(stripe.rejections(reason="no_id")) == len(bodies)


@pytest.mark.parametrize(
    "value",
    [b"[" * 200_000 + b"]" * 200_000, b'{"id":' * 5000 + b'"}"' + b"}" * 5000, b'"\\ud83d"', b'"\xff\0"', b"NaN"],
    ids=["arrays", "objects", "surrogate", "bytes", "nan"],
)
def test_a_signed_body_is_stored_whatever_else_it_holds(konsole, receiver, value):
    provider = Provider(konsole, receiver.url, "wajub")
    body = b'{"data":{"metadata":%b},"id":"evt_9","event":"payment.failed"}' % value
    event = ok(provider.send(body=body), 202)
    konsole.deliver()
    assert [(one.body, one.headers["X-Konsole-Provider-Id"]) for one in receiver.requests] == [(body, "evt_9")]
    assert ok(konsole.api.get(f"/events/{event['id']}"))["event"]["type"] == "payment.failed"
    assert konsole.console().get(f"/inbound/{event['id']}").status_code == 200


def test_references_are_indexed_within_a_bound(konsole, stripe, receiver):
    def found(text):
        return [one["id"] for one in konsole.api.everything("/events", q=text)]

    charge = {"id": "ch_1", "payment_intent": "pi_1", "metadata": {"order": "A-1042"}}
    event = ok(stripe.send(data={"object": charge}, livemode=False))["id"]
    assert [found(text) for text in ("evt_1", "ch_1", "pi_1", "A-1042")] == [[event]] * 4
    assert ok(konsole.api.get(f"/events/{event}"))["event"]["livemode"] is False

    order = ok(Provider(konsole, receiver.url, "shopify").send("w-1", json.dumps({"id": 8209829119461}).encode()))
    assert found("8209829119461") == [order["id"]]

    for count, kept in ((500, 64 + 3), (50_000, 3)):
        crowded = ok(stripe.send(f"evt_{count}", data={"object": {"id": "ch_2", "metadata": list(range(count))}}))["id"]
        assert konsole.query("SELECT count(*) FROM event_references WHERE event_id = :id", id=crowded) == [(kept,)]
        assert crowded in found("ch_2")
        assert "data-partly-indexed" in konsole.console().get(f"/inbound/{crowded}").text
    assert "data-partly-indexed" not in konsole.console().get(f"/inbound/{event}").text

    large = ok(stripe.send("evt_large", data={"object": {"note": "x" * 1_100_000, "client_reference_id": "B-7"}}))
    assert found("B-7") == [large["id"]]


def test_credentials_in_headers_are_neither_stored_nor_forwarded(konsole, stripe, receiver):
    private = {"Authorization": "Basic hunter2", "Cookie": "s=hunter2", "X-Api-Key": "hunter2", "X-Trace": "kept"}
    for secret in (SECRET, OTHER):
        body, headers = stripe.request(secret=secret)
        stripe.post(body, headers | private)
    konsole.deliver()
    stored = konsole.query("SELECT headers FROM inbound_requests UNION ALL SELECT headers FROM rejections")
    assert [("hunter2" in text, '["x-trace","kept"]' in text) for (text,) in stored] == [(False, True)] * 2
    assert "hunter2" not in str(receiver.requests[0].headers)
