"""Offering, previewing, confirming and following a recovery in the console."""

import html
import re

from konsole.services.recoveries import starting
from tests.inbound.pages import words
from tests.support.client import ok


def confirmation(console, page):
    """A function that posts the preview's form."""
    form = re.search(r'(?s)<form method="post" action="(/recoveries[^"]*)".*?</form>', page.text)
    hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', form[0])
    fields = {name: html.unescape(value) for name, value in hidden}
    return lambda **terms: console.post(html.unescape(form[1]), data=fields | terms, follow_redirects=True)


def test_a_list_offers_what_its_filter_matches_and_no_filter_is_dropped(konsole, hold, monkeypatch):
    hold(4)
    console = konsole.console("support")

    def offer(query, reader=console):
        found = re.search(r'offer" href="[^"]*" data-count="([^"]*)"', reader.get(f"/deliveries?{query}").text)
        return found and words(reader.get(html.unescape(found[1]), headers={"HX-Request": "true"}))

    assert (offer("account=acme"), offer("q=A-1")) == ("Recover all 4", "Recover 1 delivery")
    assert offer("") is offer("q=reference&match=text") is None
    assert (
        offer("status=held", konsole.console("viewer"))
        is offer("status=held", konsole.console("admin", "acme"))
        is None
    )
    for query in ("acount=acme", "q=reference&match=text", "status=pending", "account=acme&account=zed"):
        assert console.get(f"/recoveries/new?{query}").status_code == 422
    monkeypatch.setattr(starting, "MOST_OFFERED", 3)
    assert offer("status=held") == "Recover all 3+"


def test_support_prepares_and_an_admin_recovers_exactly_what_was_shown(konsole, receiver, hold):
    konsole.api.change_account(plan="payg")
    endpoint, support, admin = hold(7), konsole.console("support"), konsole.console()
    assert "2 deliveries do not fit in the quota" in words(support.get("/recoveries/new?account=acme"))
    prepared = support.get("/recoveries/new?account=acme&charge=false&reason=Our+outage")
    assert confirmation(support, prepared)().status_code == 403
    page = admin.get(html.unescape(re.search(r'data-copy="(http[^"]*)"', prepared.text)[1]))
    assert re.search("Recover 7 deliveries.*It is free", words(page))
    assert 'value="Our outage"' in page.text

    konsole.api.change_endpoint(endpoint, active=False)
    konsole.api.publish()
    konsole.api.change_endpoint(endpoint, active=True)
    confirm = confirmation(admin, page)
    assert confirm(charge="false").status_code == 422
    assert "nothing was sent or charged" in words(confirm(charge="true"))
    started = confirm(charge="false", reason="Our outage")
    konsole.recover()
    assert (len(receiver.requests), konsole.api.quota()["used"]) == (7, 0)
    assert "7 succeeded Every delivery of this recovery has arrived" in words(support.get(started.url.path))
    assert "Our outage" in words(support.get("/recoveries"))
    assert "nothing was sent or charged" in words(confirm(charge="false", reason="Twice"))


def test_a_confirmation_is_refused_after_the_url_has_changed(konsole, receiver, hold):
    endpoint, console = hold(2), konsole.console()
    confirm = confirmation(console, console.get("/recoveries/new"))
    konsole.api.change_endpoint(endpoint, url=receiver.url + "/moved")
    assert re.search("nothing was sent or charged.*/moved", words(confirm()))
    assert ok(konsole.api.get("/recoveries"))["items"] == []


def test_the_page_says_what_is_paused_and_what_was_not_delivered(konsole, receiver, hold, recoveries):
    konsole.api.change_account(plan="payg")
    hold(8)
    receiver.answer, console, made = 404, konsole.console(), recoveries.start()
    konsole.recover()
    path = console.get(f"/replays/{made['id']}", follow_redirects=True).url.path
    assert re.search("1 endpoint is paused.*Paused Last answer: Not found", words(console.get(path)))
    assert "until an admin resumes" in words(konsole.console("support").get(path))
    assert "1 recovery is paused" in words(console.get("/"))
    receiver.answer = 200
    console.post(f"{path}/resume")
    konsole.recover()
    assert re.search("Finished.*5 succeeded.*Did not fit in the quota 3 deliveries", words(console.get(path)))
    assert "is paused" not in words(console.get("/"))
    spent = console.get("/recoveries/new")
    assert ("data-submit disabled" in spent.text, "It costs" in spent.text) == (True, False)


def test_the_dialog_of_a_full_replay_leads_staff_to_a_recovery_of_its_list(konsole, hold):
    endpoint, support = hold(101), konsole.console("support")
    path = f"/attention/replay?status=held&endpoint={endpoint['id']}"
    link = re.search(r'href="([^"]*)">Prepare a recovery', support.get(path, follow_redirects=True).text)
    assert re.search("Recover 101 deliveries.*Held Endpoint127.0.0.1", words(support.get(html.unescape(link[1]))))
    assert "Prepare a recovery" not in konsole.console("admin", "acme").get(path, follow_redirects=True).text
