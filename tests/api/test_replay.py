"""Replay and its quota."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from tests.support.client import ok, refused


@pytest.fixture
def fail(konsole, receiver):
    """Makes failed deliveries on an account with five replays a month."""
    konsole.api.change_account(plan="payg")
    konsole.api.add_profile(max_attempts=2)

    def make(count, account="acme"):
        receiver.answer = 500
        konsole.api.add_endpoint(receiver.url, account, profile="quick")
        konsole.api.publish_many(count, account=account)
        konsole.run_schedules()
        receiver.answer = 200
        receiver.requests.clear()
        return konsole.api.deliveries(account, status="failed")

    return make


def test_a_replay_keeps_the_delivery_and_starts_its_schedule_afresh(konsole, receiver, fail):
    (delivery,) = fail(1)
    receiver.answer = 500
    for times in (1, 2):
        assert ok(konsole.api.replay([delivery]), 202)["count"] == 1
        assert konsole.api.delivery()["status"] == "pending"
        konsole.run_schedules()
        assert konsole.api.quota()["used"] == times
    after = konsole.api.delivery()
    assert (after["id"], after["status"]) == (delivery["id"], "failed")
    assert [one["started_by"] for one in after["attempts"]] == ["publish", "schedule", *["replay", "schedule"] * 2]


def test_over_quota_replays_none(konsole, fail):
    answer = konsole.api.replay(fail(6))
    assert "quota is 5 a month" in refused(answer, 402)
    assert answer.json()["error_code"] == "replay_quota_exceeded"
    assert (len(konsole.api.deliveries(status="failed")), konsole.api.quota()["used"]) == (6, 0)


def test_each_account_pays_for_its_own_and_one_short_quota_stops_all(konsole, fail):
    konsole.api.add_account("zed", "payg")
    ours, theirs = fail(2), fail(6, "zed")
    refused(konsole.api.replay(ours + theirs), 402)
    assert konsole.api.quota()["used"] == 0
    ok(konsole.api.replay(ours + theirs[:5] + ours), 202)
    assert [konsole.api.quota(one)["remaining"] for one in ("acme", "zed")] == [3, 0]


def test_racing_replays_of_different_rows_never_overspend(konsole, receiver, fail):
    konsole.api.add_endpoint(receiver.url, profile="quick")
    with ThreadPoolExecutor(12) as pool:
        statuses = list(pool.map(lambda one: konsole.api.replay([one]).status_code, fail(6)))
    konsole.deliver()
    assert sorted(statuses) == [202] * 5 + [402] * 7
    assert (konsole.api.quota()["used"], len(receiver.requests)) == (5, 5)


def test_racing_replays_of_the_same_rows_charge_and_send_once(konsole, receiver, fail):
    failed = fail(2)
    with ThreadPoolExecutor(8) as pool:
        statuses = list(pool.map(lambda _: konsole.api.replay(failed).status_code, range(8)))
    konsole.deliver()
    assert "Already succeeded" in refused(konsole.api.replay(failed), 409)
    assert sorted(statuses) == [202] + [409] * 7
    assert (konsole.api.quota()["used"], len(receiver.requests)) == (2, 2)


def test_a_success_is_replayed_only_singly_and_with_force(konsole, fail):
    both = fail(2)
    ok(konsole.api.replay(both), 202)
    konsole.deliver()
    refused(konsole.api.replay(both[:1]), 409)
    refused(konsole.api.replay(both, force=True), 409)
    ok(konsole.api.replay(both[:1], force=True), 202)
    assert "Still pending" in refused(konsole.api.replay(both[:1], force=True), 409)
    assert konsole.api.quota()["used"] == 3


@pytest.mark.parametrize(("method", "state"), [("PUT", "switched off"), ("DELETE", "deleted")])
def test_a_closed_endpoint_is_a_conflict_and_costs_nothing(konsole, fail, method, state):
    failed = fail(1)
    ok(konsole.api.request(method, f"/webhooks/{failed[0]['endpoint_id']}", json={"active": False}))
    assert f"endpoint is {state}" in refused(konsole.api.replay(failed), 409)
    assert (konsole.api.quota()["used"], konsole.api.delivery()["status"]) == (0, "failed")


def test_a_selection_has_1_to_100_known_deliveries(konsole, fail):
    konsole.api.change_account(plan="unlimited")
    failed = fail(101)
    assert "100" in refused(konsole.api.replay(failed), 422)
    refused(konsole.api.replay([]), 422)
    assert "whd_gone" in refused(konsole.api.replay([failed[0], {"id": "whd_gone"}]), 404)
    ok(konsole.api.replay(failed[:100]), 202)
    assert [konsole.api.quota()[name] for name in ("limit", "used", "remaining")] == [None, 100, None]


@pytest.fixture(params=["Pacific/Kiritimati", "America/Los_Angeles"])
def local_zone(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("local_zone")
def test_the_quota_and_its_grants_turn_at_midnight_utc(konsole, fail):
    failed = fail(8)
    konsole.clock.now = datetime(2099, 12, 31, 23, 59, 59, tzinfo=UTC).timestamp()
    ok(konsole.api.post("/accounts/acme/grants", json={"replays": 2, "reason": "Our outage"}), 201)
    ok(konsole.api.replay(failed[:7]), 202)
    assert "plus 2 granted" in refused(konsole.api.replay(failed[7:]), 402)
    assert konsole.api.quota()["resets_at"] == "2100-01-01T00:00:00+00:00"
    konsole.clock.advance(1)
    ok(konsole.api.replay(failed[7:]), 202)
    assert [konsole.api.quota()[name] for name in ("limit", "used", "remaining")] == [5, 1, 4]
