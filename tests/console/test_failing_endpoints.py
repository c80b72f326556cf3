"""The filter, the list's badge and the overview's figure agree on which endpoints are failing."""

import csv

import pytest
from lxml import html

from konsole.models.base import db
from konsole.services.actors import CLI
from konsole.services.endpoints import endpoints
from konsole.services.paging import Paging
from tests.inbound.providers import Provider
from tests.support.client import ok
from tests.support.databases import only_sqlite

FAILING = {"broken", "passed-a-test", "failed-a-later-test", "theirs"}
OTHERS = {"working", "recovered", "doubtful", "off", "moved", "restricted", "only-tested"}


@pytest.fixture
def made(konsole, receiver):
    """An endpoint in each state, described by the state's name."""
    api, answers = konsole.api, {"working": 200, "doubtful": (200, b"<b>Fatal error</b>: Uncaught Exception in /a.php")}
    receiver.answer = lambda request: answers.get(request.path.rpartition("/")[2], 500)
    owners, once = {"theirs": "other", "restricted": "barred"}, api.add_profile(max_attempts=1)
    for account in owners.values():
        api.add_account(account)

    def add(name):
        return api.add_endpoint(f"{receiver.url}/{name}", owners.get(name), description=name, profile=once)

    def test(name, answer):
        answers[name] = answer
        ok(api.post(f"/webhooks/{found[name]['id']}/test"))

    found = {name: add(name) for name in (FAILING | OTHERS | {"deleted"}) - {"only-tested"}}
    for account in ("acme", *owners.values()):
        api.publish(account=account)
    konsole.deliver()
    answers |= {"recovered": 200, "failed-a-later-test": 200}
    api.publish()
    konsole.deliver()
    found["only-tested"] = add("only-tested")
    test("only-tested", 500)
    test("failed-a-later-test", 500)
    test("passed-a-test", 200)
    api.change_endpoint(found["off"], active=False)
    api.change_endpoint(found["moved"], url=f"{receiver.url}/elsewhere")
    api.change_account("barred", restricted=True)
    ok(api.delete(f"/webhooks/{found['deleted']['id']}"))
    return {one["id"]: name for name, one in found.items()}


def listed(console, path, made, only=""):
    return {made[id] for id in html.fromstring(console.get(path).text).xpath(f"//tr[@data-row]{only}/@id")}


def figures(console, path="/"):
    """The overview's figures of what is failing, each with its link."""
    links = html.fromstring(console.get(path).text).xpath("//p[@class='standing']/a[contains(., 'failing')]")
    return {one.text_content(): one.get("href") for one in links}


def test_the_filter_selects_the_endpoints_that_are_badged(konsole, made):
    console = konsole.console()
    assert listed(console, "/endpoints", made, "[.//span[. = 'Failing']]") == FAILING
    assert listed(console, "/endpoints?failing=true", made) == FAILING
    assert listed(console, "/endpoints?failing=false", made) == OTHERS
    exported = csv.DictReader(console.get("/export/endpoints.csv?failing=true").text.splitlines())
    assert {row["description"] for row in exported} == FAILING


def test_the_api_has_the_same_filter(konsole, made):
    def found(api, **filters):
        return {one["description"] for one in api.everything("/webhooks", **filters)}

    platform = konsole.platform_api(None)
    assert found(platform, failing="true", per_page=1) == FAILING
    assert found(platform, failing="false") == OTHERS
    assert found(platform, failing="true", q="later") == {"failed-a-later-test"}
    assert found(konsole.account_api("other"), failing="true") == {"theirs"}
    assert platform.get("/webhooks?failing=perhaps").status_code == 422


def test_the_overview_counts_them_and_links_to_them(konsole, made):
    console, customer = konsole.console(), konsole.console(account="other")
    assert figures(console) == {"4 endpoints failing": "/endpoints?failing=true"}
    assert figures(console, "/?account=other") == {"1 endpoint failing": "/endpoints?failing=true&account=other"}
    assert listed(customer, "/endpoints?failing=true", made) == {"theirs"}


def test_a_failing_handler_is_counted_apart_because_the_list_has_no_handlers(konsole, receiver):
    receiver.answer = 500
    Provider(konsole, receiver.url).send()
    konsole.deliver()
    assert figures(konsole.console()) == {
        "0 endpoints failing": "/endpoints?failing=true",
        "1 handler failing": "/inbound/sources",
    }
    assert konsole.api.everything("/webhooks", failing="true") == []


@only_sqlite
def test_the_filter_does_not_read_the_healthy_endpoints(konsole, made, receiver):
    def steps():
        counted, connection = [], db.session.connection().connection.driver_connection
        connection.set_progress_handler(lambda: counted.append(1), 10)
        page = endpoints.page(CLI, endpoints.EndpointFilter(failing=True), Paging())
        connection.set_progress_handler(None, 0)
        assert {one.description for one in page.items} == FAILING
        return len(counted)

    before = konsole.call(steps)
    for _ in range(100):
        konsole.api.add_endpoint(receiver.url)
    assert konsole.call(steps) <= before + 5
