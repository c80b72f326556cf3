"""`/in/{source id}`, where providers send their webhooks. The signature stands in for an API key."""

from wsgiref.types import WSGIEnvironment

from flask import Blueprint, Response, request
from werkzeug.wsgi import get_content_length, get_input_stream

from konsole.api.routing import Answer, answer
from konsole.inbound import headers, receiving
from konsole.storage.group_commit import Queued

blueprint = Blueprint("receiving", __name__)


@blueprint.post("/in/<source_id>")
def receive(source_id: str) -> Response:
    environ = request.environ
    stream, length = get_input_stream(environ), get_content_length(environ)
    return answer(*_present(receiving.receive_from(source_id, headers.of_wsgi(environ), stream, length)))


def begin(environ: WSGIEnvironment, source_id: str, at: float, body: bytes) -> Queued[Answer]:
    """For a body that has been read and is small."""
    received = receiving.enqueue(source_id, headers.of_wsgi(environ), body, at)
    return lambda: _present(received())


def _present(received: receiving.Acknowledgement) -> Answer:
    return b'{"id":"%b"}' % received.event_id.encode(), received.status
