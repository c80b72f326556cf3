"""`GET /listen` and `POST /triggers`."""

import hmac
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from konsole.models.base import db
from konsole.services.actors import CLI
from konsole.services.catalogue import samples
from konsole.services.events import listening
from konsole.services.settings import keys
from tests.support.client import eventually, ok, refused
from tests.support.integrating import VERIFIERS, accepts


def listen(api, after=0, **query):
    return ok(api.get("/listen", params={"after": after, "wait": 0, **query}))


def ids(heard):
    return [item["id"] for item in heard["items"]]


def drain(api, after=0, **query):
    """The ids in each answer, until one is empty."""
    answers = []
    while (heard := listen(api, after, **query))["items"]:
        answers.append(ids(heard))
        after = heard["cursor"]
    return answers


def sample(api, **fields):
    return api.publish(livemode=False, **fields)["id"]


@pytest.fixture
def polls(konsole, monkeypatch):
    """Long polls in the background. `parked` has an entry for each one that is between two looks at the database."""
    parked, go_on, stopping = [], threading.Event(), konsole.runtime.stopping
    wait = stopping.wait

    def park(seconds):
        parked.append(True)
        go_on.wait(30)
        return wait(0.01)

    monkeypatch.setattr(stopping, "wait", park)
    with ThreadPoolExecutor(listening.MOST_WAITING) as pool:

        def start(api=konsole.api):
            count = len(parked)
            poll = pool.submit(api.get, "/listen", params={"after": 0, "wait": 30})
            eventually(lambda: len(parked) > count)
            return poll

        yield SimpleNamespace(start=start, go_on=go_on.set)
        stopping.set()
        go_on.set()


def test_a_listener_starts_from_now_and_gets_requests_that_verify(konsole):
    own = konsole.account_api()
    sample(konsole.api)
    start = ok(own.get("/listen"))
    data = '{"z":1.10,"n":"Aïcha 💳 \\u0000 \\ud83d"}'
    ok(konsole.api.post("/events", content=f'{{"event":"a.b","livemode":false,"data":{data}}}'))

    heard = listen(own, start["cursor"])
    (item,) = heard["items"]
    assert (start["items"], heard["secret"], item["type"]) == ([], start["secret"], "a.b")
    assert data in item["body"]
    request = SimpleNamespace(body=item["body"].encode(), headers=item["headers"])
    assert all(accepts(verify, start["secret"], request) for verify in VERIFIERS)
    assert listen(own, start["cursor"])["items"] == [item]
    assert listen(own, heard["cursor"])["items"] == []


def test_each_account_has_its_own_feed_and_secret(konsole):
    konsole.api.add_account("other")
    ours, theirs = sample(konsole.api), sample(konsole.api, account="other")
    first, second = listen(konsole.account_api()), listen(konsole.account_api("other"))
    assert (ids(first), ids(second)) == ([ours], [theirs])
    assert second["secret"] != first["secret"] == listen(konsole.api)["secret"]
    assert "Konsole-Account" in refused(konsole.platform_api(None).get("/listen"), 422)


def test_modes_are_kept_apart_however_many_of_the_other_there_are(konsole, monkeypatch):
    monkeypatch.setattr(listening, "STRIDE", 7)
    listen(konsole.api, live=True)
    live, test = konsole.api.publish_many(30), sample(konsole.api)
    assert drain(konsole.api) == [[test]]
    assert [one for answer in drain(konsole.api, live=True) for one in answer] == live


def test_an_answer_is_bounded_in_events_and_in_bytes(konsole):
    listen(konsole.api)
    small = konsole.api.publish_many(101)
    assert drain(konsole.api, live=True) == [small[:100], small[100:]]
    large = [sample(konsole.api, data={"note": "x" * 1_000_000}) for _ in range(5)]
    assert drain(konsole.api) == [large[:4], large[4:]]


def test_the_cursor_skips_nothing_while_publishers_race(konsole):
    heard, after = [], 0
    with ThreadPoolExecutor(4) as pool:
        # With a key each trigger has a transaction of its own, so on PostgreSQL they commit in any order.
        body = {"event": "payment.succeeded"}
        sent = [
            pool.submit(konsole.api.post, "/triggers", json=body, headers={"Idempotency-Key": str(n)})
            for n in range(40)
        ]
        while True:
            finished, answer = all(one.done() for one in sent), listen(konsole.api, after)
            heard, after = heard + ids(answer), answer["cursor"]
            if finished:
                break
    assert sorted(heard) == sorted(ok(one.result())["event"]["id"] for one in sent)


