"""Recoveries, and the time at which a delivery finished."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("deliveries", sa.Column("finished_at", sa.Double()))
    op.create_table(
        "recoveries",
        sa.Column("id", KEY, sa.ForeignKey("replays.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("state", KEY, nullable=False),
        sa.Column("account_id", KEY),
        sa.Column("source_id", KEY),
        sa.Column("filter", sa.Text(), nullable=False),
        sa.Column("charge", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("rate", sa.Double()),
        sa.Column("left_out", sa.Text(), nullable=False),
        sa.Column("ended_at", sa.Double()),
    )
    op.create_index("ix_recoveries_state", "recoveries", ["state"])
    op.create_index("ix_recoveries_account_id", "recoveries", ["account_id"])
    op.create_table(
        "recovery_parts",
        sa.Column("recovery_id", KEY, sa.ForeignKey("recoveries.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("endpoint_id", KEY, sa.ForeignKey("endpoints.id"), primary_key=True),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.Column("waiting", sa.BigInteger(), nullable=False),
        sa.Column("sending", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("retrying", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("charged", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("successes", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("doubts", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("failures", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("rate_at", sa.Double(), nullable=False, server_default="0"),
        sa.Column("paused", sa.Text()),
    )
    op.create_table(
        "recovery_items",
        sa.Column("recovery_id", KEY, primary_key=True),
        sa.Column("endpoint_id", KEY, primary_key=True),
        sa.Column("stage", KEY, primary_key=True),
        sa.Column("delivery_id", KEY, primary_key=True),
        sa.Column("replays", sa.Integer(), nullable=False),
        sa.Column("queued_at", sa.Double()),
        sa.Column("earlier", sa.Text()),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "recovery_outcomes",
        sa.Column("recovery_id", KEY, sa.ForeignKey("recoveries.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("endpoint_id", KEY, primary_key=True),
        sa.Column("outcome", KEY, primary_key=True),
        sa.Column("reason", KEY, primary_key=True),
        sa.Column("deliveries", sa.BigInteger(), nullable=False),
    )
