"""Links into an account's portal."""

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from konsole.models.accounts import Account
from konsole.models.base import Base, Key


class PortalLink(Base):
    """A link that works once, and then the sign-in that it became."""

    __tablename__ = "portal_links"
    # This serves the account's page and revoking.
    __table_args__ = (sa.Index(None, "account_id", "expires_at"),)

    id: Mapped[Key] = mapped_column(primary_key=True)
    account_id: Mapped[Key] = mapped_column(sa.ForeignKey("accounts.id"))
    token_hash: Mapped[Key]
    # Null until the link has been opened.
    sign_in_hash: Mapped[Key | None]
    # The name that the audit trail shows, if the platform gave one.
    visitor: Mapped[str | None]
    read_only: Mapped[bool]
    language: Mapped[str | None]
    return_url: Mapped[str | None]
    # The end of both the link and its sign-in. Revoking sets it to zero, which no node's clock can be behind.
    expires_at: Mapped[float]
    # Indexed for expiry.
    created_at: Mapped[float] = mapped_column(index=True)

    account: Mapped[Account] = relationship(lazy="joined", innerjoin=True)
