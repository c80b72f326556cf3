"""Ways in which a delivery could wait for too long, or pay for a fault of Konsole's own."""

from konsole.queue import capacity, turns
from tests.support.client import ok


def test_raising_a_very_low_rate_limit_takes_effect_at_once(konsole, receiver):
    endpoint = konsole.api.add_endpoint(receiver.url, rate_limit=0.01)
    konsole.api.publish_many(3)
    konsole.deliver()
    konsole.api.change_endpoint(endpoint, rate_limit=1)
    for _ in range(3):
        konsole.deliver()
        konsole.clock.advance(1)
    assert len(receiver.requests) == 3


def test_an_attempt_cut_short_by_a_crash_resumes_ahead_of_newer_events(konsole, receiver):
    profile = konsole.api.add_profile(timeout=60)
    endpoint = konsole.api.add_endpoint(receiver.url, profile=profile, active=False, max_concurrency=1)
    cut = konsole.api.publish()
    konsole.api.change_endpoint(endpoint, active=True)
    ok(konsole.api.replay(konsole.api.deliveries()), 202)
    receiver.answer = receiver.hang
    konsole.start_sending()
    receiver.wait_for(1)
    receiver.answer = 200
    konsole.api.publish_many(5)
    konsole.clock.advance(64)
    konsole.deliver(konsole.another_dispatcher())
    assert [request.json["id"] == cut["id"] for request in receiver.requests] == [True, True, *[False] * 5]


def test_an_attempt_that_its_process_slept_through_does_not_count_against_the_schedule(konsole, receiver):
    receiver.answer, receiver.late_status = receiver.hang, None
    konsole.api.add_endpoint(receiver.url, profile=konsole.api.add_profile(timeout=60, max_attempts=1))
    konsole.api.publish()
    konsole.start_sending()
    receiver.wait_for(1)
    konsole.clock.advance(64)
    receiver.answer = 200
    receiver.release()
    konsole.deliver()
    delivery = konsole.api.delivery()
    assert (delivery["status"], [one["status_code"] for one in delivery["attempts"]]) == ("succeeded", [None, 200])


def test_an_endpoint_waiting_for_room_is_not_forgotten_behind_others_with_nothing_to_send(
    konsole, receiver, monkeypatch
):
    for name in ("SHARED", "UNTRIED", "TOTAL"):
        monkeypatch.setattr(capacity, name, 1)
    monkeypatch.setattr(turns, "ENDPOINTS_A_CYCLE", 1)
    receiver.answer, endpoints = receiver.hang, []
    for number in range(3):
        endpoints.append(konsole.api.add_endpoint(f"{receiver.url}/{number}", events=[f"kind{number}"]))
        konsole.api.publish(f"kind{number}")
        konsole.dispatcher.wake([endpoints[-1]["id"]])
        konsole.call(konsole.dispatcher.cycle)
    konsole.api.change_endpoint(endpoints[1], active=False)
    receiver.release()
    while konsole.dispatcher.busy:
        konsole.dispatcher.wait(0.05)
        konsole.call(konsole.dispatcher.cycle)
    konsole.deliver()
    assert [request.path for request in receiver.requests] == ["/hook/0", "/hook/2"]


def test_an_endpoint_whose_state_cannot_be_read_holds_up_no_other(konsole, make_receiver):
    healthy, damaged = make_receiver(), make_receiver()
    konsole.api.add_endpoint(healthy.url)
    konsole.execute(
        "UPDATE lanes SET leases = '{' WHERE endpoint_id = :id", id=konsole.api.add_endpoint(damaged.url)["id"]
    )
    konsole.api.publish()
    konsole.deliver()
    assert (len(healthy.requests), len(damaged.requests)) == (1, 0)
