"""Idempotency-Key on the POSTs other than publishing."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from konsole.base.times import DAY
from konsole.services import idempotency
from tests.support.client import eventually, ok, refused

KEY = {"Idempotency-Key": "once"}


@pytest.mark.parametrize("path", ["/webhooks", "/webhooks/{id}/test", "/webhooks/{id}/rotate-secret"])
def test_repeats_that_arrive_together_get_the_first_result(konsole, receiver, path):
    url = path.format(id=konsole.api.add_endpoint(receiver.url)["id"])
    body = {"url": receiver.url} if path == "/webhooks" else None
    before = len(konsole.query("SELECT id FROM audit_entries"))
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: ok(konsole.api.post(url, json=body, headers=KEY)), range(8)))
    assert answers == [answers[0]] * 8
    assert len(konsole.query("SELECT id FROM audit_entries")) == before + 1


def test_the_same_key_with_another_body_or_path_is_a_conflict(konsole, receiver):
    ok(konsole.api.post("/webhooks", json={"url": receiver.url}, headers=KEY), 201)
    for path, body in [("/webhooks", {"url": receiver.url + "2"}), ("/events", {"event": "a", "data": {}})]:
        assert "different request" in refused(konsole.api.post(path, json=body, headers=KEY), 409)


def test_a_refusal_leaves_the_key_free(konsole, receiver):
    refused(konsole.api.post("/webhooks", json={"url": "nonsense"}, headers=KEY), 422)
    refused(konsole.api.post("/webhooks/we_none/test", headers=KEY), 404)
    assert konsole.api.post("/webhooks", json={"url": receiver.url}, headers=KEY).status_code == 201


def test_keys_are_kept_apart_by_account_and_kind(konsole, receiver):
    konsole.api.add_account("other")
    clients = [konsole.api, konsole.platform_api("other"), konsole.account_api(), konsole.account_api()]
    made = [ok(one.post("/webhooks", json={"url": receiver.url}, headers=KEY))["endpoint"]["id"] for one in clients]
    assert (len(set(made)), made[2]) == (3, made[3])


def test_a_kept_secret_is_encrypted_and_the_key_lasts_a_day(konsole, receiver):
    def create():
        konsole.call(idempotency.expire)
        return ok(konsole.api.post("/webhooks", json={"url": receiver.url}, headers=KEY))["endpoint"]

    first = create()
    assert "whsec_" not in str(konsole.query("SELECT * FROM idempotency_keys"))
    konsole.clock.advance(DAY)
    assert create() == first
    konsole.clock.advance(DAY)
    assert create() != first


def test_a_key_is_taken_over_only_when_its_request_no_longer_runs(konsole, monkeypatch):
    monkeypatch.setattr(idempotency, "RENEWED_EVERY", 0.01)
    key = idempotency.Key("id", "fingerprint")

    def repeat():
        return konsole.call(idempotency.once, key, lambda: b"second", atomic=False)

    def first():
        konsole.clock.advance(600)
        eventually(lambda: konsole.query("SELECT created_at FROM idempotency_keys") == [(konsole.clock.now,)])
        repeats.append(pool.submit(repeat))
        assert not wait(repeats, timeout=0.2).done
        return b"first"

    with ThreadPoolExecutor(1) as pool:
        repeats = []
        assert konsole.call(idempotency.once, key, first, atomic=False) == b"first"
        assert repeats[0].result() == b"first"

    konsole.execute("UPDATE idempotency_keys SET result = NULL")
    konsole.clock.advance(600)
    assert repeat() == b"second"
