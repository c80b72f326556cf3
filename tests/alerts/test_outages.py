"""Many endpoints that begin to fail together are one outage, with one alert and one row."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from konsole.base import dates
from konsole.base.times import DAY, HOUR, MINUTE
from konsole.services.actors import CLI
from konsole.services.alerts import alerts, channels, outage_watch
from konsole.services.alerts.outage_detection import Failure
from tests.support.watching import watch

HANG_UP = None


class Shops:
    """Accounts with one endpoint each, on servers that answer by the endpoint's path."""

    def __init__(self, konsole, make_receiver):
        self.konsole, self.make_receiver = konsole, make_receiver
        self.answers, self.endpoints = {}, {}
        self.chat = make_receiver()
        konsole.call(channels.save, CLI, None, channels.Chat(name="Chat", url=self.chat.url), konsole.url)
        konsole.api.add_profile("slow", first_wait=DAY, max_wait=DAY)
        konsole.api.add_profile("once", max_attempts=1)

    def add(self, prefix, count, servers=4, profile="slow"):
        urls = [self.make_receiver(lambda request: self.answers[request.path[6:]]).url for _ in range(servers)]
        names = [f"{prefix}{number}" for number in range(count)]
        for number, name in enumerate(names):
            self.konsole.api.add_account(name)
            url = f"{urls[number % servers]}/{name}"
            self.endpoints[name] = self.konsole.api.add_endpoint(url, account=name, profile=profile)
        return names

    def send(self, names, answer, count=1):
        for name in names:
            self.answers[name] = answer
            self.konsole.api.publish_many(count, account=name)
        self.konsole.deliver()

    @property
    def told(self):
        return [request.json["text"] for request in self.chat.requests]

    @property
    def headlines(self):
        return re.findall(r"(?m)^(Outage|Over|Failing|Recovered|Out of attempts):", "\n".join(self.told))


@pytest.fixture
def shops(konsole, make_receiver):
    return Shops(konsole, make_receiver)


def rows(console, path="/"):
    return re.findall(r'<tr id="(out|we|inc)_', console.get(path).text)


def text(console, path):
    return html.unescape(console.get(path).text)


def test_an_outage_is_told_once_and_swallows_no_other_failure(konsole, console, shops):
    names, (early,) = shops.add("shop", 14), shops.add("early", 1)
    shops.send([early], HANG_UP, 3)
    watch(konsole, after=MINUTE)
    began = konsole.call(dates.written, konsole.clock.now, "HH:mm")
    # They reach the threshold of an alert in different runs of the job.
    for wave in (names[:5], names[5:10], names[10:]):
        shops.send(wave, HANG_UP, 3)
        watch(konsole, after=40)
    watch(konsole, after=2 * MINUTE)
    assert shops.headlines == ["Failing", "Outage"]
    assert "(early0)" in shops.told[0]
    sentence = rf"14 endpoints of 14 accounts have failed since .*{began}.*, with lost connections\."
    sentence += " This is probably on our side."
    assert re.search(sentence, shops.told[1])
    assert re.search(sentence, text(console, "/"))
    assert (len(rows(console)), rows(console)[0], rows(console, "/alerts")) == (2, "out", ["out", "inc"])
    page = shops.told[1].rpartition(konsole.url)[2]
    assert len(rows(console, page)) == 14
    assert re.search(r"/recoveries/new\?charge=false&since=", text(console, page))

    # One is not tried again, and one still fails.
    untried, broken, *mended = names
    shops.send(mended, 200)
    shops.send([broken], HANG_UP)
    watch(konsole)
    watch(konsole, after=2 * MINUTE)
    watch(konsole, after=HOUR)
    assert shops.headlines[2:] == ["Over", "Over", "Failing"], "a digest's title repeats its first alert's"
    assert "12 of them accept deliveries again" in shops.told[2]
    assert f"({broken})" in shops.told[2]
    assert len(rows(console)) == 3
    assert "&until=" in text(console, page)
    shops.send(mended[:1], 404, 7)
    assert set(re.findall(r"(\d+) retrying", text(console, page))) == {"3"}, "a later failure is no part of it"
    shops.send(mended[:1], 200)
    shops.send([untried], HANG_UP)
    watch(konsole)
    assert re.match(rf"Failing: .*\({untried}\)", shops.told[3])


