"""When an incident opens and closes, and that each is told once."""

import hmac
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from konsole.base.times import DAY, HOUR, MINUTE
from konsole.services.actors import CLI
from konsole.services.alerts import alerts, channels, notifications
from konsole.services.overview import aggregation
from tests.support.client import ok
from tests.support.watching import send, watch


@pytest.fixture
def chat(konsole, make_receiver):
    made = make_receiver()
    konsole.call(channels.save, CLI, None, channels.Chat(name="Chat", url=made.url), konsole.url)
    return made


def told(chat):
    return [request.json["text"] for request in chat.requests]


def headlines(chat):
    return [text.partition(":")[0] for text in told(chat)]


def incidents(konsole):
    return konsole.query("SELECT kind, ending FROM incidents ORDER BY id")


def test_a_run_of_failures_is_told_once_and_so_is_its_recovery(konsole, receiver, chat):
    endpoint = konsole.api.add_endpoint(receiver.url + "?token=private")
    send(konsole, receiver, (301, b"", {"Location": "/hook/?token=private"}), 3)
    watch(konsole, after=119)
    assert incidents(konsole) == []
    watch(konsole, after=1)
    (text,) = told(chat)
    assert text.startswith(f"Failing: 127.0.0.1:{receiver.port}/hook (acme)\n")
    assert "a trailing slash" in text
    assert "3 attempts in a row have failed" in text
    assert text.endswith(f"3 deliveries are retrying.\n{konsole.url}/endpoints/{endpoint['id']}")
    assert "private" not in text

    konsole.deliver()
    watch(konsole, after=8 * MINUTE)
    send(konsole, receiver, 200)
    watch(konsole, after=119)
    assert incidents(konsole) == [("failing", None)]
    watch(konsole, after=1)
    watch(konsole, after=HOUR)
    assert headlines(chat) == ["Failing", "Recovered"]
    assert "after 10 min. Nothing is left to replay." in told(chat)[1]
    assert incidents(konsole) == [("failing", "recovered")]


def test_a_short_run_and_failed_tests_raise_nothing(konsole, receiver, make_receiver):
    konsole.api.add_endpoint(receiver.url)
    tested = konsole.api.add_endpoint(make_receiver(500).url, events=["never.sent"])
    send(konsole, receiver, 500, 2)
    for _ in range(3):
        ok(konsole.api.post(f"/webhooks/{tested['id']}/test"))
    watch(konsole, after=HOUR)
    assert incidents(konsole) == []


def test_deliveries_that_run_out_are_told_once_in_the_same_incident(konsole, receiver, chat):
    konsole.api.add_endpoint(
        receiver.url, profile=konsole.api.add_profile(first_wait=DAY, max_wait=DAY, max_attempts=2)
    )
    send(konsole, receiver, 500, 3)
    watch(konsole, after=5 * MINUTE)
    # Long after the minutes in which they were created have gone from the rollups.
    for _ in range(2):
        konsole.run_schedules()
        watch(konsole)
        send(konsole, receiver, 500)
    assert headlines(chat) == ["Failing", "Out of attempts"]
    assert "3 deliveries ran out of attempts" in told(chat)[1]
    assert konsole.query("SELECT exhausted FROM incidents") == [(4,)]

    send(konsole, receiver, 200)
    watch(konsole, after=2 * MINUTE)
    assert "1 delivery is retrying. 4 deliveries need a replay." in told(chat)[2]


def test_one_delivery_that_runs_out_is_enough(konsole, receiver, chat):
    konsole.api.add_endpoint(receiver.url, profile=konsole.api.add_profile(max_attempts=1))
    send(konsole, receiver, 404)
    watch(konsole)
    send(konsole, receiver, 404, 5)
    watch(konsole, after=HOUR)
    assert (incidents(konsole), headlines(chat)) == ([("exhausted", None)], ["Out of attempts"])


def test_flapping_floods_neither_the_channel_nor_the_timeline(konsole, receiver, chat):
    never_again = konsole.api.add_profile(first_wait=DAY, max_wait=DAY)
    endpoint = konsole.api.add_endpoint(receiver.url, profile=never_again)
    for answer in (500, 200) * 6:
        send(konsole, receiver, answer, 3)
        watch(konsole, after=5 * MINUTE)
    assert headlines(chat) == ["Failing", "Recovered", "Failing"]
    watch(konsole, after=25 * MINUTE)
    assert headlines(chat) == ["Failing", "Recovered", "Failing", "Recovered"]
    timeline = konsole.console().get(f"/endpoints/{endpoint['id']}").text.partition('id="timeline"')[2]
    assert (timeline.count("First failure"), timeline.count("Recovered")) == (2, 2)


