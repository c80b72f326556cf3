"""Publishing a sample event, which lets a developer try a handler without making a payment."""

from typing import Annotated

from msgspec import Meta, Struct

from konsole.base.validation import Id
from konsole.services.actors import Actor
from konsole.services.catalogue import samples
from konsole.services.events import publish


class Trigger(Struct, kw_only=True):
    event: Annotated[Id, Meta(description=f"A registered event type, or one of {', '.join(samples.TYPES)}.")]
    reference: Annotated[Id, Meta(description="Its `data.reference`. Without it, one that no order has.")] | None = None


def trigger(actor: Actor, asked: Trigger) -> publish.Published:
    return publish.submit_sample(actor, asked.event, samples.data(asked.event, asked.reference)).result()
