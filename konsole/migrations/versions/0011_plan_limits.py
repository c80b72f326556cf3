"""The limits of a plan, and an index of the events that can make a page too large."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("plans", sa.Column("max_endpoints", sa.Integer()))
    op.add_column("plans", sa.Column("requests_per_second", sa.Integer()))
    op.add_column("plans", sa.Column("max_heavy_requests", sa.Integer(), nullable=False, server_default="4"))
    op.execute("UPDATE plans SET max_endpoints = 50, requests_per_second = 100")
    large = sa.text("size > 40000")
    op.create_index("ix_events_large", "events", ["account_id"], sqlite_where=large, postgresql_where=large)
