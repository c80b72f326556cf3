"""The platform's own webhooks."""

from konsole.api.routing import route
from konsole.api.webhooks import Endpoint, EndpointWithSecret, with_secret
from konsole.services.actors import Actor
from konsole.services.catalogue.warnings import KnownTypes
from konsole.services.notices import platform_webhooks
from konsole.services.paging import Page, Paging


@route("GET", "/platform-webhooks", platform_only=True)
def index(actor: Actor, paging: Paging) -> Page[Endpoint]:
    """List the platform's own webhooks."""
    known = KnownTypes(actor)
    return platform_webhooks.page(actor, paging).map(lambda row: Endpoint.of(row, known))


@route("POST", "/platform-webhooks", wrap="endpoint", status=201, platform_only=True)
def create(actor: Actor, body: platform_webhooks.NewPlatformWebhook) -> EndpointWithSecret:
    """Add a webhook for the platform's own code. Change, test or delete it under `/webhooks/{id}`."""
    return with_secret(actor, platform_webhooks.create(actor, body))
