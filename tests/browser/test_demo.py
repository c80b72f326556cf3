"""`konsole demo`, as a newcomer meets it."""

import re
import time

from playwright.sync_api import expect

from tests.support.client import eventually
from tests.support.server import KONSOLE, Server


def test_mend_a_receiver_and_see_a_replay_succeed(page, settings, cleanup, tmp_path):
    """The environment names the user's own instance, which must be left alone."""
    command = (*KONSOLE, "demo", "--port", "{port}")
    server = cleanup.enter_context(Server(settings, command=command, env={"TMPDIR": str(tmp_path)}))
    eventually(lambda: "Ctrl-C" in server.output)
    printed = dict(re.findall(r"(?m)^  (\w[\w ]*?)  +(\S+)", server.output))
    api = server.client(printed["Account key"])

    page.goto(server.url)
    page.get_by_label("E-mail").fill(printed["Support"])
    page.get_by_label("Password").fill(printed["Password"])
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(f"{server.url}/")
    page.get_by_role("link", name="Break or mend a receiver").click()
    receiver = page.get_by_role("row").filter(has_text="maison-lune/webhooks")
    receiver.get_by_role("button", name="Mend").click()
    expect(receiver).to_contain_text("Works")

    receiver.get_by_role("link", name="failed").click()
    page.get_by_role("row").filter(has_text="A-1042").get_by_role("checkbox").check()
    page.get_by_role("button", name="Replay selected").click()
    page.get_by_role("dialog").get_by_role("button", name="Replay 1 delivery").click()
    expect(page.get_by_text("1 succeeded").first).to_be_visible()
    *before, last = api.delivery(q="A-1042")["attempts"]
    assert ({one["status_code"] for one in before}, last["status_code"]) == ({301}, 200)

    page.goto(f"{server.url}/demo/mails")
    notice = page.locator("details").filter(has_text="dev@maison-lune.example").last
    expect(notice).to_contain_text("Webhooks do not follow redirects.")

    # The history's last Stripe event is over an hour old, so a newer one came in live, signed, over HTTP.
    platform = server.client(printed["Platform key"])
    eventually(lambda: platform.deliveries(inbound="true", status="succeeded", since=int(time.time()) - 1800))

    assert server.stop() == 0
    assert list(tmp_path.iterdir()) == []
    assert server.query("SELECT count(*) FROM accounts") == [(0,)]
    assert server.output.endswith("nothing is kept.\n")
