"""What a handler is told, and who is told about the handler."""

from tests.inbound.pages import open_replay
from tests.inbound.providers import Provider
from tests.support.client import ok


def test_an_account_gets_only_the_host_from_the_api_and_exports(konsole, receiver):
    provider = Provider(konsole, f"{receiver.url}?token=hunter2")
    ok(provider.send())
    konsole.deliver()
    paths = ("/sources", provider.path, f"/deliveries/{konsole.api.delivery()['id']}")

    def seen(api, console):
        return [*(api.get(path).text for path in paths), console.get("/export/deliveries.csv").text]

    assert all("/hook?token=hunter2" in text for text in seen(konsole.api, konsole.console()))
    for text in seen(konsole.account_api(), konsole.console(account="acme")):
        assert f"127.0.0.1:{receiver.port}/********" in text
        assert "hunter2" not in text


def test_an_account_is_not_told_who_of_the_staff_replayed_or_switched(konsole, receiver):
    provider, staff = Provider(konsole, receiver.url), konsole.console()
    provider.change(active=False)
    event_id, handler = ok(provider.send())["id"], f"/endpoints/{provider.source['handler_id']}"
    provider.change(active=True)
    staff.get("/")
    staff.post(f"{handler}/test")
    _, confirm = open_replay(staff, provider)
    replay = confirm().url.path
    konsole.recover()
    paths = (replay, f"/inbound/{event_id}", f"/deliveries/{konsole.api.delivery()['id']}", "/audit")

    assert [path for path in paths if "admin@platform" not in staff.get(path).text.partition("<main")[2]] == []
    customer = konsole.console(account="acme")
    for path in (replay.replace("recoveries", "replays"), *paths[2:], handler, "/export/audit.csv"):
        assert "admin@platform" not in customer.get(path).raise_for_status().text, path


def test_shopify_s_event_id_and_its_mark_on_a_sample_reach_the_handler(konsole, receiver):
    provider, marks = Provider(konsole, receiver.url, "shopify"), {"X-Shopify-Event-Id": "7", "X-Shopify-Test": "true"}
    body, headers = provider.request()
    ok(provider.post(body, headers | marks))
    konsole.deliver()
    assert {name: receiver.requests[0].headers[name] for name in marks} == marks
