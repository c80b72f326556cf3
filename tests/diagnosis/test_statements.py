"""What the overview, the replies and the alerts say of an endpoint is true of it now, and gives nothing away."""

import json
import logging

import pytest

from konsole.services.events import text_search
from tests.inbound.providers import Provider
from tests.support.client import ok
from tests.support.reading import reply, words
from tests.support.watching import HTMX, send, watch


def test_a_test_that_passes_is_no_recovery(konsole, receiver):
    api, console = konsole.api, konsole.console("support")
    endpoint = api.add_endpoint(receiver.url)
    send(konsole, receiver, lambda request: 200 if request.json["type"] == "webhook.test" else 500, 3)
    watch(konsole, 200)
    assert "The test passed" in console.post(f"/endpoints/{endpoint['id']}/test").text
    for _ in range(3):
        watch(konsole, 200)

    assert konsole.query("SELECT calm_since, ending FROM incidents") == [(None, None)]
    overview, search = words(console.get("/")), console.get("/search?q=A-0")
    assert "1 endpoint failing" in overview
    assert "The test passed Server error" in overview
    assert "a test has passed, but no real webhook" in reply(search)
    said = overview + words(search) + words(console.get(f"/endpoints/{endpoint['id']}"))
    assert not any(
        word in said for word in ("Recovered", "recovered", "recovering", "Working", "accepting webhooks again")
    )

    receiver.answer = 200
    konsole.deliver()
    for _ in range(2):
        watch(konsole, 200)
    assert konsole.query("SELECT ending FROM incidents") == [("recovered",)]


def test_a_corrected_url_is_untried_and_neither_failing_nor_recovered(konsole, receiver):
    api, console = konsole.api, konsole.console()
    endpoint = api.add_endpoint(receiver.url + "/old")
    send(konsole, receiver, 404, 3)
    watch(konsole, 200)
    receiver.answer, receiver.late_status = receiver.hang, 404
    konsole.start_sending()
    receiver.wait_for(4)
    api.change_endpoint(endpoint, url=receiver.url + "/new", rate_limit=0.001)
    ok(api.put("/accounts/acme", json={"restricted": True}))
    receiver.release()
    konsole.deliver()
    ok(api.put("/accounts/acme", json={"restricted": False}))
    for _ in range(2):
        watch(konsole, 200)

    overview = words(console.get("/"))
    assert "0 endpoints failing" in overview
    assert f"New URL Not found · 127.0.0.1:{receiver.port}/hook/old" in overview
    assert "Nothing sent to this URL yet" in words(console.get("/endpoints"))
    assert konsole.query("SELECT calm_since, ending FROM incidents") == [(None, None)]


def test_the_reply_gives_the_fix_for_what_is_wrong_now(konsole, receiver):
    api = konsole.api
    api.add_endpoint(receiver.url, profile=api.add_profile(max_attempts=1))
    send(konsole, receiver, 404)
    receiver.answer = (400, b"Invalid signature")
    api.publish(data={"reference": "B-1"})
    konsole.deliver()
    written = reply(konsole.console().get("/search?q=A-0"))
    assert "Since then the problem has changed" in written
    assert "current signing secret" in written
    assert "Check the path" not in written


def test_the_reply_and_the_journey_cover_every_failing_endpoint(konsole, receiver):
    api, console = konsole.api, konsole.console("support")
    answers = {"shop": 404, "crm": 500, "books": 200}
    receiver.answer = lambda request: answers[request.path.rpartition("/")[2]]
    api.add_endpoint(f"{receiver.url}/shop", profile=api.add_profile())
    for name in ("crm", "books"):
        api.add_endpoint(f"{receiver.url}/{name}")
    api.publish()
    for _ in range(3):
        konsole.deliver()
        konsole.clock.advance(1)
    ok(api.replay(api.deliveries(status="failed")))
    konsole.clock.advance(1)
    konsole.deliver()

    page = console.get("/search?q=A-1042")
    assert all(part in reply(page) for part in ("/hook/shop", "Check the path", "/hook/crm", "error log"))
    assert "/hook/books" not in reply(page)
    journey = words(page).partition("Journey")[2]
    steps = ["The platform published payment.succeeded", "attempts 1 to 3", "replayed 1 delivery", "attempt 4"]
    assert [journey.index(step) for step in steps] == sorted(journey.index(step) for step in steps)
    assert journey.count("The problem is here") == 2


