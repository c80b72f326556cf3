"""What the console and the API share: admitting a request, reading it, and turning an exception into a refusal."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar
from wsgiref.types import WSGIEnvironment

from flask import request
from werkzeug.exceptions import HTTPException
from werkzeug.wsgi import get_content_length, get_input_stream

from konsole.base.errors import Invalid, Refusal, TooLarge, Unavailable
from konsole.base.language import N_, _
from konsole.base.runtime import runtime
from konsole.base.streams import MIB, read_whole
from konsole.base.validation import convert
from konsole.services.actors import Actor
from konsole.services.limits import heavy, spooling
from konsole.services.limits.budget import MOST_FOR_A_CUSTOMER, MOST_FOR_A_SENDER
from konsole.storage.transactions import OUTAGES, lost_race

log = logging.getLogger(__name__)
T = TypeVar("T")
# Werkzeug has its own sentences for these, in English only.
_HTTP_ERRORS = {
    400: N_("This request could not be read."),
    404: N_("There is nothing at this address."),
    405: N_("This address does not take this method."),
    413: N_("The request is larger than the limit."),
}


def admit(actor: Actor, view: Callable[..., Any], limit: int | None) -> None:
    """Receive a body of up to `limit` bytes. A heavy request is refused before that, and gets its turn after it."""
    if is_heavy := heavy.is_marked(view):
        heavy.admit(actor)
    if limit:
        receive_body(request.environ, actor, limit)
    if is_heavy:
        heavy.begin(actor)


def receive_body(environ: WSGIEnvironment, actor: Actor, limit: int) -> None:
    """Receive the body within the budget, and leave it in `environ` with its length, even if it came in chunks."""
    sender, most = (actor.account_id, MOST_FOR_A_CUSTOMER) if actor.customer else (None, MOST_FOR_A_SENDER)
    stream, size = spooling.receive(get_input_stream(environ), get_content_length(environ), limit, sender, most)
    environ.update({"wsgi.input": stream, "CONTENT_LENGTH": str(size)})
    environ.pop("HTTP_TRANSFER_ENCODING", None)


def read_body(environ: WSGIEnvironment, limit: int) -> bytes:
    """The bytes that `receive_body` has received."""
    if (size := get_content_length(environ) or 0) > limit:
        raise TooLarge(_("The body is larger than the limit of %(limit)s MiB.", limit=limit // MIB))
    return read_whole(environ["wsgi.input"], size)


def read_query(kind: type[T]) -> T:
    """A parameter with no value counts as not given, as a form with an empty field sends it."""
    if twice := next((name[:100] for name, values in request.args.lists() if len(set(values)) > 1), None):
        raise Invalid(_("%(field)s is given more than once, and takes one value.", field=twice), field=twice)
    return convert({name: text for name, value in request.args.items() if (text := value.strip())}, kind, strict=False)


def public_url(path: str) -> str:
    """The address by which others reach this instance."""
    return (runtime().settings.public_url or request.host_url).rstrip("/") + path


def portal_url(link_id: str, token: str) -> str:
    """The token is in the fragment, which a browser puts in no request. So it reaches no log and no Referer."""
    return public_url(f"/portal/{link_id}/enter#{token}")


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, HTTPException):
        message = _(_HTTP_ERRORS[error.code]) if error.code in _HTTP_ERRORS else error.description or error.name
        refusal = Refusal(message, code=error.name.lower().replace(" ", "_"))
        refusal.status = error.code or 400
        return refusal
    if lost_race(error):
        return Unavailable(_("Another request changed the same thing at the same moment. Try again."))
    if isinstance(error, OUTAGES):
        log.warning("The database is not answering.", exc_info=error)
        return Unavailable(_("The database is not answering. Try again shortly."))
    log.error("A request failed.", exc_info=error)
    refusal = Refusal(_("Something went wrong on the server. Its log has the details."), code="internal_error")
    refusal.status = 500
    return refusal
