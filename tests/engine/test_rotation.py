"""Rotation breaks no receiver, whichever secret it has. The receivers here use the real verifiers."""

import base64
from datetime import UTC, datetime

import pytest
from standardwebhooks import Webhook

from tests.support.client import ok, refused
from tests.support.integrating import VERIFIERS, accepts, by_standard, by_svix, by_wajub, checking
from tests.support.reading import words


def rotate(konsole, endpoint, **body):
    return ok(konsole.api.post(f"/webhooks/{endpoint['id']}/rotate-secret", json=body))["endpoint"]["secret"]


def send(konsole):
    """The statuses that a new event gets without the clock moving."""
    event = konsole.api.publish()
    konsole.deliver()
    return [attempt["status_code"] for attempt in konsole.api.delivery(event=event["id"])["attempts"]]


@pytest.fixture
def endpoint(konsole, receiver):
    return konsole.api.add_endpoint(receiver.url)


@pytest.mark.parametrize("verify", VERIFIERS)
def test_a_receiver_that_keeps_the_old_secret_notices_nothing(konsole, receiver, endpoint, verify):
    receiver.answer = checking(verify, endpoint["secret"])
    rotate(konsole, endpoint)
    assert [send(konsole), send(konsole)] == [[200], [200]]


@pytest.mark.parametrize(("verify", "first"), [(by_wajub, [401, 200]), (by_standard, [200]), (by_svix, [200])])
def test_a_receiver_that_takes_the_new_secret_at_once_waits_for_nothing(konsole, receiver, endpoint, verify, first):
    receiver.answer = checking(verify, rotate(konsole, endpoint))
    assert [send(konsole), send(konsole)] == [first, [200]]


def test_a_receiver_that_rolls_back_is_followed(konsole, receiver, endpoint):
    receiver.answer = checking(by_wajub, rotate(konsole, endpoint))
    send(konsole)
    receiver.answer = checking(by_wajub, endpoint["secret"])
    assert [send(konsole), send(konsole)] == [[401, 200], [200]]


def test_the_old_secret_ends_with_the_overlap(konsole, receiver, endpoint):
    new = rotate(konsole, endpoint, overlap=60)
    konsole.clock.advance(59)
    send(konsole)
    assert ok(konsole.api.get(f"/webhooks/{endpoint['id']}"))["endpoint"]["overlap_until"]
    konsole.clock.advance(1)
    send(konsole)
    assert ok(konsole.api.get(f"/webhooks/{endpoint['id']}"))["endpoint"]["overlap_until"] is None
    during, after = receiver.requests
    for verify in VERIFIERS:
        assert accepts(verify, endpoint["secret"], during)
        assert (accepts(verify, endpoint["secret"], after), accepts(verify, new, after)) == (False, True)


def test_the_overlap_is_a_day_by_default(konsole, receiver, endpoint):
    ok(konsole.api.post(f"/webhooks/{endpoint['id']}/rotate-secret"))
    for seconds in (86399, 1):
        konsole.clock.advance(seconds)
        send(konsole)
    assert [len(request.headers["webhook-signature"].split()) for request in receiver.requests] == [2, 1]


def test_an_overlap_of_0_ends_every_earlier_secret_even_for_a_retry(konsole, receiver, endpoint):
    leaked = [endpoint["secret"], rotate(konsole, endpoint)]
    receiver.answer = 500
    send(konsole)
    receiver.requests.clear()
    new = rotate(konsole, endpoint, overlap=0)
    konsole.clock.advance(30)
    konsole.deliver()
    (request,) = receiver.requests
    for verify in VERIFIERS:
        assert [accepts(verify, secret, request) for secret in (*leaked, new)] == [False, False, True]


@pytest.mark.parametrize("verify", VERIFIERS)
@pytest.mark.parametrize("held", range(3))
def test_after_two_rotations_each_of_the_three_secrets_works(konsole, receiver, endpoint, verify, held):
    secrets = [endpoint["secret"], rotate(konsole, endpoint), rotate(konsole, endpoint)]
    receiver.answer = checking(verify, secrets[held])
    first = send(konsole)
    # The single signature has one extra attempt a failure, and the newest secret gets it first.
    if verify is by_wajub and held == 1:
        assert first == [401, 401]
        konsole.clock.advance(30)
        konsole.deliver()
    assert konsole.api.delivery()["status"] == "succeeded"
    assert send(konsole) == [200]


@pytest.mark.parametrize("answer", [429, (503, b"", {"Retry-After": "60"})])
def test_an_endpoint_that_asks_to_wait_gets_no_extra_attempt(konsole, receiver, answer):
    rotate(konsole, konsole.api.add_endpoint(receiver.url))
    receiver.answer = answer
    konsole.api.publish()
    konsole.deliver()
    assert [one["started_by"] for one in konsole.api.delivery()["attempts"]] == ["publish"]


