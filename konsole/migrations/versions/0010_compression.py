"""Compressed attempts, and the answers that they share. The rows that exist stay as they are."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "shared_answers",
        sa.Column("id", KEY, primary_key=True),
        sa.Column("endpoint_id", KEY, sa.ForeignKey("endpoints.id"), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
    )
    op.create_index("ix_shared_answers_endpoint_id_id", "shared_answers", ["endpoint_id", "id"])
    op.add_column("attempts", sa.Column("compressed", sa.LargeBinary()))
    # On SQLite, Alembic would add a foreign key by copying the whole table.
    collation = ' COLLATE "C"' if op.get_bind().dialect.name == "postgresql" else ""
    op.execute(
        f"ALTER TABLE attempts ADD COLUMN shared_answer_id TEXT{collation}"
        " CONSTRAINT fk_attempts_shared_answer_id REFERENCES shared_answers (id)"
    )
    in_use = sa.text("shared_answer_id IS NOT NULL")
    op.create_index(
        "ix_attempts_shared_answer", "attempts", ["shared_answer_id"], sqlite_where=in_use, postgresql_where=in_use
    )
