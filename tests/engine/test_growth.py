"""Bodies and answers take little room, and come back exactly as they were."""

import hashlib
import random
import re
import uuid

import pytest
import sqlalchemy as sa
import zstandard

from konsole.base import compression
from konsole.base.common_text import COMMON_TEXT
from konsole.base.times import DAY
from konsole.models.base import db
from konsole.models.deliveries import Attempt, SharedAnswer
from konsole.services.actors import CLI
from konsole.services.settings import retention
from tests.support.client import ok, refused


def page(seed):
    """16 KiB that hardly compress."""
    return random.Random(seed).randbytes(8192).hex().encode()


def answer_with(receiver, *pages):
    """The pages take turns, and each answer has its own request id. Returns the list of the answers."""
    given = []

    def answer(request):
        mark, whole = str(uuid.uuid4()), pages[len(given) % len(pages)]
        body = whole[:5000] + f" {mark} {request.json['data']['reference']} ".encode() + whole[5100:]
        given.append((mark, body))
        return 502, body, {"X-Request-Id": mark}

    receiver.answer = answer
    return given


def shared(konsole):
    return konsole.call(lambda: db.session.scalars(sa.select(SharedAnswer.content).order_by(SharedAnswer.id)).all())


def test_the_text_that_stored_rows_depend_on_never_changes():
    assert hashlib.sha256(compression.MARK + COMMON_TEXT).hexdigest()[:16] == "37c38f79fc324a90"


def test_any_bytes_come_back_unchanged():
    codec = compression.codec()
    frame, stored = zstandard.compress(b"a provider's own" * 9), codec.compress(b"a" * 99)
    large = b"a" * (compression.LARGEST + 1)
    values = [b"", b"a", b"a" * 99, random.randbytes(999), frame, stored, stored[:9], large, stored + large]
    all_stored = codec.compress_all(values)
    assert [codec.decompress(one) for one in all_stored] == codec.decompress_all(all_stored) == values
    # An earlier release stored this as it came.
    assert codec.decompress(frame) == frame


def test_a_body_is_stored_compressed_and_is_sent_and_found_whole(konsole, receiver):
    konsole.api.add_endpoint(receiver.url)
    event = konsole.api.publish(data={"note": "Café crème " * 200})
    konsole.deliver()
    ((size, stored),) = konsole.query("SELECT size, length(body) FROM events")
    assert stored < 300 < size == len(receiver.requests[0].body)
    assert receiver.requests[0].json["data"] == {"note": "Café crème " * 200}
    assert [one["id"] for one in konsole.api.everything("/events", q="CRÈME")] == [event["id"]]


def test_pages_that_repeat_are_stored_once_and_each_attempt_shows_its_own(konsole, receiver):
    given = answer_with(receiver, page(1), page(2))
    konsole.api.add_endpoint(receiver.url, profile=konsole.api.add_profile(max_attempts=12))
    konsole.api.publish()
    konsole.run_schedules()
    attempts = konsole.api.delivery()["attempts"]
    assert [(one["response_headers"]["X-Request-Id"], one["response_body"].encode()) for one in attempts] == given
    signatures = [one.headers["webhook-signature"] for one in receiver.requests]
    assert [one["request_headers"]["webhook-signature"] for one in attempts] == signatures
    assert len(shared(konsole)) == 2
    assert konsole.query("SELECT max(length(compressed)) FROM attempts")[0][0] < 550
    for text, found in ((given[5][0], 1), (page(2)[9000:9030].decode(), 1), (page(3)[:30].decode(), 0)):
        assert len(konsole.api.deliveries(q=text)) == found


def test_a_shared_answer_serves_one_endpoint_and_goes_with_its_last_attempt(konsole, receiver):
    api, given = konsole.api, answer_with(receiver, page(1))
    profile = api.add_profile(max_attempts=1)
    for account in ("acme", api.add_account("bolt")["id"]):
        api.add_endpoint(receiver.url, account, profile=profile)
        api.publish(data={"reference": "card-holder-4711"}, account=account)
    konsole.deliver()
    konsole.clock.advance(DAY)
    api.publish()
    konsole.deliver()
    assert len(shared(konsole)) == 2
    konsole.call(retention.change, CLI, retention.Policy(delivered_days=2, undelivered_days=2))
    konsole.clock.advance(DAY + 1)
    konsole.call(retention.run)
    (kept,) = shared(konsole)
    assert b"card-holder" not in kept
    assert konsole.call(lambda: db.session.scalars(sa.select(Attempt)).one().response_body) == given[-1][1]
    konsole.clock.advance(DAY)
    konsole.call(retention.run)
    assert shared(konsole) == []


@pytest.fixture
def long_run(konsole, receiver):
    """The path of a delivery that has had 130 attempts."""
    receiver.answer = 500
    konsole.api.add_endpoint(receiver.url, profile=konsole.api.add_profile(factor=1, max_attempts=130))
    konsole.api.publish()
    konsole.run_schedules()
    return f"/deliveries/{konsole.api.deliveries()[0]['id']}"


def test_a_delivery_comes_with_its_newest_attempts_and_the_rest_are_paged(konsole, long_run):
    api, console = konsole.api, konsole.console()

    def numbers(**query):
        return [one["number"] for one in ok(api.get(f"{long_run}/attempts", params=query))["items"]]

    def shown(path):
        text = console.get(path).text
        return [int(one) for one in re.findall(r'id="attempt-(\d+)"', text)], text

    assert [one["number"] for one in ok(api.get(long_run))["delivery"]["attempts"]] == list(range(31, 131))
    assert [one["number"] for one in api.everything(f"{long_run}/attempts")] == list(range(130, 0, -1))
    assert (numbers(page=2, per_page=2), numbers(newer_than=3, per_page=2)) == ([128, 127], [5, 4])
    assert numbers(cursor=1) == numbers(page=10_000_000, per_page=100) == numbers(newer_than=999_999_999) == []
    assert refused(api.get(f"{long_run}/attempts?cursor=x"), 422) == "cursor must be the number of an attempt."
    refused(konsole.account_api(api.add_account("bolt")["id"]).get(f"{long_run}/attempts"), 404)

    newest, text = shown(f"{long_run}?all=true")
    assert newest == list(range(130, 30, -1))
    assert shown(re.search(r'id="earlier".*?href="([^"]+)"', text)[1])[0] == list(range(30, 0, -1))
