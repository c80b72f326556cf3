"""A confirmation does what its dialog showed, or asks again. What is said of it afterwards stays true."""

import html
import re

import pytest

from tests.support.client import ok, refused
from tests.support.reading import words
from tests.support.watching import HTMX, send


def shown_resend(console, event_id):
    dialog = console.get(f"/events/{event_id}/resend", headers=HTMX)
    return words(dialog), {"seen": re.search(r'name="seen" value="(.*?)"', dialog.text)[1]}


@pytest.fixture
def retrying(konsole, receiver):
    """The id of an event whose only delivery has one attempt left."""
    konsole.api.add_endpoint(receiver.url, profile=konsole.api.add_profile(max_attempts=2, first_wait=60))
    send(konsole, receiver, 500)
    return konsole.api.delivery()["event_id"]


def test_a_resend_that_was_shown_as_free_asks_again_before_it_charges(konsole, retrying):
    console = konsole.console("support")
    said, form = shown_resend(console, retrying)
    assert "It costs 0 replays" in said
    konsole.run_schedules()
    again = words(console.post(f"/events/{retrying}/resend", data=form, headers=HTMX))
    assert "nothing was sent or charged" in again
    assert "It costs 1 replay" in again
    assert (konsole.api.quota()["used"], konsole.api.delivery()["status"]) == (0, "failed")


def test_a_resend_that_is_confirmed_in_two_tabs_goes_once(konsole, retrying):
    konsole.run_schedules()
    console = konsole.console("support")
    _, form = shown_resend(console, retrying)
    for _ in range(2):
        console.post(f"/events/{retrying}/resend", data=form, headers=HTMX)
        konsole.run_schedules()
    assert (konsole.api.quota()["used"], konsole.api.delivery()["attempt_count"]) == (1, 4)


def test_a_resend_just_after_retry_now_is_refused_and_then_works(konsole, receiver, retrying):
    api = konsole.api
    ok(api.post(f"/deliveries/{api.delivery()['id']}/retry"))
    konsole.deliver()
    assert "Try again in 10 s" in refused(api.post(f"/events/{retrying}/resend"), 429)
    assert konsole.console().post(f"/events/{retrying}/resend", headers=HTMX).status_code == 429
    konsole.clock.advance(10)
    ok(api.post(f"/events/{retrying}/resend"), 202)
    konsole.deliver()
    assert len(receiver.requests) == 3


def test_a_replays_page_keeps_its_own_outcome(konsole, receiver, retrying):
    api, console, paths = konsole.api, konsole.console(), []
    for answer in (500, 500, 200):
        konsole.run_schedules()
        receiver.answer = answer
        paths.append(f"/replays/{ok(api.replay(api.deliveries()))['id']}")
    konsole.run_schedules()
    outcomes = [re.search(r"1 (failed|succeeded)", words(console.get(path)))[1] for path in paths]
    assert outcomes == ["failed", "failed", "succeeded"]
    assert "replayed again since" in words(console.get(paths[0]))


def test_the_overview_offers_a_never_sent_group_and_nothing_else(konsole, receiver):
    api, console = konsole.api, konsole.console()
    endpoint = api.add_endpoint(receiver.url)
    send(konsole, receiver, 500, 4)
    never_sent = api.publish_many(2)
    for active in (False, True):
        api.change_endpoint(endpoint, active=active)
    send(konsole, receiver, 200)
    link = html.unescape(re.search(r'href="(/attention/replay[^"]*never_sent[^"]*)"', console.get("/").text)[1])
    offered = html.unescape(console.get(link).headers["Location"]).partition("ids=")[2].replace("%2C", ",").split(",")
    assert offered == [api.delivery(event=one)["id"] for one in never_sent]


def test_a_request_on_the_wire_is_not_counted_as_abandoned(konsole, receiver):
    api, console, receiver.answer = konsole.api, konsole.console(), receiver.hang
    endpoint = api.add_endpoint(receiver.url, max_concurrency=1)
    api.publish_many(3)
    konsole.start_sending()
    receiver.wait_for(1)
    path = f"/endpoints/{endpoint['id']}/disable"
    assert "This abandons 2 deliveries" in words(console.get(path))
    assert "2 deliveries abandoned. 1 request already sent" in ok(console.post(path, headers=HTMX))["message"]
    receiver.release()
    konsole.deliver()
    assert sorted(one["status"] for one in api.deliveries()) == ["abandoned", "abandoned", "succeeded"]
    assert "2 deliveries abandoned" in words(console.get("/audit"))


def test_deleting_an_endpoint_names_what_it_strands_and_leaves_a_way_out(konsole, receiver):
    api, console = konsole.api, konsole.console()
    endpoint = api.add_endpoint(receiver.url, active=False)
    api.publish_many(3)
    path = f"/endpoints/{endpoint['id']}"
    assert "3 deliveries to it are already failed, abandoned, held" in words(console.get(f"{path}/delete"))
    assert f"{path}/dismiss" in console.post(f"{path}/delete", follow_redirects=True).text
    assert "3 held" in words(console.get("/accounts/acme"))
    ok(console.post(f"{path}/dismiss", data={"reason": "Closed"}, headers=HTMX))
    audited = konsole.query("SELECT details FROM audit_entries WHERE action = 'endpoint.dismissed'")
    assert audited == [('{"deliveries":3,"reason":"Closed"}',)]
    assert "3 held" not in words(console.get("/accounts/acme"))


def test_a_replay_asks_again_if_its_url_has_changed(konsole, receiver, retrying):
    konsole.run_schedules()
    api, console, delivery = konsole.api, konsole.console(), konsole.api.delivery()
    seen = re.search(r'name="seen" value="([^"]*)"', console.get(f"/replays/new?ids={delivery['id']}").text)[1]
    api.change_endpoint({"id": delivery["endpoint_id"], "account": "acme"}, url=f"{receiver.url}/elsewhere")
    assert console.post("/replays", data={"seen": seen}, headers=HTMX).status_code == 409
    assert (api.quota()["used"], api.delivery()["status"]) == (0, "failed")


def test_a_deletion_asks_again_if_it_would_now_strand_something(konsole, receiver):
    api, console = konsole.api, konsole.console()
    page = f"/endpoints/{api.add_endpoint(receiver.url, active=False)['id']}"

    def confirm(dialog):
        warned = re.search(r'name="warned" value="(\w+)"', dialog.text)[1]
        return console.post(f"{page}/delete", data={"warned": warned}, headers=HTMX)

    dialog = console.get(f"{page}/delete")
    api.publish()
    again = confirm(dialog)
    assert re.search("nothing was deleted.*can never be replayed", words(again))
    assert "1 delivery held" in words(console.get("/accounts/acme"))
    confirm(again).raise_for_status()
    assert "1 delivery held" not in words(console.get("/accounts/acme"))
    ok(api.post(f"/deliveries/{api.delivery(status='undelivered')['id']}/dismiss", json={"reason": "Closed"}))
    assert api.deliveries(status="undelivered") == []


def test_a_second_rotation_keeps_a_longer_overlap_by_default(konsole, receiver):
    endpoint = konsole.api.add_endpoint(receiver.url)
    ok(konsole.api.post(f"/webhooks/{endpoint['id']}/rotate-secret", json={"overlap": 500_000}))
    dialog = konsole.console().get(f"/endpoints/{endpoint['id']}/rotate").text
    assert re.findall(r'<option value="(\d+)"\s+selected', dialog) == ["500000"]
    refused(konsole.api.post(f"/webhooks/{endpoint['id']}/rotate-secret", json={"secret": "  "}), 422)
