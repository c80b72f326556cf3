"""An account's keys and an endpoint's secret, through the API."""

from konsole.models.base import Base
from tests.support.client import ok, refused


def test_the_platform_makes_lists_and_revokes_an_accounts_key(konsole):
    api, once = konsole.platform_api(None), {"json": {"name": "Shop"}, "headers": {"Idempotency-Key": "one"}}
    api.add_account("bolt")
    key = ok(api.post("/accounts/acme/keys", **once), 201)["key"]
    assert ok(api.post("/accounts/acme/keys", **once), 201)["key"] == key
    token = key.pop("token")
    assert token not in str([konsole.query(f"SELECT * FROM {name}") for name in Base.metadata.tables])
    assert (api.everything("/accounts/acme/keys"), api.everything("/accounts/bolt/keys")) == ([key], [])

    own = konsole.client(token)
    assert [one["id"] for one in own.everything("/accounts")] == ["acme"]
    refused(own.post("/accounts/acme/keys"), 403)
    refused(api.delete(f"/accounts/bolt/keys/{key['id']}"), 404)
    assert ok(api.delete(f"/accounts/acme/keys/{key['id']}"))["key"]["revoked_at"]
    refused(own.get("/accounts"), 401)
    actions = konsole.query("SELECT action FROM audit_entries WHERE subject = :id ORDER BY id", id=key["id"])
    assert actions == [("key.created",), ("key.revoked",)]


def test_a_secret_is_read_again_and_audited(konsole):
    endpoint = konsole.api.add_endpoint("http://127.0.0.1:9/hook")
    for api in (konsole.api, konsole.account_api()):
        answer = api.get(f"/webhooks/{endpoint['id']}/secret")
        assert (ok(answer), answer.headers["Cache-Control"]) == ({"secret": endpoint["secret"]}, "no-store")
    readers = konsole.query("SELECT customer FROM audit_entries WHERE action = 'endpoint.revealed' ORDER BY id")
    assert readers == [(False,), (True,)]
