"""How long each endpoint keeps a request."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("lanes", sa.Column("held_for", sa.Double(), nullable=False, server_default="0"))
