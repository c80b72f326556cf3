"""What only a real server shows: odd headers, and large, slow and unannounced bodies."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest

from konsole.base.errors import Refusal, Unavailable
from konsole.models.base import db
from konsole.services.inbound import receiving
from konsole.services.inbound.verify import LARGEST_BODY
from konsole.services.limits import budget, spooling
from tests.inbound.providers import OTHER, SCHEMES, SIGNATURE_HEADERS, Provider
from tests.support.client import eventually, ok, refused


def padded(id, size):
    start = b'{"id":"%b","padding":"' % id.encode()
    return start + b"x" * (size - len(start) - 2) + b'"}'


def begin(server, provider, length, start=b""):
    """A request whose body has not all been sent."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(
        b"POST /in/%b HTTP/1.1\r\nHost: konsole\r\nContent-Length: %d\r\n\r\n%b" % (provider.id.encode(), length, start)
    )
    return connection


def test_odd_headers(server, receiver):
    for scheme in SCHEMES:
        provider, name = Provider(server, receiver.url, scheme), SIGNATURE_HEADERS[scheme]
        body, headers = provider.request()
        good = headers.pop(name)
        assert name in refused(provider.post(body, headers), 401)
        for values, reason in (
            ([""], "no_header"),
            ([good, good], "malformed"),
            ([good[:-2]], "wrong_secret"),
        ):
            answer = provider.post(body, [*headers.items(), *((name, value) for value in values)])
            assert (answer.status_code, answer.json()["error_code"]) == (401, reason), (scheme, values)
        for value in (f"{good}é".encode(), b"\xff\xfe"):
            refused(provider.post(body, headers | {name: value}), 401)
    assert server.query("SELECT id FROM events") == []

    provider = Provider(server, receiver.url, "standard")
    body, headers = provider.request()
    provider.url += "/"
    ok(provider.post(body, headers | {"Content-Type": b"text/\xff"}), 202)
    assert receiver.wait_for(1)[0].body == body


def test_a_providers_id_that_is_not_ascii(server, receiver):
    provider = Provider(server, receiver.url, "standard")
    body, headers = provider.request("msg_é")
    ok(provider.post(body, headers | {"webhook-id": "msg_é".encode()}), 202)
    assert receiver.wait_for(1)[0].headers["X-Konsole-Provider-Id"] == "msg_%C3%A9"


def test_large_bodies_pass_stalled_senders_up_to_the_limit(server, receiver, cleanup):
    provider = Provider(server, receiver.url, "wajub")
    stalled = [cleanup.enter_context(begin(server, provider, LARGEST_BODY, b"x" * 1000)) for _ in range(8)]

    largest = padded("largest", LARGEST_BODY)
    ok(provider.send(body=largest), 202)
    refused(provider.send(body=largest, secret=OTHER), 401)
    for size in (100, budget.ORDINARY + 1, 3 * budget.ORDINARY):
        body, headers = provider.request(body=padded(f"chunked_{size}", size))
        ok(provider.post(iter([body[:50], body[50:]]), headers), 202)
    assert sorted(len(one.body) for one in receiver.wait_for(4))[-1] == LARGEST_BODY

    with begin(server, provider, LARGEST_BODY + 1) as announced:
        assert announced.recv(100).startswith(b"HTTP/1.1 413")
    assert "25 MiB" in refused(provider.post(iter([largest, b" "]), {}), 413)
    for connection in stalled:
        connection.shutdown(socket.SHUT_WR)
        assert not connection.recv(100).startswith(b"HTTP/1.1 5")
    logged = [(one["reason"], one["cut"]) for one in provider.rejections()]
    assert logged == [("too_large", True), ("too_large", True), ("wrong_secret", True)]


def test_large_bodies_wait_for_memory_and_ordinary_ones_never_do(konsole, monkeypatch):
    size, inside, leave = budget.ORDINARY + 1, [], threading.Event()
    monkeypatch.setattr(budget, "LARGE_SHARE", 2 * size)
    konsole.runtime.budget = budget.Budget()
    monkeypatch.setattr(budget, "MOST_LARGE", 5)

    def read(length, source="a", hold=False):
        body, _size = spooling.receive(BytesIO(b"x" * length), length, LARGEST_BODY, source, most=4)
        if hold:
            inside.append(length)
            leave.wait(30)
        return len(body.read())

    with ThreadPoolExecutor(5) as pool:
        large = [pool.submit(konsole.call, read, size, hold=True) for _ in range(4)]
        line = konsole.runtime.budget.line
        eventually(lambda: len(line) == len(inside) == 2)
        with pytest.raises(Unavailable, match="Too many large bodies"):
            konsole.call(read, size)
        large.append(pool.submit(konsole.call, read, size, "b"))
        eventually(lambda: len(line) == 3)
        assert konsole.call(read, budget.ORDINARY) == budget.ORDINARY
        with pytest.raises(Unavailable, match="Too many large bodies"):
            konsole.call(read, size, "c")
        assert len(inside) == 2
        leave.set()
    assert [one.result() for one in large] == [size] * 5
    assert konsole.call(read, 2 * size) == 2 * size


def test_an_upload_holds_no_database_connection(konsole, receiver):
    provider, held = Provider(konsole, receiver.url), []

    class Upload(BytesIO):
        def read(self, size):
            held.append(db.engine.pool.checkedout())
            return super().read(size)

    with pytest.raises(Refusal, match="ended before its announced length"):
        konsole.call(receiving.submit, provider.id, {}, Upload(b"{}"), 100, provider.now)
    assert set(held) == {0}
