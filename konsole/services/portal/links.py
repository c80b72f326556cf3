"""Portal links. Each works once, and becomes a sign-in for one account. Only hashes of the tokens are stored."""

import hmac
import secrets
from typing import Annotated

import sqlalchemy as sa
from msgspec import Meta, Struct

from konsole.base import ids, preferences
from konsole.base.runtime import now
from konsole.base.times import DAY, HOUR
from konsole.base.validation import Name, chosen, given
from konsole.models.base import db
from konsole.models.portal import PortalLink
from konsole.services.accounts import accounts
from konsole.services.actors import VISITOR, Actor
from konsole.services.audit import audit
from konsole.services.authentication import token_hash
from konsole.services.portal.brand import PageUrl
from konsole.storage.transactions import transaction

ID_PREFIX = "ptl"
# An ended link is kept for this long, so that a tab that was left open still leads back to the platform.
KEPT_FOR = 7 * DAY


class NewLink(Struct, kw_only=True):
    expires_in: Annotated[int, Meta(ge=1, le=DAY, description="Seconds until the link and its sign-in end.")] = HOUR
    language: preferences.Language | None = None
    return_url: PageUrl | None = None
    read_only: Annotated[bool, Meta(description="The visitor changes nothing, and sees no secret.")] = False
    user: Annotated[Name, Meta(description="The visitor's name in the audit trail.")] | None = None


class Whose(Struct, kw_only=True):
    user: Annotated[Name, Meta(description="Only the links that were made for this user.")] | None = None


def create(actor: Actor, account_id: str, new: NewLink) -> tuple[PortalLink, str]:
    actor.require("platform")
    preferences.checked(given(new))
    token, at = secrets.token_hex(24), now()
    with transaction():
        link = PortalLink(
            id=ids.new_id(ID_PREFIX, at),
            account_id=accounts.get_customer(actor, account_id).id,
            token_hash=token_hash(token),
            visitor=new.user,
            read_only=new.read_only,
            language=new.language,
            return_url=new.return_url,
            expires_at=at + new.expires_in,
            created_at=at,
        )
        db.session.add(link)
        audit.record(actor, "portal.created", account_id, account_id, user=new.user, read_only=new.read_only or None)
    return link, token


def find(link_id: str) -> PortalLink | None:
    return db.session.get(PortalLink, link_id)


def actor_of(link: PortalLink) -> Actor:
    role = "viewer" if link.read_only else "admin"
    return Actor(link.visitor or VISITOR, "portal", role, link.account_id, customer=True)


def spend(link: PortalLink, token: str) -> str | None:
    """The token of the link's sign-in. None if `token` is wrong, or the link has ended or was used before."""
    if not hmac.compare_digest(link.token_hash, token_hash(token)):
        return None
    sign_in = secrets.token_hex(24)
    # One statement checks and spends the link, so only one of several requests at once gets it.
    unused = sa.update(PortalLink).filter_by(id=link.id, sign_in_hash=None).where(PortalLink.expires_at > now())
    with transaction() as connection:
        if not connection.execute(unused.values(sign_in_hash=token_hash(sign_in))).rowcount:
            return None
        audit.record(actor_of(link), "portal.opened", link.account_id, link.account_id)
    return sign_in


def is_signed_in(link: PortalLink, sign_in: str) -> bool:
    return link.expires_at > now() and hmac.compare_digest(link.sign_in_hash or "", token_hash(sign_in))


def count_open(actor: Actor, account_id: str) -> int:
    """How many of the account's links can still be opened, or are signed in."""
    return db.session.scalar(sa.select(sa.func.count()).where(_open(actor, account_id))) or 0


def revoke(actor: Actor, account_id: str, whose: Whose) -> int:
    """End the account's links and their sign-ins. Returns how many there were."""
    actor.require("operate")
    with transaction() as connection:
        account = accounts.get(actor, account_id)
        links = sa.update(PortalLink).where(_open(actor, account.id)).filter_by(**chosen(visitor=whose.user))
        if count := connection.execute(links.values(expires_at=0)).rowcount:
            audit.record(actor, "portal.revoked", account.id, account.id, user=whose.user, links=count)
    return count


def expire() -> None:
    with transaction() as connection:
        connection.execute(sa.delete(PortalLink).where(PortalLink.created_at < now() - KEPT_FOR))


def _open(actor: Actor, account_id: str) -> sa.ColumnElement[bool]:
    return actor.scope(PortalLink.account_id) & (PortalLink.account_id == account_id) & (PortalLink.expires_at > now())
