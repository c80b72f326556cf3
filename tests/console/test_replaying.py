"""The replay preview, and the form that it gives."""

import html
import json
import re

import httpx
import pytest

from tests.support.client import ok

HTMX = {"HX-Request": "true"}


@pytest.fixture
def console(konsole, receiver):
    """With seven failed deliveries, on a plan that allows five replays."""
    receiver.answer = 500
    konsole.api.change_account(plan="payg")
    konsole.api.add_endpoint(receiver.url, profile=konsole.api.add_profile(max_attempts=1))
    konsole.api.publish_many(7)
    konsole.deliver()
    return konsole.console("support")


def oldest(konsole, count):
    return [one["id"] for one in konsole.api.deliveries()[::-1][:count]]


def preview(console, ids):
    page = console.get("/replays/new", params={"ids": ",".join(ids)}, headers=HTMX).text
    return page, {"seen": re.search(r'name="seen" value="([^"]*)"', page)[1]}


def test_the_button_works_once_even_if_the_replay_has_failed_again(konsole, console):
    _, form = preview(console, oldest(konsole, 2))
    assert console.post("/replays", data=form, headers=HTMX).status_code == 200
    konsole.deliver()
    again = console.post("/replays", data=form, headers=HTMX)
    assert (again.status_code, "has been replayed" in again.json()["message"]) == (409, True)
    assert konsole.api.quota()["used"] == 2


def test_a_selection_that_went_stale_is_refused_whole(konsole, console):
    _, form = preview(console, oldest(konsole, 2))
    konsole.api.change_account(restricted=True)
    assert "account is restricted" in console.post("/replays", data=form, headers=HTMX).json()["message"]
    assert konsole.api.quota()["used"] == 0


def test_the_preview_says_the_cost_and_what_is_left_out(konsole, console):
    konsole.api.publish()
    ids = oldest(konsole, 8)
    page, _ = preview(console, [*ids[:3], ids[7], "whd_gone"])
    for text in (
        "Replay 3 deliveries",
        "leaving 2 of 5",
        "Still pending: 1 delivery",
        "No longer kept: 1 delivery",
        "Its last attempt failed",
    ):
        assert text in page


def test_over_quota_it_offers_the_oldest_that_fit(konsole, console):
    page, _ = preview(console, oldest(konsole, 7)[::-1])
    offer = re.search(r'href="([^"]+)"[^>]*>Take the oldest 5 that fit', page)[1]
    assert re.findall(r"whd_\w+", offer) == oldest(konsole, 5)


def test_a_passed_test_does_not_take_the_warning_away(konsole, console, receiver):
    receiver.answer = 200
    assert "The test passed" in console.post(f"/endpoints/{konsole.api.deliveries()[0]['endpoint_id']}/test").text
    page, _ = preview(console, oldest(konsole, 2))
    assert "The test passed since, but a real event may still fail." in page


def test_a_replay_has_a_page_that_says_who_asked(konsole, console, receiver):
    receiver.answer = 200
    _, form = preview(console, oldest(konsole, 3))
    url = console.post("/replays", data=form).headers["Location"]
    assert "3 pending" in console.get(url).text
    konsole.deliver()
    page = console.get(url).text
    assert all(text in page for text in ("3 succeeded", ">support@platform.example</dd>", "Finished"))


def test_more_than_100_are_refused_with_the_limit(console):
    answer = console.get(
        "/replays/new", params={"ids": ",".join(f"whd_{number}" for number in range(101))}, headers=HTMX
    )
    assert answer.json()["message"] == "Select from 1 to 100 deliveries. 101 are selected."


@pytest.mark.parametrize("opener", ["/attention/replay?status=undelivered", "/search?q=same", "/accounts/acme", "ids"])
def test_each_hundred_offers_the_next_even_if_they_fail_again(konsole, receiver, opener):
    receiver.answer = 500
    endpoint = konsole.api.add_endpoint(receiver.url, active=False, profile=konsole.api.add_profile(max_attempts=1))
    events = [{"event": "payment.succeeded", "data": {"reference": "same"}, "account": "acme"}] * 205
    ok(konsole.api.post("/events/batch", json={"events": events}))
    konsole.api.change_endpoint(endpoint, active=True)
    console, every = konsole.console("support"), oldest(konsole, 205)

    def follow(page):
        if not (link := re.search(r"""href="(/replays/new[^"]*)"[^>]*?(?:hx-vals='(.*?)')? hx-target""", page)):
            return None
        url = httpx.URL(html.unescape(link[1])).copy_merge_params(json.loads(link[2] or "{}"))
        return console.get(url, headers=HTMX).text

    page = console.get(opener.replace("ids", "/replays/new?ids=" + ",".join(every[:100])), follow_redirects=True).text
    page, batches = page if 'name="seen"' in page else follow(page), []
    while page:
        form = {name: html.unescape(value) for name, value in re.findall(r'name="(seen|origin)" value="(.*?)"', page)}
        batches.append(re.findall(r"whd_\w+", form["seen"]))
        progress = console.post("/replays", data=form, headers=HTMX).text
        konsole.deliver()
        page = follow(console.get(html.unescape(re.search('data-follow="(.*?)"', progress)[1]), headers=HTMX).text)
    assert [len(batch) for batch in batches] == [100, 100, 5]
    assert sorted(one for batch in batches for one in batch) == every
