"""Rules that hold on every route. They are taken from the route table, so a new one cannot be missed."""

import re

import pytest

from konsole.api.routing import PREFIX
from konsole.models.base import Base
from konsole.web.portal_mount import PAGES, USERS_PAGES
from tests.support import world as worlds
from tests.support.world import ACCOUNT, MARK, REFERENCE, calls

HTMX = {"HX-Request": "true"}
# Routes whose id is not an account's thing.
SHARED = ("/plans/", "/profiles/", "/event-types/", "/documentation/", "/settings/alerts/", "/settings/search-fields/")

# What a customer reaches: whole sections, and single files.
PORTAL = {
    *("", "attention", "endpoints", "deliveries", "events", "replays", "search", "found", "reconcile", "audit"),
    *("contacts", "documentation", "/choices/endpoint"),
    *(f"/export/{name}.csv" for name in ("deliveries", "events", "endpoints", "audit")),
}
OPERATORS_WORDS = ("Konsole", "Inbound", "Accounts", "Scale", "Copy reply", "ledger", "qvard", "Add a note")


@pytest.fixture
def world(konsole, receiver):
    return worlds.build(konsole, receiver)


def stored(konsole, about=None):
    """Every row, or those that mention one of `about`."""
    rows = {(name, str(row)) for name in Base.metadata.tables for row in konsole.query(f"SELECT * FROM {name}")}
    # One row lists the accounts of all the latest changes, whoever made them.
    rows = {(name, row) for name, row in rows if not row.startswith("('config_changes'")}
    return {(name, row) for name, row in rows if about is None or any(one in row for one in about)}


def section_of(path):
    if re.match(r"/accounts/[^/]+/(contacts|notices)", path):
        return "contacts"
    return path if path.startswith(("/export/", "/choices/")) else path.split("/")[1]


def view_of(konsole, link):
    routes, path = konsole.app.url_map.bind(""), link.partition("?")[0]
    return routes.match(path, "GET" if routes.test(path) else "POST")[0]


def leaks(answer, world):
    """What the answer shows of the account, beyond what the request itself said."""
    asked = f"{answer.request.url} {answer.request.headers} {answer.request.read()}"
    telltales = [*world.everything, REFERENCE, "(&#39;mark&#39;)", "('mark')"]
    return [one for one in telltales if one in answer.text and one not in asked]


@pytest.mark.parametrize("through_a_link", [False, True])
def test_an_accounts_key_user_or_visitor_never_reads_or_changes_another_accounts_things(konsole, world, through_a_link):
    pages = konsole.portal("acme", user="admin@acme.example") if through_a_link else konsole.console("admin", "acme")
    clients = {True: pages if through_a_link else konsole.account_api("acme"), False: pages}
    konsole.api.publish()
    before, problems = stored(konsole, world.everything), []
    for call in calls(konsole.app, world.everything):
        client = clients[call.rule.startswith((PREFIX, "/metrics"))]
        tries = (
            [{"params": one} for one in world.filters()]
            if call.method == "GET" and not call.aimed
            else [{"headers": HTMX}]
        )
        for options in [*tries, {"headers": {"Konsole-Account": ACCOUNT}}] if client is clients[True] else tries:
            answer = call.send(client, world, **options)
            if call.rule.startswith("/export/"):
                # The trail would give the user's own filters back, which is no leak.
                konsole.execute("DELETE FROM audit_entries WHERE actor = 'admin@acme.example'")
            if (
                leaks(answer, world)
                or answer.status_code >= 500
                or (call.aimed and answer.status_code not in (403, 404))
            ):
                problems.append((call.method, str(answer.request.url), answer.status_code, leaks(answer, world)))
    assert problems == []
    assert stored(konsole, world.everything) ^ before == set()


