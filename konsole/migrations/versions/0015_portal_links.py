"""Links into an account's portal."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "portal_links",
        sa.Column("id", KEY, primary_key=True),
        sa.Column("account_id", KEY, sa.ForeignKey("accounts.id"), nullable=False),
        sa.Column("token_hash", KEY, nullable=False),
        sa.Column("sign_in_hash", KEY),
        sa.Column("visitor", sa.Text()),
        sa.Column("read_only", sa.Boolean(), nullable=False),
        sa.Column("language", sa.Text()),
        sa.Column("return_url", sa.Text()),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
    )
    op.create_index("ix_portal_links_account_id_expires_at", "portal_links", ["account_id", "expires_at"])
    op.create_index("ix_portal_links_created_at", "portal_links", ["created_at"])
