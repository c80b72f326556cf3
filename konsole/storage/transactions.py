"""Write transactions on `db.session`."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from enum import IntEnum

import sqlalchemy as sa
from sqlalchemy.orm import Session

from konsole.errors import Unavailable
from konsole.models.base import db
from konsole.runtime import runtime
from konsole.storage.engine import LOCK_WAIT

# The database is away, locked or full. The same work may succeed later.
OUTAGES = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.InternalError, sa.exc.TimeoutError, Unavailable)
# The least seconds between checkpoints, and between two steps of a periodic job.
CHECKPOINT_GAP, STEP_GAP = 0.25, 0.005


class Lock(IntEnum):
    """PostgreSQL advisory locks. SQLite needs none: it has one writer at a time."""

    SCHEMA = 0x4B4F4E00
    CATALOG = 0x4B4F4E01
    ROLLUPS = 0x4B4F4E02
    USERS = 0x4B4F4E03
    ALERTS = 0x4B4F4E04
    RETENTION = 0x4B4F4E05


class _SqliteWriter:
    """The one connection on which this process writes, so that its page cache and compiled statements stay warm."""

    def __init__(self) -> None:
        # SQLite's own wait is a sleep-and-poll loop; threads of one process queue here instead.
        self._turn = threading.Lock()
        self._connections: dict[str, sa.Connection] = {}
        self._checkpointed = time.monotonic()
        sa.event.listen(db.engine, "engine_disposed", self._close)

    @contextmanager
    def lent_to(self, session: Session) -> Iterator[None]:
        if not self._turn.acquire(timeout=LOCK_WAIT):
            raise Unavailable("The database is busy. Nothing was changed; try again.")
        try:
            session.bind = self._connection("write")
            yield
        finally:
            session.bind = None
            self._turn.release()

    def checkpoint(self) -> None:
        if time.monotonic() - self._checkpointed >= CHECKPOINT_GAP:
            # The empty transaction keeps every process from writing meanwhile. Before SQLite 3.51.3, a commit that
            # restarts the log as another connection begins a checkpoint can be lost.
            with transaction():
                self._connection("checkpoint").exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()
            self._checkpointed = time.monotonic()

    def _connection(self, use: str) -> sa.Connection:
        if use not in self._connections or self._connections[use].invalidated:
            self._connections[use] = db.engine.connect()
            self._connections[use].detach()
        return self._connections[use]

    def _close(self, _engine: sa.Engine) -> None:
        with self._turn:
            while self._connections:
                self._connections.popitem()[1].close()


def checkpoint() -> None:
    """Copy SQLite's log into its file, little and often. Left to SQLite, some event's commit would do it all."""
    if db.engine.name == "sqlite":
        runtime().part(_SqliteWriter).checkpoint()


def give_way() -> bool:
    """Between a periodic job's steps, let events have the write lock and the GIL. False if the process is stopping."""
    return not runtime().stopping.wait(0 if in_transaction() else STEP_GAP)


def in_transaction() -> bool:
    return db.session.registry.has() and "after_commit" in db.session.info


@contextmanager
def transaction() -> Iterator[sa.Connection]:
    """Commit on leaving, or roll back on an error. Inside another, it joins that one.

    Objects loaded earlier are read again on their next use, so checks made inside see current rows.
    """
    session = db.session()
    if "after_commit" in session.info:
        yield session.connection()
        session.flush()
        return
    session.rollback()
    session.expire_all()
    sqlite = db.engine.name == "sqlite"
    callbacks: list[Callable[[], None]] = []
    with runtime().part(_SqliteWriter).lent_to(session) if sqlite else nullcontext():
        session.info["after_commit"] = callbacks
        try:
            connection = session.connection()
            # A deferred SQLite transaction that reads and then writes fails at once, whatever the busy timeout.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else "BEGIN")
            yield connection
            session.commit()
        except BaseException:
            session.rollback()
            raise
        finally:
            del session.info["after_commit"]
    for callback in callbacks:
        callback()


def after_commit(callback: Callable[[], None]) -> None:
    db.session.info["after_commit"].append(callback)


def hold(connection: sa.Connection, lock: Lock, *, shared: bool = False) -> None:
    """Hold `lock` until the transaction ends."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock{'_shared' if shared else ''}({lock.value})")


def lost_race(error: BaseException) -> bool:
    """Whether another transaction took the same unique key or locks first, so that a second try will see its work."""
    cause = getattr(error, "orig", None)
    if isinstance(cause, sqlite3.Error):
        return cause.sqlite_errorname in ("SQLITE_CONSTRAINT_PRIMARYKEY", "SQLITE_CONSTRAINT_UNIQUE")
    return getattr(cause, "sqlstate", None) in ("23505", "40P01")
