"""A restricted account's events are recorded, and nothing is sent."""

import pytest

from tests.support.client import ok, refused


def status_of(konsole, event):
    return konsole.api.delivery(event=event["id"])["status"]


def test_events_are_held_and_stay_so_until_someone_asks(konsole, receiver):
    api = konsole.api
    api.add_endpoint(receiver.url)
    api.change_account(restricted=True)
    replayed, resent, left = (api.publish() for _ in range(3))
    assert len(konsole.account_api().everything("/events")) == 3

    api.change_account(restricted=False)
    konsole.clock.advance(3600)
    konsole.run_schedules()
    assert ([one["status"] for one in api.deliveries()], receiver.requests) == (["held"] * 3, [])

    ok(api.replay(api.deliveries(event=replayed["id"])), 202)
    ok(api.post(f"/events/{resent['id']}/resend"), 202)
    konsole.deliver()
    assert [status_of(konsole, one) for one in (replayed, resent, left)] == ["succeeded", "succeeded", "held"]
    assert api.quota()["used"] == 2


def test_what_was_under_way_pauses_and_resumes_for_free(konsole, receiver):
    konsole.api.add_endpoint(receiver.url)
    receiver.answer, retrying = 500, konsole.api.publish()
    konsole.deliver()
    receiver.answer, pending = 200, konsole.api.publish()
    konsole.api.change_account(restricted=True)
    konsole.clock.advance(3600)
    konsole.deliver()
    assert ([status_of(konsole, one) for one in (retrying, pending)], len(receiver.requests)) == (
        ["retrying", "pending"],
        1,
    )

    konsole.api.change_account(restricted=False)
    konsole.deliver()
    assert [status_of(konsole, one) for one in (retrying, pending)] == ["succeeded"] * 2
    assert konsole.api.quota()["used"] == 0


def test_a_window_that_ran_out_meanwhile_leaves_one_last_attempt(konsole, receiver):
    konsole.api.add_endpoint(receiver.url)
    receiver.answer, event = 500, konsole.api.publish()
    konsole.deliver()
    konsole.api.change_account(restricted=True)
    konsole.clock.advance(4 * 86400)
    konsole.api.change_account(restricted=False)
    konsole.run_schedules()
    assert (status_of(konsole, event), len(receiver.requests)) == ("failed", 2)


def test_every_way_of_sending_gets_409(konsole, receiver):
    api, receiver.answer = konsole.api, 500
    endpoint, event = api.add_endpoint(receiver.url), api.publish()
    konsole.deliver()
    api.change_account(restricted=True)
    retrying, held = api.delivery(), api.delivery(event=api.publish()["id"])
    for client in (api, konsole.account_api()):
        for answer in (
            client.replay([held]),
            client.post(f"/events/{event['id']}/resend"),
            client.post(f"/deliveries/{retrying['id']}/retry"),
            client.post(f"/webhooks/{endpoint['id']}/retry"),
            client.post(f"/webhooks/{endpoint['id']}/test"),
        ):
            assert "restricted" in refused(answer, 409)
            assert answer.json()["error_code"] == "account_restricted"
    konsole.deliver()
    assert (len(receiver.requests), api.quota()["used"]) == (1, 0)


def test_other_accounts_carry_on(konsole, receiver):
    konsole.api.add_account("closed", restricted=True)
    for account in ("acme", "closed"):
        konsole.api.add_endpoint(f"{receiver.url}/{account}", account)
        konsole.api.publish(account=account)
    konsole.deliver()
    assert [one.path for one in receiver.requests] == ["/hook/acme"]


@pytest.mark.parametrize("account", [None, "acme"])
def test_the_banner_is_on_each_of_the_accounts_pages_once(konsole, receiver, account):
    endpoint, event = konsole.api.add_endpoint(receiver.url), konsole.api.publish()
    pages = ["/" if account else "/accounts/acme", f"/endpoints/{endpoint['id']}", f"/events/{event['id']}"]
    pages.append(f"/deliveries/{konsole.api.delivery()['id']}")
    console = konsole.console("viewer", account)
    for restricted in (True, False):
        konsole.api.change_account(restricted=restricted)
        assert [console.get(path).raise_for_status().text.count(" is restricted.</strong> Its") for path in pages] == [
            restricted
        ] * 4
