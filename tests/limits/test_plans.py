"""The limits that a plan sets on an account's own keys and users."""

import re
from concurrent.futures import ThreadPoolExecutor

from konsole.services.limits.rates import Rates
from tests.support.client import ok, refused

LIMITS = ("max_endpoints", "requests_per_second", "max_heavy_requests")


def test_an_account_sees_its_limits_and_only_the_platform_changes_them(konsole):
    own = konsole.account_api()
    (plan,) = own.everything("/plans")
    assert [plan[name] for name in LIMITS] == [50, 100, 4]
    refused(own.put("/plans/unlimited", json={"max_endpoints": None}), 403)
    refused(konsole.api.put("/plans/unlimited", json={"max_heavy_requests": 9}), 422)
    form = {"max_endpoints": "7", "requests_per_second": "", "max_heavy_requests": "1"}
    assert konsole.console().post("/settings/plans/unlimited", data=form).status_code == 303
    assert [ok(own.get("/plans/unlimited"))["plan"][name] for name in LIMITS] == [7, None, 1]
    page = konsole.console("viewer", "acme").get("/endpoints").text
    assert "7 endpoints No limit on requests a second 1 heavy request at once" in " ".join(
        re.sub("<.*?>", " ", page).split()
    )


def test_endpoints_stop_at_the_limit_and_those_that_exist_stay(konsole, receiver):
    own = konsole.account_api()
    ok(konsole.api.put("/plans/unlimited", json={"max_endpoints": 3}))
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: own.post("/webhooks", json={"url": receiver.url}), range(8)))
    assert sorted(one.status_code for one in answers) == [201] * 3 + [422] * 5
    assert {one.json().get("error_code") for one in answers} == {None, "endpoint_limit"}

    fourth = konsole.api.add_endpoint(receiver.url)
    own.change_endpoint(fourth, description="Still mine")
    assert konsole.api.publish()["pending_webhooks"] == 4
    for endpoint in own.everything("/webhooks")[:2]:
        assert "limited to 3 endpoints" in refused(own.post("/webhooks", json={"url": receiver.url}), 422)
        ok(own.delete(f"/webhooks/{endpoint['id']}"))
    own.add_endpoint(receiver.url)


def test_an_accounts_keys_and_users_share_one_rate(konsole):
    konsole.api.add_account("bolt")
    keys, console = [konsole.account_api(), konsole.account_api()], konsole.console("viewer", "acme")
    konsole.runtime.rates = Rates(konsole.clock)
    ok(konsole.api.put("/plans/unlimited", json={"requests_per_second": 2}))
    answers = [key.get("/quota") for key in keys * 3]
    assert [one.status_code for one in answers] == [200] * 4 + [429] * 2
    assert answers[-1].headers["Retry-After"] == "1"
    page = console.get("/deliveries")
    assert (page.status_code, "limited to 2 requests a second" in page.text) == (429, True)
    ok(konsole.account_api("bolt").get("/quota"))
    ok(konsole.api.get("/quota"))
    konsole.clock.advance(1)
    assert [keys[0].get("/quota").status_code for _ in range(3)] == [200, 200, 429]
