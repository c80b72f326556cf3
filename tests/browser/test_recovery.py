"""A recovery from the list's button to its last page."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.support.browser import sign_in


def test_a_filtered_list_is_recovered_for_free_after_a_pause(server, page, receiver):
    server.api.change_account(plan="payg")
    endpoint = server.api.add_endpoint(receiver.url, active=False)
    server.api.publish_many(60)
    server.api.change_endpoint(endpoint, active=True)
    receiver.answer, main = 503, page.get_by_role("main")
    sign_in(page, server, path="/deliveries?account=acme")
    page.get_by_role("link", name="Recover all 60").click()
    expect(main).to_contain_text("55 deliveries do not fit in the quota")
    expect(page.get_by_role("button", name="Recover the 5 that fit")).to_be_enabled()

    page.get_by_label("Deliveries a second").fill("0")
    expect(main.get_by_role("alert")).to_contain_text("at least 0.01")
    page.get_by_label("Deliveries a second").clear()
    page.get_by_label("Cost").select_option("false")
    expect(main).to_contain_text("It is free")
    page.get_by_role("button", name="Recover 60 deliveries").click()
    expect(main).to_contain_text("Say why this recovery is free")
    page.get_by_label("Reason").fill("Our outage")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy the link").click()
    for link in (page.evaluate("navigator.clipboard.readText()"), page.evaluate("location.href")):
        assert parse_qs(urlsplit(link).query) == {"account": ["acme"], "charge": ["false"], "reason": ["Our outage"]}
    page.get_by_role("button", name="Recover 60 deliveries").click()
    expect(main).to_contain_text("1 endpoint is paused", timeout=20_000)

    receiver.answer = 200
    page.get_by_role("button", name="Resume").click()
    expect(main).to_contain_text("Every delivery of this recovery has arrived", timeout=20_000)
    assert (len(server.api.deliveries(status="delivered")), server.api.quota()["used"]) == (60, 0)
