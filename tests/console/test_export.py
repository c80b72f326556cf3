"""Lists as CSV."""

import csv
import hmac
import io
import re

import pytest

from konsole.base.times import moment
from konsole.services import exports
from konsole.services.accounts import accounts
from konsole.services.actors import CLI
from konsole.services.events import text_search
from tests.support.client import ok

LISTS = ("deliveries", "events", "endpoints", "accounts", "audit")
URL = "http://127.0.0.1:9/hook"


def exported(console, name, **filters):
    answer = console.get(f"/export/{name}.csv", params=filters)
    assert (answer.status_code, answer.headers["Content-Type"]) == (200, "text/csv; charset=utf-8")
    header, *rows = csv.reader(io.StringIO(answer.content.decode("utf-8-sig"), newline=""))
    return [dict(zip(header, row, strict=True)) for row in rows]


def listed(console, name, **filters):
    page = console.get(f"/{name}", params={"per_page": 100, **filters}).text
    return re.findall(r'<tr id="(?:account-)?([^"]+)"', page)


@pytest.fixture
def busy(konsole, receiver, monkeypatch):
    """Several chunks of every list, in two accounts."""
    monkeypatch.setattr(exports, "CHUNK", 2)
    for account in ("other", "third"):
        konsole.api.add_account(account, plan="growth")
    for account in ("acme", "other"):
        konsole.api.add_endpoint(receiver.url, account=account)
        konsole.api.add_endpoint(URL, account=account, active=False, description="Old shop")
        konsole.api.publish_many(3, account=account)
        konsole.api.publish("refund.succeeded", {"reference": "R-1", "note": "wrong size"}, account=account)
    konsole.deliver()
    return konsole


def test_an_export_holds_the_rows_of_its_list_in_order(busy):
    console = busy.console("viewer")
    for name, filters, count in [
        ("deliveries", {}, 16),
        ("deliveries", {"status": "undelivered", "account": "other"}, 4),
        ("deliveries", {"q": "A-1"}, 4),
        ("deliveries", {"q": "wrong size"}, 4),
        ("deliveries", {"inbound": "true"}, 0),
        ("events", {}, 8),
        ("events", {"type": "refund.succeeded"}, 2),
        ("events", {"q": "wrong size"}, 2),
        ("endpoints", {}, 4),
        ("endpoints", {"q": "old SHOP", "active": "false"}, 2),
        ("accounts", {}, 3),
        ("accounts", {"plan": "growth"}, 2),
        ("audit", {"action": "endpoint.created"}, 4),
    ]:
        ids = [row["id"] for row in exported(console, name, **filters)]
        assert (ids, len(ids)) == (listed(console, name, **filters), count), (name, filters)


def test_a_search_for_text_is_exported_to_its_end(busy, monkeypatch):
    monkeypatch.setattr(text_search, "MOST_ROWS", 1)
    monkeypatch.setattr(text_search, "_BATCH_ROWS", 1)
    console = busy.console("viewer")
    assert len(listed(console, "events", q="wrong size")) == 1
    assert [row["account"] for row in exported(console, "events", q="wrong size")] == ["other", "acme"]


def test_the_inbound_ledger_is_exported_under_its_own_filters(busy, receiver):
    for account, active in (("acme", True), ("other", False)):
        new = {"name": "Code", "scheme": "github", "secret": "a secret", "handler_url": receiver.url}
        source = ok(busy.api.post("/sources", json=new, headers={"Konsole-Account": account}))["source"]
        ok(busy.api.put(f"/sources/{source['id']}", json={"active": active}, headers={"Konsole-Account": account}))
        signature = {"X-Hub-Signature-256": f"sha256={hmac.new(b'a secret', b'{}', 'sha256').hexdigest()}"}
        for provider_id in ("p1", "p2", "p3", "p3"):
            ok(
                busy.visitor().post(
                    source["url"], content=b"{}", headers={"X-GitHub-Delivery": provider_id, **signature}
                )
            )
    busy.deliver()

    console = busy.console("viewer")
    dead = [(row["account"], row["provider_id"], row["repeats"]) for row in exported(console, "inbound", state="dead")]
    assert dead == [("other", "p3", "1"), ("other", "p2", "0"), ("other", "p1", "0")]
    assert len(exported(console, "inbound")) == len(exported(console, "deliveries", inbound="true")) == 6


def test_a_customer_exports_only_its_own_account(busy):
    console = busy.console("viewer", "other")
    for name in set(LISTS) - {"accounts"}:
        assert {row["account"] for row in exported(console, name)} == {"other"}
    assert exported(console, "deliveries", account="acme") == []
    assert busy.visitor().get("/export/events.csv").headers["Location"].startswith("/login")


def test_a_row_has_the_reference_and_outcome_but_no_payload_or_secret(konsole):
    console = konsole.console()
    endpoint = konsole.api.add_endpoint(
        "http://shop:hidden-1@127.0.0.1:9/", headers={"X-Token": "hidden-2"}, secret="hidden-3", active=False
    )
    event = konsole.api.publish(data={"reference": '=1+1,"é"\n', "card": "hidden-4"})

    (row,) = exported(console, "deliveries")
    assert (row["reference"], row["status"], row["attempts"], row["inbound"]) == ('\'=1+1,"é"\n', "held", "0", "false")
    assert (row["event_id"], row["endpoint_id"], row["url"]) == (event["id"], endpoint["id"], endpoint["url"])
    assert row["created"] == ok(konsole.api.get(f"/deliveries/{row['id']}"))["delivery"]["created_at"]
    assert [exported(console, name)[0]["held"] for name in ("events", "endpoints", "accounts")] == ["1"] * 3
    assert [name for name in LISTS if "hidden-" in console.get(f"/export/{name}.csv").text] == []


def test_an_export_is_audited_and_a_refused_one_is_not(konsole):
    console = konsole.console("viewer")
    assert {console.get(f"/export/{name}.csv?since=soon").status_code for name in ("deliveries", "audit")} == {422}
    exported(console, "deliveries", account="acme", status="failed")

    _, entry = exported(console, "audit", action="list.exported")
    assert (entry["actor"], entry["account"]) == ("viewer@platform.example", "acme")
    assert (entry["summary"], entry["details"]) == ("exported the deliveries as CSV", "status: failed; account: acme")


def test_an_export_reads_its_filter_in_the_users_zone_and_writes_english_and_utc(busy):
    console = busy.console()
    in_english = exported(console, "audit", action="endpoint.created")
    soon = f"{moment(busy.clock.now + 60):%Y-%m-%dT%H:%M:%S}"
    busy.execute("UPDATE users SET language = 'fr', time_zone = 'Africa/Douala'")
    assert exported(console, "audit", action="endpoint.created") == in_english
    # In Douala, that time of day was almost an hour ago.
    for filters, count in (({}, 16), ({"q": "wrong size"}, 4)):
        rows = exported(console, "deliveries", since=soon, **filters)
        assert [row["created"][-6:] for row in rows] == ["+00:00"] * count
        assert exported(console, "deliveries", since=f"{soon}Z", **filters) == []


def test_the_audit_export_names_its_actors_in_english(konsole):
    konsole.call(accounts.update, CLI, "acme", accounts.AccountChange(name="Acme"))
    staff, customer = konsole.console(), konsole.console(account="acme")
    konsole.execute("UPDATE users SET language = 'fr'")
    actors = [exported(one, "audit", action="account.changed")[0]["actor"] for one in (staff, customer)]
    assert actors == ["command line", "The platform"]
