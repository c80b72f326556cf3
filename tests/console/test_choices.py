"""What the pickers are offered."""

from konsole.services import choices
from tests.inbound.providers import Provider
from tests.support.client import ok


def offered(console, kind, **question):
    return [one["id"] for one in ok(console.get(f"/choices/{kind}", params=question))["choices"]]


def test_accounts_are_found_by_id_or_name_with_the_closest_first(konsole):
    names = {"a": "Pleine lune", "b": "Lunettes", "c": "Lune", "lune": "Zed", "e": "École 100%"}
    for id, name in names.items():
        konsole.api.add_account(id, name=name)
    console = konsole.console("viewer")
    assert offered(console, "account", q="lune") == ["lune", "c", "b", "a"]
    assert offered(console, "account", q="école") == offered(console, "account", q="%") == ["e"]


def test_endpoints_follow_the_account_and_a_cut_list_says_so(konsole, receiver):
    konsole.api.add_account("m-17", name="Maison Lune")
    for number in range(choices.MOST):
        konsole.api.add_endpoint(f"{receiver.url}/{number}")
    theirs = konsole.api.add_endpoint(receiver.url, "m-17", description="Till")["id"]
    Provider(konsole, receiver.url, account="m-17", name="Stripe, live")
    console, customer = konsole.console(), konsole.console("admin", "acme")

    cut = [ok(console.get("/choices/endpoint", params={"account": one}))["more"] for one in ("", "acme")]
    assert cut == [True, False]
    for question in ({"account": "m-17"}, {"q": "maison"}, {"q": "till"}, {"q": theirs}):
        assert offered(console, "endpoint", **question) == [theirs]
        assert offered(customer, "endpoint", **question) == []
    (source,) = ok(console.get("/choices/source?q=stripe"))["choices"]
    assert (source["name"], source["detail"]) == ("Stripe, live", "Maison Lune")
    assert offered(console, "source", account="acme") == []
