"""Links into an account's portal."""

from typing import Annotated

from msgspec import Meta, Struct

from konsole.api.routing import route
from konsole.base.times import iso
from konsole.contracts.bodies import Timestamp
from konsole.http_requests import portal_url
from konsole.services.actors import Actor
from konsole.services.portal import links


class Portal(Struct):
    url: Annotated[str, Meta(description="Open it in a tab or a frame. It works once, so make one for each visit.")]
    expires_at: Timestamp


class Revoked(Struct):
    revoked: Annotated[int, Meta(description="How many links and sign-ins were ended.")]


@route("POST", "/accounts/<id>/portal", wrap="portal", status=201, platform_only=True)
def create(actor: Actor, id: str, body: links.NewLink) -> Portal:
    """Make a link to an account's portal."""
    link, token = links.create(actor, id, body)
    return Portal(portal_url(link.id, token), iso(link.expires_at))


@route("DELETE", "/accounts/<id>/portal", platform_only=True)
def revoke(actor: Actor, id: str, wanted: links.Whose) -> Revoked:
    """Revoke an account's portal links, and end their sign-ins."""
    return Revoked(links.revoke(actor, id, wanted))
