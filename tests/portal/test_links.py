"""A portal link: who gets one, how it is spent, and how it ends."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from konsole.base.times import DAY, HOUR, iso
from konsole.services.portal import links
from tests.support.client import ok, refused

HTMX = {"HX-Request": "true"}
BACK = "https://dashboard.example/webhooks?tab=1"


def trail(konsole):
    return konsole.query("SELECT actor, via, action FROM audit_entries WHERE action LIKE 'portal.%' ORDER BY id")


def test_a_link_works_once_and_fetching_it_does_not_spend_it(konsole):
    made = ok(konsole.api.post("/accounts/acme/portal", json={"user": "Awa"}), 201)["portal"]
    assert (set(made), made["expires_at"]) == ({"url", "expires_at"}, iso(konsole.clock.now + HOUR))
    link, scanner, owner = made["url"], konsole.visitor(), konsole.visitor()
    assert link.partition("#")[2] not in str(konsole.query("SELECT * FROM portal_links"))
    assert (scanner.head(link).status_code, scanner.get(link).status_code, dict(scanner.cookies)) == (200, 200, {})
    assert scanner.enter(link[:-1] + "x").status_code == 401

    assert "Your endpoints" in owner.enter(link).text
    assert (scanner.enter(link).status_code, scanner.get("/endpoints").status_code) == (401, 401)
    # A frame that is reloaded asks for the link again.
    assert "Your endpoints" in owner.get(link, follow_redirects=True).text
    created, opened = trail(konsole)
    assert (created[1:], opened) == (("api", "portal.created"), ("Awa", "portal", "portal.opened"))


def test_one_of_many_requests_at_once_gets_the_link(konsole):
    link, together = konsole.api.portal_link(), threading.Barrier(6)

    def enter(visitor):
        together.wait()
        return visitor.enter(link).status_code

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(enter, [konsole.visitor() for _ in range(6)])) == [200, 401, 401, 401, 401, 401]


def test_an_ended_sign_in_leads_back_to_the_platform(konsole):
    portal, unused = konsole.portal(expires_in=60, return_url=BACK), konsole.api.portal_link(expires_in=60)
    konsole.clock.advance(60)
    assert konsole.visitor().enter(unused).status_code == 401
    ended = portal.get("/deliveries")
    assert (ended.status_code, f'href="{BACK}" target="_top"' in ended.text) == (401, True)
    assert [word for word in ("password", "/login", "Konsole") if word in ended.text] == []
    assert portal.post("/endpoints", headers=HTMX).headers["HX-Redirect"] == f"{portal.root}/"

    konsole.clock.advance(7 * DAY)
    konsole.call(links.expire)
    assert (konsole.query("SELECT id FROM portal_links"), portal.get("/").status_code) == ([], 401)


def test_revoking_ends_links_and_sign_ins_of_that_account_alone(konsole):
    konsole.api.add_account("globex")
    awa, bob, other = konsole.portal(user="Awa"), konsole.portal(user="Bob"), konsole.portal("globex", user="Awa")
    unused = konsole.api.portal_link()
    assert ok(konsole.api.delete("/accounts/acme/portal", params={"user": "Awa"})) == {"revoked": 1}
    assert [one.get("/").status_code for one in (awa, bob, other)] == [401, 200, 200]

    support = konsole.console("support")
    assert "2 links are valid" in support.get("/accounts/acme").text
    assert ok(support.post("/accounts/acme/portal/revoke", headers=HTMX))["message"] == "2 portal links revoked."
    assert [one.get("/").status_code for one in (bob, other)] == [401, 200]
    assert konsole.visitor().enter(unused).status_code == 401


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("return_url", url) for url in ("javascript:alert(1)", "//a.example", "https://a@b.example", "http://a/ b")],
        *[("expires_in", seconds) for seconds in (0, DAY + 1)],
        ("language", "xx"),
    ],
)
def test_bad_input_makes_no_link(konsole, field, value):
    assert refused(konsole.api.post("/accounts/acme/portal", json={field: value}), 422).startswith(field)
    assert trail(konsole) == []


def test_only_the_platform_makes_links(konsole):
    refused(konsole.account_api().post("/accounts/acme/portal"), 403)
    assert konsole.portal().post("/accounts/acme/portal").status_code == 403
    assert konsole.console("support").post("/accounts/acme/portal").status_code == 403


def test_staff_and_two_portals_share_a_browser(konsole, receiver):
    konsole.api.add_account("globex")
    browser, tokens = konsole.console(), {}
    for account in ("acme", "globex"):
        browser.enter(konsole.api.portal_link(account, user=account))
        tokens[konsole.url + browser.root] = browser.headers["X-CSRFToken"]
    (first, first_token), (second, second_token) = tokens.items()
    form = {"url": receiver.url}
    assert browser.post(f"{first}/endpoints", data=form, headers={"X-CSRFToken": second_token}).status_code == 400
    assert browser.post(f"{first}/endpoints", data=form, headers={"X-CSRFToken": first_token}).status_code == 200
    assert konsole.query("SELECT actor, account_id FROM audit_entries WHERE action = 'endpoint.created'") == [
        ("acme", "acme")
    ]
    assert "admin@platform.example" in browser.get(f"{konsole.url}/settings/users").text
    assert browser.get(f"{second}/settings/users").status_code == 403

    # One link's cookie is worth nothing under another link.
    cookie = browser.cookies.get("portal", path=browser.root)
    assert konsole.visitor().get(f"{first}/", headers={"Cookie": f"portal={cookie}"}).status_code == 401
    assert konsole.visitor().get(f"{second}/", headers={"Cookie": f"portal={cookie}"}).status_code == 200


def test_the_links_language_comes_before_the_accounts(konsole):
    konsole.api.change_account(language="fr")
    assert "Vos endpoints" in konsole.portal().get("/").text
    assert "Your endpoints" in konsole.portal(language="en").get("/").text