def test_restriction_pauses_the_feed_and_skips_only_what_it_recorded(konsole):
    before = sample(konsole.api)
    konsole.api.change_account(restricted=True)
    sample(konsole.api)
    paused = listen(konsole.api)
    assert (paused["items"], paused["cursor"], paused["restricted"]) == ([], 0, True)
    konsole.api.change_account(restricted=False)
    after = sample(konsole.api)
    assert drain(konsole.api) == [[before, after]]


def test_inbound_events_are_never_handed_out(konsole, receiver):
    listen(konsole.api, live=True)
    new = {"name": "Pay", "scheme": "qvard", "secret": "shared secret", "handler_url": receiver.url}
    source, body = ok(konsole.api.post("/sources", json=new))["source"], b'{"id":"A-1","status":"completed"}'
    signed = {"X-Qvard-Signature": hmac.digest(b"shared secret", body, "sha256").hex()}
    ok(konsole.visitor().post(f"/in/{source['id']}", content=body, headers=signed))
    assert drain(konsole.api) == drain(konsole.api, live=True) == []


def test_another_profile_gives_its_own_body_and_signature(konsole):
    sample(konsole.api, event="payment.failed"), sample(konsole.api, data={}), sample(konsole.api)
    heard = listen(konsole.api, profile="qvard")
    (item,) = heard["items"]
    assert item["body"] == '{"id":"A-1042","status":"completed"}'
    assert (
        item["headers"]["X-Qvard-Signature"]
        == hmac.digest(heard["secret"].encode(), item["body"].encode(), "sha256").hex()
    )


def test_bad_parameters_are_named(konsole):
    for name, value in [("after", "x"), ("after", -1), ("after", 10**30), ("after", 1), ("wait", 31), ("wait", "nan")]:
        answer = konsole.api.get("/listen", params={name: value})
        refused(answer, 422)
        assert list(answer.json()["errors"]) == [name]
    refused(konsole.api.get("/listen?profile=none"), 404)


def test_a_poll_waits_for_an_event_or_for_its_time(konsole, polls):
    poll = polls.start()
    event = sample(konsole.api)
    polls.go_on()
    assert ids(ok(poll.result())) == [event]
    assert listen(konsole.api, after=1, wait=0.05)["items"] == []


def test_polls_hold_no_connection_leave_threads_free_and_end_on_a_stop(konsole, polls):
    waiting = [polls.start() for _ in range(listening.MOST_WAITING)]
    assert konsole.call(lambda: db.engine.pool.checkedout()) == 0
    assert listen(konsole.api, wait=30)["pause"] == 1

    konsole.runtime.stopping.set()
    polls.go_on()
    assert [ok(poll.result())["pause"] for poll in waiting] == [1] * len(waiting)
    konsole.runtime.stopping.clear()
    assert listen(konsole.api, wait=0.05)["pause"] == 0


def test_a_key_that_is_revoked_during_the_wait_gets_nothing(konsole, polls):
    key, token = konsole.call(keys.create, CLI, keys.NewKey(account="acme"))
    poll = polls.start(konsole.client(token))
    konsole.call(keys.revoke, CLI, key.id)
    sample(konsole.api)
    polls.go_on()
    refused(poll.result(), 401)


def test_samples_reach_test_endpoints_and_never_a_live_one(konsole, make_receiver):
    live, test, own = make_receiver(), make_receiver(), konsole.account_api()
    own.add_endpoint(live.url), own.add_endpoint(test.url, livemode=False)
    events = [ok(own.post("/triggers", json={"event": kind}), 202)["event"] for kind in samples.TYPES]
    konsole.deliver()
    assert live.requests == []
    assert sorted((one.json for one in test.requests), key=lambda one: one["id"]) == events
    assert [(one["type"], one["livemode"]) for one in events] == [(kind, False) for kind in samples.TYPES]
    assert len({one["data"]["reference"] for one in events}) == len(events)


def test_a_trigger_can_be_nothing_but_a_sample(konsole):
    own = konsole.account_api()
    assert "payout.succeeded" in refused(own.post("/triggers", json={"event": "payment.stolen"}), 422)
    forged = {"event": "payment.succeeded", "livemode": True, "data": {"amount": 1}}
    event = ok(own.post("/triggers", json=forged))["event"]
    assert (event["livemode"], event["data"]["amount"]) == (False, 15000)
    refused(own.post("/triggers", json={"event": "payment.succeeded", "account": "other"}), 422)