@pytest.mark.parametrize("status", [200, 301, 404])
def test_nothing_for_a_customer_holds_a_handlers_path(konsole, receiver, status):
    def echo(request):
        body = f"<html><title>{request.path}</title><h1>{json.dumps(request.path)}</h1><a href='/'>Home</a>"
        return status, body.encode(), {"Location": f"{request.path}/"}

    api, receiver.answer = konsole.api, echo
    provider = Provider(konsole, receiver.url + "/let-me-in?token=let-me-in", profile=api.add_profile(max_attempts=1))
    provider.send("evt_1", data={"object": {"metadata": {"order_id": "A-1"}}})
    konsole.deliver()
    watch(konsole, 200)
    staff, customer, key, delivery = (
        konsole.console(),
        konsole.console("admin", "acme"),
        konsole.account_api(),
        api.delivery(),
    )
    pages = [f"/deliveries/{delivery['id']}", "/search?q=A-1"]
    for language in ("en", "fr"):
        staff.headers["Konsole-Reply-Languages"] = f"acme={language}&{delivery['id']}={language}"
        assert not any(part in reply(staff.get(page)) for page in pages for part in ("let-me-in", "127.0.0.1"))

    assert "let-me-in" in delivery["attempts"][0]["response_body"]
    assert "let-me-in" not in str(key.delivery())
    assert (len(api.deliveries(q="let-me")), key.deliveries(q="let-me")) == (1, [])
    pages += ["/", "/alerts", "/audit", f"/inbound/{delivery['event_id']}", f"/endpoints/{delivery['endpoint_id']}"]
    assert [page for page in pages if "let-me-in" in customer.get(page).text] == []


def test_a_search_that_stopped_early_does_not_say_that_the_text_is_absent(konsole, receiver, monkeypatch):
    konsole.api.add_endpoint(receiver.url)
    konsole.api.publish_many(5)
    console = konsole.console()
    assert "Not found as text either" in words(console.get("/search?q=needle"))
    for name in ("_BATCH_ROWS", "MOST_ROWS"):
        monkeypatch.setattr(text_search, name, 2)
    page = words(console.get("/search?q=needle"))
    assert "Not found as text" not in page
    assert "Older ones have not been searched" in page


def test_the_secret_checker_says_whose_secret_it_is_and_keeps_nothing(konsole, receiver, caplog):
    api, console = konsole.api, konsole.console("support")
    endpoint, other = api.add_endpoint(receiver.url), api.add_endpoint(receiver.url + "/other", events=["refund.*"])
    api.add_account("other")
    foreign = api.add_endpoint(receiver.url, account="other")
    second, current = (
        ok(api.post(f"/webhooks/{endpoint['id']}/rotate-secret", json={"overlap": overlap}))["endpoint"]["secret"]
        for overlap in (0, 3600)
    )
    send(konsole, receiver, (400, b"No signatures found matching the expected signature for payload."))
    path = f"/deliveries/{api.delivery(cause='signature')['id']}"
    assert f"{path}/secret" in console.get(path).text
    expected = {
        current: "It is this endpoint’s current secret. If the signature still fails",
        f" {current}\n": "It has stray spaces",
        f'"{current}"': "It has quotation marks",
        current.removeprefix("whsec_"): "It lacks its whsec_ prefix",
        second: "It is an earlier secret of this endpoint. It works until",
        endpoint["secret"]: "It is an earlier secret of this endpoint. It stopped working",
        other["secret"]: f"It belongs to another endpoint of this account: {other['url']}",
        foreign["secret"]: "It is not a known secret",
    }
    entries = konsole.query("SELECT count(*) FROM audit_entries")
    with caplog.at_level(logging.DEBUG, "konsole"):
        for secret, sentence in expected.items():
            answer = console.post(f"{path}/secret", data={"secret": secret}, headers=HTMX)
            assert sentence in words(answer)
            assert secret.strip()[-20:] not in answer.text + caplog.text
    assert konsole.query("SELECT count(*) FROM audit_entries") == entries
    assert konsole.console("viewer").post(f"{path}/secret", data={"secret": current}).status_code == 403
