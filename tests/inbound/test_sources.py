"""Sources in the API, and replaying their dead deliveries."""

import standardwebhooks

from konsole.base.times import DAY, iso
from tests.inbound.providers import OTHER, SECRET, Provider
from tests.support.client import ok, refused


def test_a_source_shows_its_secrets_only_once(konsole, receiver):
    provider = Provider(konsole, receiver.url.replace("//", "//user:hunter2@"))
    source = provider.source
    assert source["url"] == f"{konsole.url}/in/{source['id']}"
    assert (source["profile"], source.pop("handler_secret")[:6]) == ("ledger", "whsec_")
    assert konsole.api.everything("/sources") == [ok(konsole.api.get(provider.path))["source"]] == [source]
    stored = str([konsole.query(f"SELECT * FROM {name}") for name in ("sources", "endpoints", "audit_entries")])
    assert not [one for one in (SECRET, "hunter2") if one in f"{stored} {source}"]
    assert ok(konsole.api.put(provider.path, json=source))["source"] == source


def test_without_a_secret_konsole_makes_one(konsole, receiver):
    provider = Provider(konsole, receiver.url, "github", secret=None)
    ok(provider.send(secret=provider.source["secret"]), 202)
    refused(provider.send(secret=""), 401)


def test_a_line_break_after_a_secret_is_not_part_of_it(konsole, receiver):
    provider = Provider(konsole, receiver.url, secret=f"{SECRET}\n")
    ok(provider.send(), 202)
    provider.change(secret=f"{OTHER}\r\n", overlap=0)
    ok(provider.send(secret=OTHER), 202)
    konsole.console().post(f"/inbound/sources/{provider.id}/secret", data={"secret": f"{SECRET}\r\n", "overlap": 0})
    ok(provider.send(), 202)
    for secret in ("\n", "two\nlines"):
        assert "on one line" in refused(provider.api.put(provider.path, json={"secret": secret}), 422)


def test_bad_input_names_its_field_and_changes_nothing(konsole, receiver):
    provider = Provider(konsole, receiver.url)
    good = {"name": "Other", "scheme": "stripe", "secret": OTHER, "handler_url": receiver.url}
    bad = {"name": "a\0", "scheme": "paypal", "secret": "", "handler_url": "ftp://127.0.0.1/", "profile": "none"}
    for field, value in bad.items():
        for method, path in (("POST", "/sources"), ("PUT", provider.path)):
            answer = konsole.api.request(method, path, json=good | {field: value})
            assert (answer.status_code, list(answer.json()["errors"])) == (422, [field])
    assert [one["name"] for one in konsole.api.everything("/sources")] == ["stripe live"]
    refused(provider.send(secret=OTHER), 401)


def test_a_handler_may_be_on_loopback_and_that_opens_nothing_else(konsole, receiver):
    konsole.api.change_account(allowed_networks=[])
    ok(Provider(konsole, receiver.url).send())
    konsole.deliver()
    assert konsole.api.delivery()["status"] == "succeeded"
    refused(konsole.api.post("/webhooks", json={"url": receiver.url}), 422)


def test_an_account_key_reads_its_own_sources_and_changes_none(konsole, receiver):
    provider = Provider(konsole, receiver.url)
    refused(provider.send(secret=OTHER), 401)
    konsole.api.add_account("globex")
    own, other = konsole.account_api(), konsole.account_api("globex")

    assert [len(key.everything(path)) for key in (own, other) for path in ("/sources", "/rejections")] == [1, 1, 0, 0]
    assert other.everything("/rejections", source=provider.id) == []
    refused(other.get(provider.path), 404)
    refused(other.post(f"{provider.path}/replay"), 404)
    refused(own.post("/sources", json={"name": "x", "scheme": "stripe", "handler_url": receiver.url}), 403)
    refused(own.put(provider.path, json={"name": "x"}), 403)
    refused(own.delete(provider.path), 403)
    refused(own.post(f"{provider.path}/verify-rejections"), 403)
    refused(own.post(f"{provider.path}/rotate-handler-secret"), 403)
    refused(own.put(f"/webhooks/{provider.source['handler_id']}", json={"active": False}), 404)


