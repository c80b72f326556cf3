"""Reading and writing the instance's named values."""

from typing import Any

import sqlalchemy as sa

from konsole.models.base import Json, db, table
from konsole.models.instance import Option
from konsole.storage.transactions import transaction

_VALUE = sa.select(table(Option).c.value).where(table(Option).c.name == sa.bindparam("name"))
# SQLAlchemy compiles its own upsert again each time, and publishing waits while a config change writes here.
_WRITE = sa.text(
    "INSERT INTO options (name, value) VALUES (:name, :value) ON CONFLICT (name) DO UPDATE SET value = excluded.value"
).bindparams(sa.bindparam("value", type_=Json))


def read(name: str) -> Any:
    return db.session.connection().scalar(_VALUE, {"name": name})


def write(name: str, value: object) -> None:
    with transaction() as connection:
        connection.execute(_WRITE, {"name": name, "value": value})