def test_switching_off_closes_it_and_switching_on_does_not_reopen_it(konsole, receiver, chat):
    endpoint = konsole.api.add_endpoint(receiver.url, profile=konsole.api.add_profile(max_attempts=1))
    send(konsole, receiver, 500, 3)
    watch(konsole, after=MINUTE)
    konsole.api.change_endpoint(endpoint, active=False)
    watch(konsole)
    konsole.api.change_endpoint(endpoint, active=True)
    watch(konsole, after=HOUR)
    assert incidents(konsole) == [("exhausted", "switched_off")]
    assert headlines(chat) == ["Out of attempts", "Closed"]

    watch(konsole, after=alerts.KEPT)
    assert konsole.query("SELECT count(*) FROM notifications") == [(0,)]
    assert incidents(konsole) == []


def test_a_test_mode_endpoint_is_shown_and_not_sent(konsole, receiver, chat):
    receiver.answer = 500
    konsole.api.add_endpoint(receiver.url, livemode=False, profile=konsole.api.add_profile(max_attempts=1))
    konsole.api.publish(livemode=False)
    konsole.deliver()
    watch(konsole)
    assert (incidents(konsole), told(chat)) == ([("exhausted", None)], [])


@pytest.mark.parametrize(("mended", "wait", "ending"), [(True, 10 * MINUTE, "recovered"), (False, DAY, "quiet")])
def test_a_run_of_inbound_rejections(konsole, receiver, chat, cleanup, mended, wait, ending):
    new = {"name": "Shop <!channel>", "scheme": "qvard", "secret": "right", "handler_url": receiver.url}
    source = ok(konsole.api.post("/sources", json=new))["source"]
    provider = cleanup.enter_context(httpx.Client(transport=konsole.transport))

    def post(secret, body=b'{"id": "A-1", "status": "completed"}'):
        signature = hmac.new(secret, body, "sha256").hexdigest()
        return provider.post(source["url"], content=body, headers={"X-Qvard-Signature": signature}).status_code

    for gap in (10 * MINUTE, MINUTE, MINUTE):
        assert post(b"wrong") == 401
        watch(konsole, after=gap)
    assert incidents(konsole) == []
    for _ in range(3):
        post(b"wrong")
        watch(konsole)
    (text,) = told(chat)
    assert text.startswith("Requests to the source Shop &lt;!channel&gt; are being rejected (acme)")
    assert konsole.console().get(text.splitlines()[-1]).status_code == 200

    assert not mended or post(b"right") == 200
    watch(konsole, after=wait - 1)
    assert incidents(konsole) == [("rejections", None)]
    watch(konsole, after=1)
    assert (incidents(konsole), len(told(chat))) == ([("rejections", ending)], 2)


def test_several_processes_open_and_send_each_once_and_a_wide_outage_is_one_message(konsole, receiver, chat):
    once = konsole.api.add_profile(max_attempts=1)
    for _ in range(12):
        konsole.api.add_endpoint(receiver.url, profile=once)
    send(konsole, receiver, 500)
    with ThreadPoolExecutor(4) as threads:
        for job in (aggregation.aggregate, alerts.watch, notifications.send_due):
            list(threads.map(konsole.call, [job] * 4))
    assert incidents(konsole) == [("exhausted", None)] * 12
    (text,) = told(chat)
    assert "and 11 more\n" in text
    assert text.endswith(f"And 2 more: {konsole.url}/alerts")


def test_with_nothing_to_change_the_jobs_only_read(konsole, receiver, chat, monkeypatch):
    konsole.api.add_endpoint(receiver.url)
    send(konsole, receiver, 500, 3)
    watch(konsole, after=5 * MINUTE)
    assert len(told(chat)) == 1
    for module in (alerts, notifications):
        monkeypatch.setattr(module, "transaction", lambda: pytest.fail("a transaction was opened"))
    watch(konsole, after=HOUR)


def test_an_accounts_user_sees_only_its_own_failures(konsole, receiver):
    konsole.api.add_account("other")
    once = konsole.api.add_profile(max_attempts=1)
    ours, theirs = (konsole.api.add_endpoint(receiver.url, one, profile=once)["id"] for one in ("acme", "other"))
    for account in ("acme", "other"):
        send(konsole, receiver, 500, account=account)
    watch(konsole)
    customer = konsole.console(account="acme")
    for path in ("/", "/attention"):
        page = customer.get(path).text
        assert (ours in page, theirs in page) == (True, False)
    assert customer.get("/?account=other").status_code == 404
