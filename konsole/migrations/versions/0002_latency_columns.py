"""A rollup's histogram becomes a column for each bucket, so that the database can add to it."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

COLUMNS = [f"took_{bound}" for bound in (10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10000, "longer")]
ITEM = {"sqlite": "json_extract(latencies, '$[{}]')", "postgresql": "(latencies::jsonb ->> {})::bigint"}


def upgrade() -> None:
    for name in COLUMNS:
        op.add_column("rollups", sa.Column(name, sa.BigInteger(), server_default="0", nullable=False))
    item = ITEM[op.get_bind().dialect.name]
    op.execute("UPDATE rollups SET " + ", ".join(f"{name} = {item.format(at)}" for at, name in enumerate(COLUMNS)))
    op.drop_column("rollups", "latencies")
