"""Choosing an account's language and time zone, and finding the endpoints that are failing."""

from playwright.sync_api import expect

from tests.support.browser import sign_in
from tests.support.client import eventually


def test_an_admin_chooses_the_language_and_time_zone_of_an_account(server, page):
    sign_in(page, server)
    page.goto(f"{server.url}/accounts/acme")
    page.get_by_role("link", name="Edit", exact=True).click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Language").select_option(label="Français")
    dialog.get_by_label("Time zone").fill("Yaoundé")
    dialog.get_by_role("button", name="Save").click()
    expect(dialog).to_contain_text("“Time zone” must be a time zone's name")
    dialog.get_by_label("Time zone").fill("Africa/Douala")
    dialog.get_by_role("button", name="Save").click()
    expect(page.locator(".facts")).to_contain_text("Africa/Douala")
    assert server.query("SELECT language, time_zone FROM accounts") == [("fr", "Africa/Douala")]


def test_the_overview_leads_to_the_failing_endpoints(server, receiver, page):
    receiver.answer = lambda request: 500 if request.path.endswith("/broken") else 200
    for name in ("broken", "working"):
        server.api.add_endpoint(f"{receiver.url}/{name}")
    server.api.publish()
    eventually(lambda: server.api.deliveries(status="retrying"))
    sign_in(page, server)
    page.goto(server.url)
    page.get_by_role("link", name="1 endpoint failing").click()
    rows = page.locator("[data-row]")
    expect(rows).to_contain_text(["/broken"])
    expect(rows).to_have_count(1)
    expect(page.get_by_label("Health")).to_have_value("true")
    page.get_by_label("Health").select_option(label="Not failing")
    expect(rows).to_contain_text(["/working"])
    expect(rows).to_have_count(1)
