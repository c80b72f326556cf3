"""An account's API keys."""

from msgspec import Struct

from konsole.api.routing import route
from konsole.base.times import iso, iso_or_none
from konsole.base.validation import Name, given
from konsole.contracts.bodies import Timestamp
from konsole.models import access as models
from konsole.services.actors import Actor
from konsole.services.paging import Page, Paging
from konsole.services.settings import keys


class NewAccountKey(Struct):
    name: Name | None = None


class ApiKey(Struct):
    id: str
    account: str | None
    name: str
    hint: str
    created_at: Timestamp
    revoked_at: Timestamp | None

    @classmethod
    def of(cls, row: models.ApiKey) -> "ApiKey":
        return cls(row.id, row.account_id, row.name, row.hint, iso(row.created_at), iso_or_none(row.revoked_at))


class ApiKeyWithToken(ApiKey):
    token: str


@route("GET", "/accounts/<id>/keys", platform_only=True)
def index(actor: Actor, id: str, paging: Paging) -> Page[ApiKey]:
    """List an account's keys. Revoked keys are listed too."""
    return keys.page(actor, paging, id).map(ApiKey.of)


@route("POST", "/accounts/<id>/keys", wrap="key", status=201, platform_only=True)
def create(actor: Actor, id: str, body: NewAccountKey) -> ApiKeyWithToken:
    """Make a key for an account."""
    key, token = keys.create(actor, keys.NewKey(name=body.name, account=id))
    return ApiKeyWithToken(**given(ApiKey.of(key)), token=token)


@route("DELETE", "/accounts/<id>/keys/<key_id>", wrap="key", platform_only=True)
def revoke(actor: Actor, id: str, key_id: str) -> ApiKey:
    """Revoke an account's key. It stops working at once."""
    return ApiKey.of(keys.revoke(actor, key_id, id))
