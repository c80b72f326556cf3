"""A round of requests on the short cut: one commit for them all, and the answers that Flask would give."""

import json

import pytest
import sqlalchemy as sa
from werkzeug.test import EnvironBuilder

from konsole.api.express import Express
from konsole.models.base import db
from konsole.services.access import keys
from konsole.services.actors import CLI
from konsole.services.publishing import publish
from tests.inbound.providers import OTHER, Provider

EVENT = b'{"event":"payment.succeeded","data":{}}'


def request(konsole, path="/api/v1/events", body=EVENT, **headers):
    return path, body, {"Authorization": konsole.api.key, "Konsole-Account": "acme", **headers}


def call(konsole, path, body, headers):
    environ = EnvironBuilder(path, method="POST", data=body, headers=headers).get_environ()
    return Express(konsole.app).call_for(environ), body


def serve(konsole, requests):
    return Express(konsole.app).serve([call(konsole, *one) for one in requests])


def test_a_round_shares_one_commit_and_each_gets_its_own_answer(konsole):
    bodies = [b'{"event":"a","data":{"place":%d}}' % place for place in range(30)]
    commits = []
    serve(konsole, [request(konsole)])
    sa.event.listen(konsole.call(lambda: db.engine), "commit", commits.append)
    replies = serve(konsole, [request(konsole, body=body) for body in bodies])
    assert [json.loads(one.body)["event"]["data"]["place"] for one in replies] == list(range(30))
    assert len(commits) == 1
    assert konsole.query("SELECT count(*) FROM events") == [(31,)]


def test_refusals_are_flasks_and_spare_their_neighbours(konsole, receiver):
    provider, (key, revoked) = Provider(konsole, receiver.url), konsole.call(keys.create, CLI, keys.NewKey())
    serve(konsole, [request(konsole, Authorization=revoked, **{"Idempotency-Key": "taken"})])
    konsole.call(keys.revoke, CLI, key.id)
    bad = [
        request(konsole, body=b"{"),
        request(konsole, body=b'{"event":"a"}'),
        request(konsole, "/api/v1/events/batch", b'{"events":[%b,{}]}' % EVENT),
        request(konsole, Authorization="kon_plat_none"),
        request(konsole, Authorization=revoked),
        request(konsole, Authorization=konsole.account_api().key),
        request(konsole, **{"Konsole-Account": "nobody"}),
        request(konsole, body=b'{"event":"other","data":{}}', **{"Idempotency-Key": "taken"}),
        ("/in/src_none", *provider.request()),
        (f"/in/{provider.id}", *provider.request(secret=OTHER)),
    ]
    good = [request(konsole), (f"/in/{provider.id}", *provider.request())]
    first, *refusals, last = serve(konsole, [good[0], *bad, good[1]])
    assert (first.status, last.status, konsole.query("SELECT count(*) FROM events")) == (202, 202, [(3,)])
    assert [one.status for one in refusals] == [422, 422, 422, 401, 401, 403, 404, 409, 404, 401]
    for (path, body, headers), reply in zip(bad, refusals, strict=True):
        usual = konsole.app.test_client().post(path, data=body, headers=headers)
        assert (reply.status, reply.body) == (usual.status_code, usual.data)


def test_a_signature_is_judged_as_of_the_requests_arrival(konsole, receiver):
    provider = Provider(konsole, receiver.url)
    arrived = call(konsole, f"/in/{provider.id}", *provider.request(age=290))
    konsole.clock.advance(20)
    assert Express(konsole.app).serve([arrived])[0].status == 202


def test_an_outage_is_never_answered_as_a_success(konsole, monkeypatch):
    def away(*_):
        raise sa.exc.OperationalError("INSERT", {}, OSError("disk full"))

    monkeypatch.setattr(publish.Recording, "write", away)
    replies = serve(konsole, [request(konsole)] * 3)
    assert [(one.status, dict(one.headers)[b"Retry-After"]) for one in replies] == [(503, b"1")] * 3


@pytest.mark.parametrize("path", ["/api/v1/webhooks", "/api/v1/events/batch"])
def test_what_needs_a_transaction_of_its_own_goes_through_flask(konsole, path):
    assert call(konsole, *request(konsole, path, **{"Idempotency-Key": "a"}))[0] is None