@pytest.mark.parametrize("who", ["visitor", "read-only visitor", "user"])
def test_the_portal_has_its_own_pages_and_nothing_of_the_staffs(konsole, world, who):
    read_only = who == "read-only visitor"
    portal = konsole.console("admin", ACCOUNT) if who == "user" else konsole.portal(ACCOUNT, read_only=read_only)
    before, reached, closed, links, problems = stored(konsole), set(), set(), set(), []
    # Deleting comes last, so that there is still something to reach before it.
    for call in sorted(calls(konsole.app, world.everything), key=lambda one: one.path.endswith("/delete")):
        if (call.method, call.rule) in closed or (who == "user" and call.rule.startswith((PREFIX, "/metrics"))):
            continue
        params = {"q": REFERENCE} if call.rule == "/search" else {}
        answer = call.send(portal, world, params=params, headers=HTMX)
        if call.aimed and "only for the platform's staff" in answer.text:
            closed.add((call.method, call.rule))
        if answer.status_code == 200 and call.method == "GET":
            answer = call.send(portal, world, params=params)
        assert answer.status_code < 500, call
        if answer.status_code not in (403, 404):
            reached.add(section_of(call.path))
        links |= {answer.headers[name] for name in ("Location", "HX-Redirect") if name in answer.headers}
        if answer.status_code == 200 and "text/html" in answer.headers["Content-Type"]:
            links |= set(re.findall(r'(?:href|action|hx-get|hx-post|data-picker)="(/[^"#]*)', answer.text))
            words = re.sub(r"(?s)<pre.*?</pre>|data-copy=\"[^\"]*\"", "", answer.text)
            problems += [(call.path, word) for word in (*OPERATORS_WORDS, "<script>") if word in words]
            assert not read_only or "whsec_" not in words, call
    assert problems == []
    assert reached == PORTAL
    if read_only:
        assert {name for name, _row in stored(konsole) ^ before} == {"audit_entries"}
    # Every link, form and redirect stays inside the portal, and leads to a page that is open to customers.
    for link in links - {one for one in links if one.startswith("/static/")}:
        assert link.startswith(f"{portal.root}/"), link
        assert view_of(konsole, link.removeprefix(portal.root)) in PAGES | USERS_PAGES, link


def test_the_platform_reaches_each_of_those_routes(konsole, world):
    """Or the test above would pass just because it asked for the wrong kind of thing."""
    clients, reached = {True: konsole.platform_api(None), False: konsole.console()}, {}
    aimed = [
        one
        for one in calls(konsole.app, world.everything)
        if one.aimed and not any(part in one.rule for part in SHARED)
    ]
    deleting = [one for one in aimed if one.method == "DELETE" or one.path.endswith(("/delete", "/revoke"))]
    for call in sorted(aimed, key=lambda one: (one in deleting, one.method != "GET")):
        if reached.get((call.method, call.rule)):
            continue
        answer = call.send(clients[call.rule.startswith(PREFIX)], world, headers=HTMX)
        assert answer.status_code < 500, call
        reached[call.method, call.rule] = answer.status_code not in (403, 404)
        if call in deleting:
            konsole.execute("UPDATE endpoints SET deleted_at = NULL")
            konsole.execute("UPDATE sources SET deleted_at = NULL")
    assert [route for route, found in reached.items() if not found] == []


def test_nothing_answers_without_a_key_or_a_sign_in(konsole, world):
    visitor, before = konsole.visitor(), stored(konsole)
    visitor.get("/login")
    for call in calls(konsole.app, [ACCOUNT]):
        answer = call.send(visitor, world)
        assert answer.status_code == 401 or answer.headers.get("Location", "").startswith("/login"), call
    assert stored(konsole) == before


@pytest.mark.parametrize(
    ("role", "allowed"),
    [
        ("viewer", set()),
        (
            "support",
            {
                "replays",
                "replay",
                "resend",
                "retry",
                "test",
                "enable",
                "disable",
                "dismiss",
                "secret",
                "normal",
                "doubt-again",
                "notes",
                "revoke",
            },
        ),
    ],
)
def test_what_each_role_may_change(konsole, world, role, allowed):
    console, accepted = konsole.console(role), set()
    for call in calls(konsole.app, [*world.everything, "growth", "once"]):
        reads_only = call.method == "GET" or call.rule.startswith((PREFIX, "/reconcile"))
        if not reads_only and call.send(console, world, headers=HTMX).status_code not in (403, 404):
            accepted.add(call.path.rpartition("/")[2])
    assert accepted == allowed


@pytest.mark.parametrize(("role", "account"), [("admin", None), ("viewer", None)])
def test_every_page_loads_whole_and_as_a_partial_with_text_as_text(konsole, world, role, account):
    console, marked = konsole.console(role, account), set()
    for call in calls(konsole.app, [*world.everything, "growth", "once"]):
        if call.method != "GET" or call.rule.startswith((PREFIX, "/metrics")):
            continue
        for params in [{}] if call.aimed else [{}, {"q": MARK}, {"ids": ",".join(world.ids["whd"])}, {"account": "\0"}]:
            part = call.send(console, world, params=params, headers=HTMX)
            assert part.status_code < 500, (call, params)
            if part.status_code == 200 and "text/html" in part.headers["Content-Type"]:
                whole = call.send(console, world, params=params)
                assert ('aria-label="Main"' in whole.text, "<html" in part.text) == (True, False), call
                assert "<script>" not in whole.text + part.text, call
                marked.add(call.rule if "&lt;script&gt;" in whole.text else None)
    assert marked >= {
        "/deliveries",
        "/deliveries/<id>",
        "/events/<id>",
        "/endpoints",
        "/accounts",
        "/search",
        "/inbound",
    }