def test_replies_stop_blaming_the_customer_who_learns_nothing_of_the_others(konsole, console, shops):
    names = shops.add("shop", 10, profile="once")
    shops.send(names, 500)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: konsole.call(alerts.watch), range(3)))
    watch(konsole)
    assert shops.headlines == ["Outage"]
    path = "/deliveries/" + konsole.api.deliveries(account="shop0")[0]["id"]
    assert "The problem was probably on our side, and there is nothing for you to change." in text(console, path)
    assert "error log" not in text(console, path)

    assert "error log" not in console.post(f"/endpoints/{shops.endpoints['shop0']['id']}/test").text

    customer = konsole.console("admin", "shop0")
    (outage,) = konsole.query("SELECT id FROM outages")
    assert customer.get(f"/outages/{outage[0]}").status_code == 403
    assert f'/outages/{outage[0]}">See the outage' in text(console, path)
    seen = "".join(text(customer, one) for one in ("/", "/attention", path))
    assert seen.count("probably an outage on the platform’s side") == 4
    assert "How to fix it" not in seen
    assert not re.search(r"10 (endpoints|accounts)|shop[1-9]|out_", seen)

    konsole.clock.advance(MINUTE)
    shops.send(names[1:], 200)
    shops.send(names[:1], 500)
    watch(konsole, after=2 * MINUTE)
    assert "Out of attempts" in shops.headlines
    assert "error log" in text(console, path), "it is now the customer's to fix"


@pytest.mark.parametrize(
    ("servers", "answer", "named"),
    [(1, 502, r"They share the host 127\.0\.0\.1:\d+\."), (4, 521, "Their errors come from Cloudflare.")],
)
def test_what_they_share_is_named(konsole, shops, servers, answer, named):
    names, others = shops.add("shop", 10, servers), shops.add("other", 12)
    shops.send(names, answer, 3)
    shops.send(others, 200)
    watch(konsole, after=HOUR)
    assert shops.headlines == ["Outage"]
    assert re.search(named, shops.told[0])
    assert "our side" not in shops.told[0]


def test_neither_one_account_nor_the_usual_failures_are_an_outage(konsole, shops, receiver):
    receiver.answer = 404
    for number in range(12):
        konsole.api.add_endpoint(f"{receiver.url}/{number}")
    konsole.api.publish()
    names, others = shops.add("shop", 10), shops.add("other", 11)
    shops.send(names, 500)
    shops.send(others, 200)
    watch(konsole, after=5 * MINUTE)
    assert konsole.query("SELECT * FROM outages") == []


def test_endpoints_that_stay_down_do_not_keep_our_outage_open_over_later_failures(konsole, shops):
    names, others = shops.add("shop", 10), shops.add("other", 30)
    shops.send(names, HANG_UP, 3)
    watch(konsole, after=3 * MINUTE)
    assert shops.headlines == ["Outage"]
    for _ in range(3):
        shops.send(others, 200)
        shops.send(names, HANG_UP)
        watch(konsole, after=MINUTE)
    shops.send(others[:1], HANG_UP, 3)
    watch(konsole, after=HOUR)
    assert konsole.query("SELECT endpoints, resolved_at IS NOT NULL FROM outages") == [(10, True)]
    assert konsole.query("SELECT count(*), count(outage_id) FROM incidents") == [(11, 0)]


def test_an_endpoint_that_fails_while_the_job_runs_joins_the_outage(konsole, shops, monkeypatch):
    *names, late = shops.add("shop", 11, profile="once")
    shops.send(names, 500)
    watch(konsole)
    shops.send([late], 500)
    monkeypatch.setattr(outage_watch, "watch", lambda: None)
    watch(konsole, after=HOUR)
    assert (shops.headlines, konsole.query("SELECT endpoints FROM outages")) == (["Outage"], [(11,)])


def test_an_outage_of_a_few_seconds_raises_no_alert(konsole, shops):
    names = shops.add("shop", 10)
    shops.send(names, 503)
    watch(konsole, after=10)
    shops.send(names, 200)
    for _ in range(3):
        watch(konsole, after=MINUTE)
    assert (shops.told, konsole.query("SELECT count(resolved_at) FROM outages")) == ([], [(1,)])


@pytest.mark.parametrize(
    ("host", "domain"),
    [("a.myshopify.com", "*.myshopify.com"), ("shop.co.uk", "shop.co.uk"), ("127.0.0.1:8000", "127.0.0.1:8000")],
)
def test_subdomains_share_a_host_and_a_country_does_not(host, domain):
    assert Failure("", "", f"https://{host}/hook", True, "timeout", 0).domain == domain