def test_an_old_secret_lasts_for_its_overlap(konsole, receiver):
    provider = Provider(konsole, receiver.url)

    def answers():
        return [provider.send(secret=secret).status_code for secret in (SECRET, OTHER)]

    assert provider.change(secret=OTHER)["overlap_until"] == iso(konsole.clock.now + DAY)
    assert answers() == [202, 202]
    assert provider.change(overlap=60)["overlap_until"] == iso(konsole.clock.now + 60)
    konsole.clock.advance(59)
    assert answers() == [202, 202]
    konsole.clock.advance(1)
    assert answers() == [401, 202]


def test_rotating_the_handlers_secret(konsole, receiver):
    provider = Provider(konsole, receiver.url)
    rotated = ok(konsole.api.post(f"{provider.path}/rotate-handler-secret", json={"overlap": 0}))["source"]
    ok(provider.send())
    konsole.deliver()
    assert rotated["handler_secret"] != provider.source["handler_secret"]
    standardwebhooks.Webhook(rotated["handler_secret"]).verify(receiver.requests[0].body, receiver.requests[0].headers)


def test_deleting_a_source_keeps_its_events_and_drops_its_rejections(konsole, receiver):
    provider = Provider(konsole, receiver.url)
    ok(provider.send())
    refused(provider.send(secret=OTHER), 401)
    ok(konsole.api.delete(provider.path))
    refused(konsole.api.get(provider.path), 404)
    assert konsole.api.delivery()["status"] == "abandoned"
    assert konsole.query("SELECT id FROM rejections") == []


def test_all_dead_are_replayed_as_one_free_recovery(konsole, receiver, make_receiver):
    konsole.api.change_account(plan="payg")
    provider, other = Provider(konsole, receiver.url), Provider(konsole, make_receiver(500).url)
    replay = f"{provider.path}/replay"
    ok(provider.send("fine"))
    konsole.deliver()
    receiver.answer = 500
    for number in range(5):
        ok(provider.send(f"failed_{number}"))
    ok(other.send())
    konsole.run_schedules()
    later = iso(konsole.clock.now)
    ok(provider.send("abandoned"))
    provider.change(active=False)
    ok(provider.send("held"), 202)
    assert "switched off" in refused(konsole.api.post(replay), 409)
    provider.change(active=True)
    konsole.api.change_account(restricted=True)
    assert "restricted" in refused(konsole.api.post(replay), 409)
    konsole.api.change_account(restricted=False)
    assert "ISO 8601" in refused(konsole.api.post(replay, json={"since": "yesterday"}), 422)

    receiver.answer, receiver.requests[:] = 200, []
    assert ok(konsole.api.post(replay, json={"since": later, "until": later}), 202) == {"count": 0, "id": None}
    made = ok(konsole.account_api().post(replay), 202)
    assert ok(konsole.api.post(replay), 202)["count"] == 0
    konsole.recover()

    assert made["count"] == len(receiver.requests) == 7
    assert konsole.query("SELECT id FROM recoveries") == [(made["id"],)]
    assert [one["status"] for one in konsole.api.deliveries(replay=made["id"])] == ["succeeded"] * 7
    assert konsole.api.delivery(status="failed")["endpoint_id"] == other.source["handler_id"]
    assert konsole.api.quota()["used"] == 0


def test_a_period_narrows_the_replay_and_live_events_go_first(konsole, receiver):
    provider = Provider(konsole, receiver.url, max_concurrency=1)
    provider.change(active=False)
    began = konsole.clock.now
    for number in range(5):
        ok(provider.send(f"dead_{number}"))
        konsole.clock.advance(60)
    provider.change(active=True)
    period = {"since": iso(began + 60), "until": iso(began + 240)}
    assert ok(konsole.api.post(f"{provider.path}/replay", json=period))["count"] == 3
    konsole.step_recoveries()
    ok(provider.send("live"))
    konsole.deliver()
    assert [one.json["id"] for one in receiver.requests] == ["live", "dead_1", "dead_2", "dead_3"]


def test_a_source_can_be_created_switched_off(konsole, receiver):
    new = {"name": "Stripe", "scheme": "stripe", "handler_url": receiver.url, "active": False}
    assert ok(konsole.api.post("/sources", json=new))["source"]["active"] is False