def test_the_extra_attempt_is_outside_the_schedule(konsole, receiver):
    endpoint = konsole.api.add_endpoint(receiver.url, profile=konsole.api.add_profile(max_attempts=2))
    rotate(konsole, endpoint)
    receiver.answer = 500
    konsole.api.publish()
    konsole.run_schedules()
    delivery = konsole.api.delivery()
    assert [one["started_by"] for one in delivery["attempts"]] == [
        "publish",
        "other_secret",
        "schedule",
        "other_secret",
    ]
    assert delivery["status"] == "failed"


@pytest.mark.parametrize(
    ("secret", "standard_key"),
    [
        ("whsec_" + base64.b64encode(b"imported from elsewhere!").decode(), None),
        ("whsec_" + base64.b64encode(b"it has no padding").decode().rstrip("="), None),
        ("a plain sécret", "a plain sécret".encode()),
        ("whsec_not base64!", b"whsec_not base64!"),
    ],
)
def test_an_imported_secret_verifies_and_overlaps(konsole, receiver, secret, standard_key):
    endpoint = konsole.api.add_endpoint(receiver.url, secret=secret)
    assert endpoint["secret"] == secret
    send(konsole)
    new = rotate(konsole, endpoint)
    send(konsole)
    for request in receiver.requests:
        assert accepts(by_wajub, secret, request)
        assert all(accepts(verify, standard_key or secret, request) for verify in (by_standard, by_svix))
    assert [accepts(by_standard, new, request) for request in receiver.requests] == [False, True]


def test_a_repeated_request_rotates_once(konsole, receiver, endpoint):
    path, once = f"/webhooks/{endpoint['id']}/rotate-secret", {"Idempotency-Key": "rotate-1"}
    assert ok(konsole.api.post(path, headers=once)) == ok(konsole.api.post(path, headers=once))
    send(konsole)
    assert len(receiver.requests[0].headers["webhook-signature"].split()) == 2


@pytest.mark.parametrize("overlap", [-1, 1e30, "soon"])
def test_a_bad_overlap_changes_nothing(konsole, receiver, endpoint, overlap):
    assert "overlap" in refused(
        konsole.api.post(f"/webhooks/{endpoint['id']}/rotate-secret", json={"overlap": overlap}), 422
    )
    assert ok(konsole.api.get(f"/webhooks/{endpoint['id']}"))["endpoint"]["overlap_until"] is None


@pytest.mark.parametrize("held", range(3))
def test_a_test_passes_whichever_secret_in_force_the_receiver_holds(konsole, receiver, endpoint, held):
    secrets = [endpoint["secret"], rotate(konsole, endpoint), rotate(konsole, endpoint)]
    receiver.answer = checking(by_wajub, secrets[held])
    attempt = ok(konsole.api.post(f"/webhooks/{endpoint['id']}/test"))["attempt"]
    assert (attempt["cause"], attempt["started_by"]) == (None, "test")


def test_a_second_rotation_keeps_the_receivers_secret_for_its_whole_overlap(konsole, receiver, endpoint):
    receiver.answer = checking(by_wajub, endpoint["secret"])
    rotate(konsole, endpoint, overlap=3600)
    rotate(konsole, endpoint, overlap=7 * 86400)
    assert "The old secrets expire in 7 d" in words(konsole.console().get(f"/endpoints/{endpoint['id']}"))
    konsole.clock.advance(7 * 86400 - 1)
    konsole.api.publish()
    konsole.deliver()
    at, request = datetime.fromtimestamp(konsole.clock.now, UTC), receiver.requests[0]
    signature = Webhook(endpoint["secret"]).sign(request.headers["webhook-id"], at, request.body.decode())
    assert signature in request.headers["webhook-signature"].split()


def test_a_rotation_takes_the_secret_that_it_is_given(konsole, receiver, endpoint):
    assert rotate(konsole, endpoint, secret="the shop chose this", overlap=0) == "the shop chose this"
    receiver.answer = checking(by_wajub, "the shop chose this")
    konsole.api.publish()
    konsole.deliver()
    assert konsole.api.delivery()["status"] == "succeeded"


def test_the_timeline_does_not_say_that_an_overlap_lasted_when_it_was_cut_short(konsole, receiver):
    path = f"/endpoints/{konsole.api.add_endpoint(receiver.url)['id']}"
    console = konsole.console()
    for overlap in (86400, 0):
        console.post(f"{path}/rotate", data={"overlap": overlap})
    assert "The old secret was set to expire after 1 d." in words(console.get(path))
