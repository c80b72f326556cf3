"""examples/receiver.py, as docs/receiving.md describes it, against Konsole."""

import itertools
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from flask import Flask

from examples import receiver as example
from tests.support.client import ok
from tests.support.integrating import served
from tests.support.server import ROOT

SECRET = "whsec_c2hvcCBzZWNyZXQgZm9yIHRoZSB0ZXN0cw=="


class Shop:
    def __init__(self, konsole, cleanup):
        self.konsole, self.app = konsole, example.create_app()
        self.url = cleanup.enter_context(served(self.app)) + "/webhooks"
        self.endpoint = konsole.api.add_endpoint(self.url, secret=SECRET)

    def run(self, *arguments):
        return self.app.test_cli_runner().invoke(args=arguments, catch_exceptions=False).stdout

    def sql(self, statement):
        with closing(sqlite3.connect(self.app.config["DATABASE"])) as db:
            return db.execute(statement).fetchall()

    def get(self, kind="payment.succeeded", **data):
        """Publish and deliver an event. Returns its delivery."""
        event = self.konsole.api.publish(kind, data or None)
        self.konsole.deliver()
        return self.konsole.api.delivery(event=event["id"])

    def decisions(self):
        api = self.konsole.api
        deliveries = (api.delivery(event=one["event_id"], endpoint=one["endpoint_id"]) for one in api.deliveries())
        return sorted((one["status_code"], one["response_body"]) for found in deliveries for one in found["attempts"])


@pytest.fixture
def shop(konsole, cleanup, monkeypatch, tmp_path):
    for name, value in {"SHOP_SECRET": SECRET, "SHOP_DATABASE": str(tmp_path / "shop.db"), "no_proxy": "*"}.items():
        monkeypatch.setenv(name, value)
    made = Shop(konsole, cleanup)
    made.run("order", "A-1042")
    return made


def test_repeats_get_200_and_ship_nothing_more(konsole, shop, caplog):
    konsole.api.add_endpoint(shop.url, secret=SECRET)
    event = konsole.api.publish()
    konsole.deliver()
    shop.run("work")
    deliveries = konsole.api.deliveries()
    ok(konsole.api.replay(deliveries[:1], force=True))
    konsole.deliver()
    shop.run("work")
    assert shop.decisions() == [(200, "queued"), (200, "repeat"), (200, "repeat")]
    assert shop.sql("SELECT * FROM shipments") == [("A-1042",)]
    assert f"delivery='{deliveries[0]['id']}' event={event['id']} type=payment.succeeded decision=repeat" in caplog.text


def test_copies_that_arrive_at_once_queue_one_job(konsole, shop, receiver):
    konsole.api.add_endpoint(receiver.url, secret=SECRET)
    konsole.api.change_endpoint(shop.endpoint, active=False)
    konsole.api.publish()
    konsole.deliver()
    (sent,) = receiver.requests
    with httpx.Client(verify=False) as client, ThreadPoolExecutor(8) as pool:
        answers = pool.map(
            lambda _: client.post(shop.url, content=sent.body, headers=dict(sent.headers)).text, range(8)
        )
        assert sorted(answers) == ["queued", *["repeat"] * 7]


def test_every_order_of_arrival_ends_the_same(shop):
    for number, kinds in enumerate(
        itertools.permutations(["payment.processing", "payment.failed", "payment.succeeded"])
    ):
        shop.run("order", f"B-{number}")
        for kind in kinds:
            shop.get(kind, reference=f"B-{number}")
    shop.get("refund.succeeded"), shop.get("payment.succeeded")
    shop.run("work")
    assert shop.sql("SELECT * FROM orders ORDER BY 1") == [
        ("A-1042", "refunded"),
        *((f"B-{n}", "paid") for n in range(6)),
    ]
    assert shop.sql("SELECT * FROM shipments") == [(f"B-{n}",) for n in range(6)]


def test_an_unknown_order_gets_200_and_is_paid_once_it_exists(shop):
    shop.get(reference=77), shop.get("payout.succeeded")
    assert shop.decisions() == [(200, "ignored"), (200, "unknown_order")]
    assert "waits for the order 77" in shop.run("work")
    shop.run("order", "77")
    assert "makes 77 paid" in shop.run("work")
    assert shop.run("work") == ""


def test_a_failure_to_queue_leaves_the_event_unhandled_for_the_retry(konsole, shop):
    shop.sql("ALTER TABLE jobs RENAME TO away")
    assert (shop.get()["last_status_code"], shop.sql("SELECT * FROM handled")) == (500, [])
    shop.sql("ALTER TABLE away RENAME TO jobs")
    konsole.run_schedules()
    assert "makes A-1042 paid" in shop.run("work")


def test_wrong_stale_and_odd_signatures_get_401(konsole, shop):
    for headers in ({}, {"X-Wajub-Signature": "v1=é".encode(), "X-Wajub-Timestamp": "soon"}):
        assert httpx.post(shop.url, content=b"{}", headers=headers, verify=False).status_code == 401
    shop.app.config["SECRET"] = "another"
    assert shop.get()["cause"] == "signature"
    shop.app.config["SECRET"] = SECRET
    konsole.clock.advance(-600)
    assert shop.get()["cause"] == "signature"
    assert shop.sql("SELECT * FROM jobs") == []


def test_an_event_with_only_an_id_is_fetched_by_the_worker(shop, cleanup, monkeypatch):
    platform, payments = Flask("platform"), {}
    platform.get("/payments/<id>")(lambda id: payments.get(id, ("Not yet", 503)))
    monkeypatch.setenv("SHOP_PLATFORM_URL", cleanup.enter_context(served(platform)))
    monkeypatch.setenv("SHOP_PLATFORM_KEY", "key")
    assert shop.get(id="pay_1")["status"] == "succeeded"
    assert shop.run("work") == ""
    payments["pay_1"] = {"reference": "A-1042"}
    assert "makes A-1042 paid" in shop.run("work")


def test_reconciling_finds_what_a_restriction_held(konsole, shop, cleanup, monkeypatch):
    monkeypatch.setenv("KONSOLE_URL", cleanup.enter_context(served(konsole.app)))
    monkeypatch.setenv("KONSOLE_API_KEY", konsole.account_api().key)
    shop.get("payment.processing")
    konsole.api.change_account(restricted=True)
    held = konsole.api.publish()
    konsole.api.publish("refund.succeeded", livemode=False)
    konsole.api.publish_many(100, "payout.succeeded")
    konsole.api.change_account(restricted=False)

    assert shop.run("reconcile") == f"{held['id']} had been missed\n"
    ok(konsole.api.post(f"/events/{held['id']}/resend"))
    konsole.deliver()
    shop.run("work")
    assert shop.decisions() == [(200, "queued"), (200, "repeat")]
    assert (shop.sql("SELECT state FROM orders"), shop.run("reconcile")) == ([("paid",)], "")


def test_the_guide_quotes_the_example_as_it_is():
    quoted = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/receiving.md").read_text())
    assert [code in (ROOT / "examples/receiver.py").read_text() for code in quoted] == [True]
