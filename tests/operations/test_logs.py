"""Each log entry is one line of JSON, with no secret and no payload."""

import json
import logging

import pytest

from konsole.base.logs import JsonFormatter
from konsole.queue import recorder
from konsole.services.events.event_writer import EventWriter

PRIVATE = "card-holder-4711"


@pytest.fixture
def logged(caplog):
    caplog.handler.setFormatter(JsonFormatter())
    caplog.set_level(logging.DEBUG, "konsole")
    return caplog


def test_a_request_that_fails_names_its_route_and_not_its_content(konsole, logged, monkeypatch):
    def write_twice(self, connection, write=EventWriter.write):
        write(self, connection)
        # The driver's own error, with the row among its parameters.
        connection.exec_driver_sql(f"INSERT INTO events (id) VALUES ('{PRIVATE}')")

    monkeypatch.setattr(EventWriter, "write", write_twice)
    answer = konsole.api.post("/events", json={"event": "a", "data": {"reference": PRIVATE}})
    (entry,) = map(json.loads, logged.text.splitlines())
    assert answer.status_code == 500
    assert (entry["level"], entry["request"], entry["error"]) == ("error", "POST /api/v1/events", "IntegrityError")
    assert "write_twice" in entry["traceback"]
    assert not any(text in logged.text + answer.text for text in (PRIVATE, konsole.api.key))


def test_a_request_that_fails_is_logged_without_its_query(konsole, logged, monkeypatch):
    monkeypatch.setattr("konsole.services.events.events.page", lambda *_: 1 / 0)
    assert konsole.api.get("/events", params={"q": PRIVATE}).status_code == 500
    assert ("GET /api/v1/events" in logged.text, PRIVATE in logged.text) == (True, False)


def test_a_delivery_that_throws_is_named_by_its_id_alone(konsole, logged, receiver, monkeypatch):
    def throw(locked, ended, *rest):
        if ended:
            raise ValueError(repr(ended))

    url = receiver.url.replace("//", f"//user:{PRIVATE}@")
    endpoint = konsole.api.add_endpoint(url, headers={"X-Token": PRIVATE})
    konsole.api.publish(data={"reference": PRIVATE})
    monkeypatch.setattr(recorder, "record", throw)
    konsole.deliver()
    # It is tried once more without its answer, and then postponed.
    _, entry = map(json.loads, logged.text.splitlines())
    assert (entry["error"], entry["on"]) == ("ValueError", [konsole.api.delivery()["id"]])
    assert not any(text in logged.text for text in (PRIVATE, endpoint["secret"]))


def test_any_text_stays_on_its_line(logged):
    logging.getLogger("konsole").warning("Odd.", extra={"on": "a\nb\u2028\ud800\x1b"})
    (line,) = logged.text.splitlines()
    assert json.loads(line)["on"] == "a\nb\u2028\ud800\x1b"
