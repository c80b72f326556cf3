"""What `konsole listen` and `konsole trigger` call."""

from typing import cast

from msgspec import Raw

from konsole.api.routing import route
from konsole.contracts.bodies import Envelope
from konsole.services.actors import Actor
from konsole.services.events import listening, triggers
from konsole.services.limits import heavy


@route("GET", "/listen")
def poll(actor: Actor, wanted: listening.Listening) -> listening.Heard:
    """Wait for the account's next events. They come as signed requests, ready to forward to a local handler.

    Ask once without `after` to get a cursor, then keep passing the last one. It skips no event but those recorded
    under restriction. An answer holds up to 100 events and 4 MiB of bodies. Inbound events are never handed out.
    """
    return listening.listen(actor, wanted)


@route("POST", "/triggers", wrap="event", status=202)
@heavy.request
def trigger(actor: Actor, body: triggers.Trigger) -> Envelope:
    """Publish a sample event. It is in test mode, so it goes only to test-mode endpoints and listeners."""
    # The stored bytes are already an envelope's JSON.
    return cast(Envelope, Raw(triggers.trigger(actor, body).envelope or b""))
