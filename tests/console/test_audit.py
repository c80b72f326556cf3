"""The audit page."""

import html
import re

import pytest

from konsole.services.accounts import quota
from konsole.services.actors import CLI, Actor
from konsole.services.audit import audit
from konsole.services.endpoints import endpoints
from tests.support.client import ok

URL = "http://127.0.0.1:9/hook"
STAFF = Actor("agent@platform.example", "console")


def lines(console, **filters):
    answer = console.get("/audit", params=filters)
    assert answer.status_code == 200
    cells = re.findall(r'(?s)<td class="lead prose">(.*?)</td>', answer.text)
    return [" ".join(html.unescape(re.sub("<[^>]*>", "", cell)).split()) for cell in cells]


def test_each_door_is_named_with_what_it_did(konsole):
    console, key = konsole.console(), f"Platform key (…{konsole.api.key[-4:]})"
    endpoint = konsole.api.add_endpoint(URL, headers={"X-Token": "a secret value"})
    konsole.api.change_endpoint(endpoint, events=["payment.*", "refund.*"])
    console.post(f"/endpoints/{endpoint['id']}/disable")
    konsole.api.publish()
    console.post(f"/endpoints/{endpoint['id']}/enable")
    ok(konsole.api.replay(konsole.api.deliveries()))
    console.post(f"/endpoints/{endpoint['id']}/reveal")
    konsole.call(endpoints.rotate_secret, CLI, endpoint["id"], endpoints.Rotation(overlap=0))
    console.post("/accounts/acme/grant", data={"replays": 1, "reason": "<b>Our outage</b>"})

    assert lines(console, account="acme") == [
        "admin@platform.example granted 1 extra replay to acme for the month reason: <b>Our outage</b>",
        "command line rotated the secret of 127.0.0.1:9/hook the old secret stopped working at once",
        "admin@platform.example revealed the secret of 127.0.0.1:9/hook",
        f"{key} replayed 1 delivery cost 1 replay",
        "admin@platform.example switched on 127.0.0.1:9/hook",
        "admin@platform.example switched off 127.0.0.1:9/hook",
        f"{key} changed the endpoint 127.0.0.1:9/hook events: none → payment.*, refund.*",
        f"{key} added the endpoint 127.0.0.1:9/hook",
        f"{key} created the account acme plan: unlimited",
    ]
    page = console.get("/audit").text
    assert set(re.findall(r'<td class="muted">([\w ]+)</td>', page)) == {"Console", "API", "Command line"}
    links = set(re.findall(r'href="([^"]+)"', page[page.index("<tbody>") : page.index("</tbody>")]))
    assert {f"/endpoints/{endpoint['id']}", "/accounts/acme"} < links
    assert {console.get(html.unescape(link)).status_code for link in links} == {200}


@pytest.mark.parametrize(
    ("action", "details", "expected"),
    [
        ("mail_box.set_up", {"name": "{On} <call>", "tries": 3}, "set up the mail box {On} <call> tries: 3"),
        ("limit.changed", {"days": [30, None]}, "changed the limit x_1 days: 30 → none"),
        ("deliveries.replayed", {}, "replayed the deliveries x_1"),
    ],
)
def test_an_unknown_action_still_reads_as_a_sentence(konsole, action, details, expected):
    konsole.call(audit.record, CLI, action, "x_1", None, **details)
    assert lines(konsole.console(), action=action) == [f"command line {expected}"]


def test_filters_and_paging(konsole):
    console = konsole.console()
    konsole.clock.advance(60)
    start = konsole.clock.now
    for number in range(5):
        konsole.call(audit.record, STAFF if number % 2 else CLI, "thing.made", f"n{number}", None)
        konsole.clock.advance(60)

    def made(**filters):
        return [line.split()[-1] for line in lines(console, **filters)]

    assert made(actor=STAFF.name) == ["n3", "n1"]
    assert made(since=start + 60, until=start + 180) == ["n2", "n1"]
    assert made(subject="n4") == ["n4"]
    cursor = re.search(r"cursor=(\w+)", console.get("/audit?action=thing.made&per_page=3").text)[1]
    assert made(action="thing.made", cursor=cursor) == ["n1", "n0"]
    assert {console.get("/audit", params={name: "\0"}).status_code for name in ("actor", "since")} == {422}


def test_a_customer_sees_its_own_things_and_not_the_staff(konsole):
    konsole.api.add_account("other")
    customer = konsole.console("admin", "acme")
    konsole.clock.advance(60)
    since = konsole.clock.now
    konsole.api.add_endpoint(URL, account="other")
    konsole.call(endpoints.create, STAFF, "acme", endpoints.NewEndpoint(url=f"{URL}/inner"), handler=True)
    konsole.call(audit.record, STAFF, "account.investigated", "acme", "acme")
    konsole.call(quota.grant, STAFF, "acme", quota.Grant(replays=2, reason="They threaten to leave"))
    customer.post("/endpoints", data={"url": URL})

    own, granted = lines(customer, since=since)
    assert own == "admin@acme.example added the endpoint 127.0.0.1:9/hook"
    assert granted == "The platform granted 2 extra replays to acme for the month"
    assert lines(customer, since=since, actor="The platform") == [granted]
    assert lines(customer, actor=STAFF.name) == lines(customer, account="other") == []
    for path in ("/audit", "/export/audit.csv"):
        assert not re.search("agent@|threaten|investigated|/inner|Platform key", customer.get(path).text)


def test_the_command_line_is_found_by_the_name_that_the_page_gives_it(konsole):
    konsole.call(audit.record, CLI, "plan.deleted", "old", None)
    console = konsole.console()
    console.headers["Accept-Language"] = "fr"
    assert lines(console, actor="ligne de commande") == lines(console, actor="command line") != []
    assert '"ligne de commande"' in console.get("/audit").text


@pytest.mark.parametrize("name", ["endpoints", "accounts"])
def test_an_exported_list_is_not_taken_for_an_account_with_the_same_id(konsole, name):
    konsole.api.add_account(name, name="Another shop")
    console = konsole.console("viewer", "acme" if name == "endpoints" else None)
    console.get(f"/export/{name}.csv")
    (line,) = lines(console, action="list.exported")
    assert line.endswith(f" exported the {name} as CSV")
