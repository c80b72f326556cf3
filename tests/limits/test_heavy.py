"""The pool for heavy requests."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest

from konsole.models.base import db
from konsole.services.limits import heavy
from konsole.web import spreadsheets
from tests.support.client import eventually, ok, refused


@pytest.fixture
def hang(konsole, receiver):
    """Starts tests that stay in the pool until the test ends."""
    receiver.answer, started = receiver.hang, []
    with ThreadPoolExecutor(4) as pool:

        def start(api):
            started.append(pool.submit(api.post, f"/webhooks/{api.add_endpoint(receiver.url)['id']}/test"))
            receiver.wait_for(len(started))

        yield start
        receiver.release()
    assert [one.result().status_code for one in started] == [200] * len(started)
    assert konsole.runtime.heavy_pool.places == []


def test_every_heavy_request_counts_and_no_other_does(konsole, hang, receiver):
    own, console = konsole.account_api(), konsole.console("admin", "acme")
    ok(konsole.api.put("/plans/unlimited", json={"max_heavy_requests": 1}))
    konsole.api.publish()
    hang(own)
    endpoint = own.everything("/webhooks")[0]["id"]
    answers = [
        own.post(f"/webhooks/{endpoint}/test"),
        own.post("/reconcile", json={"references": ["A-1042"]}),
        *(client.get(path, params={"q": "none"}) for client in (own, console) for path in ("/events", "/deliveries")),
        console.get("/export/deliveries.csv"),
        *(console.post(path) for path in (f"/endpoints/{endpoint}/test", "/reconcile", "/reconcile/verdicts.csv")),
        console.post("/reconcile/next"),
    ]
    assert {(one.status_code, one.headers.get("Retry-After")) for one in answers} == {(429, "1")}
    assert all("Try again when it has finished" in one.text for one in answers)
    assert len(own.everything("/events", q="A-1042")) == 1
    ok(konsole.api.post("/reconcile", json={"references": ["A-1042"]}))

    body, headers = BytesIO(b" " * 2**20), {"Authorization": own.key}
    assert konsole.app.test_client().post("/api/v1/reconcile", input_stream=body, headers=headers).status_code == 429
    assert body.tell() == 0


def test_customers_leave_places_for_the_platform(konsole, hang, monkeypatch):
    monkeypatch.setattr(heavy, "PLACES_FOR_A_SIDE", 2)
    monkeypatch.setattr(heavy, "PLACES", 3)
    konsole.api.add_account("bolt")
    hang(konsole.account_api())
    hang(bolt := konsole.account_api("bolt"))
    assert "busy" in refused(bolt.get("/events?q=text"), 503)
    hang(konsole.api)
    refused(konsole.api.get("/events?q=text"), 503)


def test_an_account_has_one_turn_and_leaves_the_other(konsole):
    pool = heavy.Pool()
    first, second, other = (heavy.Place(True, (True, account)) for account in ("acme", "acme", "bolt"))
    konsole.call(pool.take_turn, first)
    with ThreadPoolExecutor(1) as threads:
        waiting = threads.submit(konsole.call, pool.take_turn, second)
        eventually(lambda: pool.line)
        konsole.call(pool.take_turn, other)
        pool.end_turn(other)
        assert pool.line == [second]
        pool.end_turn(first)
        waiting.result()


def test_an_export_keeps_its_place_but_no_connection_while_it_is_read(konsole, monkeypatch):
    monkeypatch.setattr(spreadsheets, "_CHUNK", 100)
    ids, console, places = konsole.api.publish_many(20), konsole.console(), konsole.runtime.heavy_pool.places
    with konsole.app.app_context():
        connections = db.engine.pool
    cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in console.cookies.items())}
    client = konsole.app.test_client(use_cookies=False)
    download = client.get("/export/events.csv", headers=cookie).iter_encoded()
    start = next(download) + next(download)
    assert (len(places), connections.checkedout()) == (1, 0)
    rows = (start + b"".join(download)).decode().splitlines()[1:]
    assert [row.partition(",")[0] for row in rows] == sorted(ids, reverse=True)
    client.head("/export/events.csv", headers=cookie).close()
    assert console.get("/export/events.csv?since=never").status_code == 422
    assert places == []
