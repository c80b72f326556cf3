"""Under light traffic, the transaction that publishes an event also leases its deliveries."""

import pytest
import sqlalchemy as sa

from konsole.services.actors import CLI
from konsole.services.publishing import publish
from konsole.storage.transactions import transaction


@pytest.fixture(autouse=True)
def _as_a_server_does(konsole):
    konsole.runtime.lease_with = konsole.dispatcher.lease_with


def test_an_event_goes_out_with_no_turn_and_only_once(konsole, receiver):
    konsole.api.add_endpoint(receiver.url)
    event = konsole.api.publish()
    assert receiver.wait_for(1)[0].json["id"] == event["id"]
    konsole.deliver(konsole.another_dispatcher())
    konsole.deliver()
    assert (len(receiver.requests), konsole.api.delivery()["status"]) == (1, "succeeded")


def test_the_endpoints_limit_holds(konsole, receiver):
    konsole.api.add_endpoint(receiver.url, max_concurrency=1)
    for _ in range(3):
        konsole.api.publish()
    ((leases,),) = konsole.query("SELECT leases FROM lanes")
    assert leases.count("whd_") == 1
    konsole.deliver()
    assert len(receiver.requests) == 3


def test_nothing_is_sent_of_an_event_that_is_rolled_back(konsole, receiver):
    def publish_and_fail():
        with transaction() as connection:
            publish.enqueue(CLI, [publish.read_event(b'{"event":"a","data":{},"account":"acme"}')])()
            assert "whd_" in connection.scalar(sa.text("SELECT leases FROM lanes"))
            raise ZeroDivisionError

    konsole.api.add_endpoint(receiver.url)
    with pytest.raises(ZeroDivisionError):
        konsole.call(publish_and_fail)
    assert not konsole.dispatcher.busy
    kept = konsole.api.publish()
    konsole.deliver()
    assert [one.json["id"] for one in receiver.requests] == [kept["id"]]


@pytest.mark.parametrize("trouble", ["a damaged lane", "a stop"])
def test_an_event_that_cannot_be_leased_is_still_stored(konsole, receiver, trouble):
    konsole.api.add_endpoint(receiver.url)
    if trouble == "a stop":
        konsole.runtime.stopping.set()
    else:
        konsole.execute("UPDATE lanes SET leases = '{'")
    konsole.api.publish()
    assert (konsole.dispatcher.busy, konsole.query("SELECT status FROM deliveries")) == (False, [("pending",)])
