"""Outages: many endpoints that begin to fail together."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "outages",
        sa.Column("id", KEY, primary_key=True),
        sa.Column("cause", KEY, nullable=False),
        sa.Column("host", sa.Text()),
        sa.Column("provider", sa.Text()),
        sa.Column("endpoints", sa.Integer(), nullable=False),
        sa.Column("accounts", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.Double(), nullable=False),
        sa.Column("announced_at", sa.Double()),
        sa.Column("failed_until", sa.Double(), nullable=False),
        sa.Column("ended_at", sa.Double()),
        sa.Column("resolved_at", sa.Double()),
    )
    op.create_table(
        "outage_endpoints",
        sa.Column("outage_id", KEY, sa.ForeignKey("outages.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("endpoint_id", KEY, sa.ForeignKey("endpoints.id"), primary_key=True),
        sa.Column("since", sa.Double(), nullable=False),
    )
    op.create_index("ix_outage_endpoints_endpoint_id_outage_id", "outage_endpoints", ["endpoint_id", "outage_id"])
    op.add_column("incidents", sa.Column("outage_id", KEY))
    with op.batch_alter_table("notifications") as table:
        table.alter_column("incident_id", existing_type=KEY, nullable=True)
        table.add_column(sa.Column("outage_id", KEY))
        table.create_foreign_key("fk_notifications_outage_id", "outages", ["outage_id"], ["id"], ondelete="CASCADE")
        table.create_index("ix_notifications_outage_id", ["outage_id"])
