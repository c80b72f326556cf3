"""The catalogue of event types, and the checks against their schemas."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "event_types",
        sa.Column("name", KEY, primary_key=True),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("completes_payment", sa.Boolean()),
        sa.Column("refuse_mismatches", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("schema", sa.Text()),
        sa.Column("example", sa.Text()),
    )
    op.create_table(
        "schema_checks",
        sa.Column("event_id", KEY, sa.ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("type", KEY, nullable=False),
        sa.Column("account_id", KEY, nullable=False),
        sa.Column("problem", sa.Text()),
    )
    for name, columns, condition in (
        ("waiting", ["event_id"], sa.text("problem IS NULL")),
        ("flagged", ["type", "event_id"], sa.text("problem IS NOT NULL")),
        ("of_account", ["account_id", "event_id"], sa.text("problem IS NOT NULL")),
    ):
        op.create_index(
            f"ix_schema_checks_{name}", "schema_checks", columns, sqlite_where=condition, postgresql_where=condition
        )
