"""What a recovery sends, charges and counts."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from konsole.base.times import DAY
from konsole.services.actors import CLI
from konsole.services.deliveries import deliveries
from konsole.services.recoveries import engine, previews, starting
from konsole.services.recoveries.steps import TRIAL
from konsole.services.settings import retention
from tests.support.client import ok, refused

CRASH = (200, b"<b>Fatal error</b>: Uncaught Exception in /var/www/hook.php on line 3")


def numbers(receiver):
    return [int(one.json["data"]["reference"][2:]) for one in receiver.requests]


def test_everything_goes_once_oldest_first_and_new_events_pass(konsole, receiver, hold, recoveries, monkeypatch):
    monkeypatch.setattr(starting, "BATCH", 7)
    monkeypatch.setattr(previews, "PIECE", 7)
    hold(30, max_concurrency=1)
    assert recoveries.start(dry_run=True)["total"] == 30
    made = recoveries.start({"account": "acme"})
    assert (made["state"], made["total"], made["queued"]) == ("running", 30, 30)
    konsole.step_recoveries()
    assert len(konsole.api.deliveries(status="pending")) == TRIAL
    konsole.api.publish(data={"reference": "A-99"})
    konsole.recover()
    assert numbers(receiver) == [99, *range(30)]
    assert recoveries.figures(made) == ("done", {"succeeded": 30})
    assert konsole.api.quota()["used"] == recoveries.get(made)["cost"] == 30
    monkeypatch.setattr(deliveries, "COUNT_CAP", 7)
    assert len(konsole.api.deliveries(replay=made["id"])) == 30
    assert konsole.query("SELECT * FROM recovery_items") == []
    assert "has ended" in refused(recoveries.api.post(f"/recoveries/{made['id']}/pause"), 409)


def test_an_endpoint_that_is_still_down_costs_no_quota_and_no_retries(
    konsole, receiver, make_receiver, hold, recoveries
):
    konsole.api.add_account("zed")
    hold(12, "zed", make_receiver(200).url)
    down, receiver.answer = hold(40), 500
    made = recoveries.start()
    konsole.recover()
    konsole.run_schedules()
    assert sorted(numbers(receiver)) == list(range(TRIAL))
    assert recoveries.figures(made) == ("paused", {"queued": 40, "succeeded": 12})
    first = recoveries.get(made)["endpoints"][0]
    assert (first["endpoint_id"], first["paused"], konsole.api.quota()["used"]) == (down["id"], "server_error", 0)

    receiver.answer, receiver.requests[:] = 200, []
    assert recoveries.steer(made, "resume")["state"] == "running"
    konsole.recover()
    assert sorted(numbers(receiver)) == list(range(40))
    assert (recoveries.figures(made), konsole.api.quota()["used"]) == (("done", {"succeeded": 52}), 40)


def test_a_resume_gets_past_deliveries_that_always_fail(konsole, receiver, hold, recoveries):
    hold(20, profile=konsole.api.add_profile(max_attempts=2), max_concurrency=1)
    receiver.answer = lambda request: 500 if int(request.json["data"]["reference"][2:]) < 7 else 200
    made = recoveries.start()
    konsole.recover()
    recoveries.steer(made, "resume")
    konsole.recover()
    assert recoveries.figures(made) == ("running", {"retrying": 7, "succeeded": 13})
    konsole.run_schedules()
    konsole.recover()
    assert recoveries.figures(made) == ("done", {"failed": 7, "succeeded": 13})
    assert recoveries.troubles(made) == {"server_error": 7}


def test_a_refusal_of_one_secret_pauses_nothing_while_the_other_is_tried(konsole, receiver, hold, recoveries):
    ok(konsole.api.post(f"/webhooks/{hold(1)['id']}/rotate-secret", json={}))
    made, paused = recoveries.start(), []

    def answer(_request):
        konsole.step_recoveries()
        paused.append(recoveries.get(made)["paused_endpoints"])
        return 401 if len(paused) == 1 else 200

    receiver.answer = answer
    konsole.recover()
    assert (paused, recoveries.figures(made)) == ([0, 0], ("done", {"succeeded": 1}))


def test_doubtful_answers_are_not_successes_and_pause_the_endpoint(konsole, receiver, hold, recoveries):
    hold(20)
    receiver.answer = CRASH
    made = recoveries.start()
    konsole.recover()
    assert recoveries.figures(made) == ("paused", {"queued": 15, "doubtful": 5})
    recoveries.steer(made, "cancel")
    by_default = recoveries.start(dry_run=True)
    assert (by_default["total"], by_default["left_out"][0]["reason"]) == (15, "doubtful")
    assert recoveries.start({"status": "doubtful"}, dry_run=True)["total"] == 5


def test_a_charged_recovery_stops_at_the_quota_and_a_free_one_leaves_it_alone(konsole, receiver, hold, recoveries):
    konsole.api.change_account(plan="growth")
    hold(40)
    preview = recoveries.start(dry_run=True)
    assert (preview["id"], preview["total"], preview["cost"], preview["over_quota"]) == (None, 40, 25, 15)
    made, newest = recoveries.start(), konsole.api.deliveries()[:3]
    with ThreadPoolExecutor(4) as pool:
        for one in newest:
            pool.submit(konsole.step_recoveries)
            pool.submit(konsole.api.replay, [one])
    konsole.recover()
    assert sorted(numbers(receiver)) == [*range(22), 37, 38, 39]
    assert (recoveries.troubles(made), konsole.api.quota()["used"]) == ({"over_quota": 15, "replayed": 3}, 25)

    assert "why" in refused(recoveries.post(charge=False, reason=" "), 422)
    gift = recoveries.start(charge=False, reason="Our outage")
    konsole.recover()
    assert (recoveries.figures(gift), konsole.api.quota()["used"]) == (("done", {"succeeded": 15}), 25)
    assert "Our outage" in konsole.query("SELECT details FROM audit_entries WHERE subject = :id", id=gift["id"])[0][0]


def test_endpoints_that_share_a_step_share_their_quota_and_get_what_one_gives_back(
    konsole, receiver, make_receiver, hold, recoveries
):
    konsole.api.change_account(plan="payg")
    down = konsole.api.add_endpoint(make_receiver(500).url)
    konsole.api.change_endpoint(down, active=False)
    hold(8)
    konsole.api.change_endpoint(down, active=True)
    made = recoveries.start()
    konsole.step_recoveries()
    assert (len(konsole.api.deliveries(status="pending")), konsole.api.quota()["used"]) == (5, 5)
    konsole.recover()
    assert sorted(numbers(receiver)) == list(range(5))
    assert recoveries.figures(made) == ("paused", {"queued": 8, "succeeded": 5, "skipped": 3})
    assert konsole.api.quota()["used"] == recoveries.get(made)["cost"] == 5


@pytest.mark.parametrize("status", ["undelivered", "succeeded"])
def test_overlapping_recoveries_send_and_charge_each_once(konsole, receiver, hold, recoveries, status):
    hold(30, profile=konsole.api.add_profile(max_attempts=1), max_concurrency=1)
    if status == "succeeded":
        recoveries.start(charge=False, reason="To begin with")
        konsole.recover()
        receiver.requests.clear()
    receiver.answer = lambda request: 500 if request.json["data"]["reference"] == "A-1" else 200
    made = [recoveries.start({"status": status}), recoveries.start({"status": status})]
    konsole.step_recoveries()
    konsole.deliver()
    made.append(recoveries.start({"status": status}))
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: konsole.step_recoveries(), range(3)))
    konsole.recover()
    assert sorted(numbers(receiver)) == list(range(30))
    assert konsole.api.quota()["used"] == 30
    assert sum(recoveries.get(one)["succeeded"] for one in made) == 29
    assert {recoveries.get(one)["state"] for one in made} == {"done"}


def test_the_rate_spaces_each_endpoints_deliveries(konsole, receiver, hold, recoveries):
    hold(30)
    recoveries.start(rate=4)
    for _quarter in range(12):
        konsole.recover()
        konsole.clock.advance(0.25)
    assert numbers(receiver) == list(range(12))


@pytest.mark.parametrize("action", ["pause", "cancel"])
def test_stopping_takes_back_what_is_in_the_queue(konsole, receiver, hold, recoveries, action):
    hold(8)
    made = recoveries.start()
    konsole.step_recoveries()
    recoveries.steer(made, action)
    konsole.step_recoveries()
    konsole.recover()
    konsole.call(engine.tidy)
    assert (receiver.requests, konsole.api.quota()["used"], len(konsole.api.deliveries(status="held"))) == ([], 0, 8)
    if action == "cancel":
        assert (recoveries.troubles(made), konsole.query("SELECT * FROM recovery_items")) == ({"cancelled": 8}, [])
        konsole.clock.advance(91 * DAY)
        konsole.call(engine.tidy)
        assert konsole.query("SELECT id FROM replays") == []
    else:
        recoveries.steer(made, "resume")
        konsole.recover()
        assert recoveries.figures(made) == ("done", {"succeeded": 8})


def test_a_switched_off_endpoint_waits_and_a_deleted_one_is_skipped(konsole, receiver, hold, recoveries):
    konsole.api.add_account("zed")
    off, deleted = hold(8), hold(9, "zed")
    made = recoveries.start()
    konsole.step_recoveries()
    konsole.api.change_endpoint(off, active=False)
    ok(konsole.api.delete(f"/webhooks/{deleted['id']}", headers={"Konsole-Account": "zed"}))
    ok(recoveries.api.post(f"/deliveries/{konsole.api.deliveries('zed')[0]['id']}/dismiss", json={"reason": "Gone"}))
    konsole.recover()
    assert recoveries.figures(made) == ("paused", {"queued": 8, "skipped": 9})
    assert recoveries.get(made)["endpoints"][0]["paused"] == "endpoint_disabled"
    left_out = {one["reason"]: one["count"] for one in recoveries.start(dry_run=True)["left_out"]}
    assert left_out == {"endpoint_disabled": 8, "endpoint_deleted": 8}
    konsole.api.change_endpoint(off, active=True)
    recoveries.steer(made, "resume")
    konsole.recover()
    assert recoveries.figures(made) == ("done", {"succeeded": 8, "skipped": 9})
    assert [konsole.api.quota(one)["used"] for one in ("acme", "zed")] == [8, 0]


def test_retention_during_a_recovery(konsole, hold, recoveries):
    hold(8)
    made = recoveries.start()
    konsole.step_recoveries()
    konsole.deliver()
    recoveries.steer(made, "pause")
    konsole.recover()
    konsole.call(retention.change, CLI, retention.Policy(delivered_days=1, undelivered_days=1))
    konsole.clock.advance(3 * DAY)
    konsole.call(retention.run)
    recoveries.steer(made, "resume")
    konsole.recover()
    assert recoveries.figures(made) == ("done", {"succeeded": 5, "skipped": 3})
    assert recoveries.troubles(made) == {"not_kept": 3}


def test_a_start_that_is_cut_short_sends_nothing_and_is_cleared_away(konsole, receiver, hold, recoveries, monkeypatch):
    hold(8)
    monkeypatch.setattr(starting, "give_way", lambda: False)
    refused(recoveries.post(), 503)
    konsole.recover()
    assert (receiver.requests, ok(recoveries.api.get("/recoveries"))["items"]) == ([], [])
    konsole.clock.advance(DAY)
    konsole.call(engine.tidy)
    assert konsole.query("SELECT id FROM recoveries UNION SELECT recovery_id FROM recovery_items") == []


def test_who_may_start_one_and_what_is_refused(konsole, hold, recoveries):
    konsole.api.add_account("zed")
    hold(2), konsole.api.change_endpoint(hold(3, "zed"), livemode=False)
    assert "filter.acount is not a known field" in refused(recoveries.post({"acount": "acme"}), 422)
    assert "still being sent" in refused(recoveries.post({"status": "retrying"}), 422)
    assert "search for text" in refused(recoveries.post({"q": "some words"}), 422)
    assert "ISO 8601" in refused(recoveries.post({"since": "yesterday"}), 422)
    assert "rate" in refused(recoveries.post(rate=0), 422)
    customer = konsole.account_api()
    refused(customer.post("/recoveries", json={"filter": {}, "dry_run": True}), 403)
    of_all, own = recoveries.start(), recoveries.start({"account": "acme"}, reason="Between us")
    assert (of_all["total"], [(one["reason"], one["count"]) for one in of_all["left_out"]]) == (
        2,
        [("mode_changed", 3)],
    )
    refused(customer.get(f"/recoveries/{of_all['id']}"), 404)
    refused(customer.post(f"/recoveries/{own['id']}/cancel"), 403)
    assert [(one["id"], one["reason"]) for one in ok(customer.get("/recoveries"))["items"]] == [(own["id"], None)]
