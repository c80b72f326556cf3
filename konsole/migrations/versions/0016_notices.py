"""Accounts' contacts, and the notices that they get."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("accounts", sa.Column("contacts", sa.Text(), nullable=False, server_default="[]"))
    op.add_column("accounts", sa.Column("notices", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.create_table(
        "contact_invitations",
        sa.Column("id", KEY, primary_key=True),
        sa.Column("account_id", KEY, sa.ForeignKey("accounts.id"), nullable=False, index=True),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("mailbox", KEY, nullable=False, index=True),
        sa.Column("token_hash", KEY, nullable=False, unique=True),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False, index=True),
    )

    for name in ("told_failing", "told_exhausted", "told_ending"):
        op.add_column("incidents", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    # An incident that ended before the upgrade is no longer news.
    op.execute("UPDATE incidents SET told_ending = true WHERE resolved_at IS NOT NULL")
    _partial_index("ix_incidents_untold", "incidents", ["id"], "NOT told_ending")

    with op.batch_alter_table("alert_channels") as table:
        table.add_column(sa.Column("account_id", KEY))
        table.add_column(sa.Column("pause", sa.Double(), nullable=False, server_default="0"))
        table.create_foreign_key("fk_alert_channels_account_id", "accounts", ["account_id"], ["id"])
    op.create_index("ix_alert_channels_account_id", "alert_channels", ["account_id"], unique=True)
    _partial_index("ix_alert_channels_due", "alert_channels", ["due_at"], "due_at IS NOT NULL")

    with op.batch_alter_table("notifications") as table:
        table.add_column(sa.Column("endpoint_id", KEY))
        table.create_foreign_key("fk_notifications_endpoint_id", "endpoints", ["endpoint_id"], ["id"])
    _partial_index("ix_notifications_notices", "notifications", ["endpoint_id", "id"], "endpoint_id IS NOT NULL")


def _partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    op.create_index(name, table, columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where))
