"""Connections. Both drivers run in autocommit: a read holds nothing, and a write opens a `transaction()`."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from konsole.errors import StartupError
from konsole.settings import Settings

SQLITE_FILE = "konsole.db"
# How long a write waits for a lock before its caller is told to try again.
LOCK_WAIT = 10
# The bytes of SQLite's log beyond which any write first makes a checkpoint.
LONGEST_LOG = 64 * 1024 * 1024

_CONNECT = {
    "sqlite": {"timeout": LOCK_WAIT, "cached_statements": 256},
    "postgresql": {
        "connect_timeout": 5,
        "client_encoding": "utf8",
        "fallback_application_name": "konsole",
        # A server that vanishes without closing its sockets is noticed in half a minute, not in two hours.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "keepalives_count": 4,
        "tcp_user_timeout": 30_000,
    },
}
_SESSION_SETUP = {
    "sqlite": (
        "PRAGMA synchronous = FULL",
        "PRAGMA foreign_keys = ON",
        # A statement of many rows keeps a journal of its own, which would otherwise be a file.
        "PRAGMA temp_store = MEMORY",
        # Or what retention deletes would stay readable in the file's free pages.
        "PRAGMA secure_delete = ON",
        # `writer` makes the checkpoints. SQLite's own would run while other processes write.
        "PRAGMA wal_autocheckpoint = 0",
        f"PRAGMA journal_size_limit = {LONGEST_LOG}",
    ),
    "postgresql": (
        "SET synchronous_commit = on",
        f"SET lock_timeout = '{LOCK_WAIT}s'",
        # A frozen process must not keep its locks.
        "SET idle_in_transaction_session_timeout = '5s'",
        # Every query here is written for an index. A plan cached while a table was small would keep scanning it.
        "SET enable_seqscan = off",
        "SET jit = off",
    ),
}


def database_url(settings: Settings) -> sa.URL:
    if not settings.database_url:
        return sqlite_url(settings.folder / SQLITE_FILE)
    return postgresql_url(settings.database_url, "KONSOLE_DATABASE_URL")


def sqlite_url(file: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(file))


def postgresql_url(text: str, name: str) -> sa.URL:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise StartupError(f"{name} must look like postgresql://user:password@host/database.")
    return url.set(drivername="postgresql+psycopg")


def described(url: sa.URL) -> str:
    """Where a PostgreSQL database is, without credentials, which may also be in the query."""
    return sa.URL.create("postgresql", host=url.host, port=url.port, database=url.database).render_as_string()


def engine_options(url: sa.URL) -> dict[str, Any]:
    return {
        "isolation_level": "AUTOCOMMIT",
        "hide_parameters": True,
        "pool_size": 10,
        "max_overflow": 10,
        "pool_timeout": LOCK_WAIT,
        # The connection used last has the warm page cache and the prepared statements.
        "pool_use_lifo": True,
        "connect_args": _CONNECT[url.get_backend_name()],
    }


def prepare(engine: sa.Engine) -> None:
    """Have each new connection of `engine` set up."""
    if engine.name == "sqlite" and sqlite3.sqlite_version_info < (3, 35):
        raise StartupError(f"Konsole needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}.")

    @sa.event.listens_for(engine, "connect")
    def set_up(connection: Any, _record: object) -> None:
        for statement in _SESSION_SETUP[engine.name]:
            connection.execute(statement)


@contextmanager
def standalone(url: sa.URL) -> Iterator[sa.Engine]:
    """An engine for a database other than the app's."""
    engine = sa.create_engine(url, **engine_options(url))
    try:
        prepare(engine)
        yield engine
    finally:
        engine.dispose()


@contextmanager
def explained(what: str) -> Iterator[None]:
    """Turn a driver's error into one line for the operator. Its later lines can quote a row."""
    try:
        yield
    except Exception as error:
        # Known by their module, so that an instance on SQLite need not import psycopg.
        if type(cause := getattr(error, "orig", error)).__module__.partition(".")[0] not in ("sqlite3", "psycopg"):
            raise
        reason = str(cause).strip().partition("\n")[0].rstrip(".")
        raise StartupError(f"{what}: {reason}.") from None
