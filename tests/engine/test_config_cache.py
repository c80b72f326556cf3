"""What a process keeps of the configuration, and what another process's change makes it forget."""

import httpx
import pytest

from konsole.contracts import config_cache
from konsole.storage.transactions import transaction
from tests.support.client import ok, refused
from tests.support.instance import Instance


@pytest.fixture
def other_node(konsole, settings, cleanup):
    return cleanup.enter_context(Instance(settings, account=None))


def cached(node, *account_ids):
    def read():
        with transaction() as connection:
            return config_cache.current(connection).accounts(account_ids)

    return node.call(read)


def test_an_edit_on_another_node_is_seen_at_once_and_leaves_other_accounts_cached(konsole, other_node, receiver):
    konsole.api.add_account("other")
    endpoint = konsole.api.add_endpoint(receiver.url)
    konsole.api.add_endpoint(receiver.url, "other")
    before = cached(konsole, "acme", "other")

    other_node.api.change_endpoint(endpoint, active=False)
    other_node.api.add_account("third")
    ok(other_node.api.post(f"/webhooks/{endpoint['id']}/rotate-secret", json={}))
    other_node.account_api("other")

    konsole.api.publish()
    assert konsole.api.delivery()["status"] == "held"
    assert cached(konsole, "other")["other"] is before["other"]


def test_a_node_that_has_missed_too_many_changes_forgets_everything(konsole, other_node, receiver, monkeypatch):
    monkeypatch.setattr(config_cache, "CHANGES_KEPT", 2)
    endpoint = konsole.api.add_endpoint(receiver.url)
    assert cached(konsole, "acme")["acme"].endpoints[0].active

    other_node.api.change_endpoint(endpoint, active=False)
    for account in ("one", "two"):
        other_node.api.add_account(account)

    assert not cached(konsole, "acme")["acme"].endpoints[0].active


@pytest.mark.parametrize(
    ("given", "sent"), [("", "/"), ("?to=a@b", "/?to=a@b"), ("/é b//%2F@x?q=1/2#part", "/%C3%A9%20b//%2F@x?q=1/2")]
)
def test_a_request_goes_to_the_path_and_query_of_its_url(konsole, receiver, given, sent):
    konsole.api.add_endpoint(f"http://user:p%40ss@{httpx.URL(receiver.url).netloc.decode()}{given}")
    konsole.api.publish()
    konsole.deliver()
    assert [one.path for one in receiver.requests] == [sent]


def test_a_change_that_is_refused_leaves_the_cache_as_it_was(konsole, receiver):
    endpoint = konsole.api.add_endpoint(receiver.url)
    konsole.api.publish()
    before = cached(konsole, "acme")["acme"]

    refused(konsole.api.put(f"/webhooks/{endpoint['id']}", json={"url": f"{receiver.url}/new", "livemode": False}), 409)

    assert cached(konsole, "acme")["acme"] is before
    assert [(one.url, one.livemode) for one in before.endpoints] == [(endpoint["url"], True)]


def test_the_cache_is_bounded_and_what_it_dropped_is_still_delivered_to(konsole, receiver, monkeypatch):
    monkeypatch.setattr(config_cache, "MOST_KEPT", 4)
    accounts = [konsole.api.add_account(f"shop{number}")["id"] for number in range(6)]
    for account in accounts * 2:
        konsole.api.add_endpoint(receiver.url, account)
    first = cached(konsole, "shop0")["shop0"]

    for account in accounts:
        konsole.api.publish(account=account)
    konsole.deliver()

    assert cached(konsole, "shop0")["shop0"] is not first
    assert konsole.query("SELECT status, count(*) FROM deliveries GROUP BY status") == [("succeeded", 12)]
