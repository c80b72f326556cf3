"""One commit for many requests. A commit costs far more than a row, and each caller still waits for its own."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Generic, TypeVar

import sqlalchemy as sa
from flask import Flask

from konsole.base.errors import Refusal
from konsole.models.base import db
from konsole.storage.transactions import OUTAGES, in_transaction, run_transaction

Item = TypeVar("Item")
Result = TypeVar("Result")

# A batch is full at either of these.
BATCH_BYTES, BATCH_ROWS = 1024 * 1024, 8192
# An item with more bytes than this, or with more rows than a batch, is written alone.
LARGE_BYTES = 2 * BATCH_BYTES
# After an item that was written alone, the next such item waits for this share of the time that it took.
PAUSE_SHARE = 0.5
# The callers of a batch this large will soon send more. The next batch waits up to LINGER seconds for them.
BUSY_BATCH, LINGER = 4, 0.01


class NoRoom(Exception):
    """An item has turned out to have too many rows for the batch that it is in."""


@dataclass(slots=True)
class _Waiting(Generic[Item, Result]):
    item: Item
    size: int
    rows: int
    future: Future[Result]

    def finish(self, outcome: Result | Exception) -> None:
        if isinstance(outcome, Exception):
            self.future.set_exception(outcome)
        else:
            self.future.set_result(outcome)


class Batcher(Generic[Item, Result]):
    """A thread writes the items that arrived during one commit together in the next.

    `write` returns one outcome for each item. It refuses an item by returning the refusal, so the others commit. For
    any item but the first it may return `NoRoom`, and that item is then written alone.

    An item cannot be split, so a second thread writes the large ones, each in a commit of its own. The others never
    queue behind them. On SQLite they wait for the one commit that has begun.
    """

    def __init__(
        self, app: Flask, write: Callable[[sa.Connection, Sequence[Item]], Sequence[Result | Refusal | NoRoom]]
    ) -> None:
        self._app, self._write = app, write
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="batcher")
        self._second_thread = ThreadPoolExecutor(1, thread_name_prefix="batcher-alone")
        self._changed = threading.Condition()
        self._waiting: deque[_Waiting[Item, Result]] = deque()
        self._running = False
        self._expected = 0
        self._paused_until = 0.0

    def submit(self, item: Item, size: int, rows: int = 1) -> Future[Result]:
        """The future is done once the item is on disk. `rows` is how many it is known to need.

        Inside a transaction the item is written at once, and is on disk only when the caller commits.
        """
        waiting = _Waiting(item, size, rows, Future[Result]())
        # A caller that goes away must not cancel a write that others share.
        waiting.future.set_running_or_notify_cancel()
        if in_transaction():
            waiting.finish(self._write(db.session.connection(), [item])[0])
            return waiting.future
        if db.session.registry.has():
            # Callers that kept their connections while they wait could leave the batcher without one.
            db.session.rollback()
        if size > LARGE_BYTES or rows > BATCH_ROWS:
            self._second_thread.submit(self._write_alone, waiting)
            return waiting.future
        with self._changed:
            self._waiting.append(waiting)
            if not self._running:
                self._thread.submit(self._run)
                self._running = True
            elif len(self._waiting) == self._expected:
                self._changed.notify()
        return waiting.future

    def _run(self) -> None:
        while batch := self._next_batch():
            outcomes = self._commit([one.item for one in batch])
            with self._changed:
                self._expected = len(batch) + len(self._waiting) if len(batch) >= BUSY_BATCH else 0
            for one, outcome in zip(batch, outcomes, strict=True):
                if isinstance(outcome, NoRoom):
                    self._second_thread.submit(self._write_alone, one)
                else:
                    one.finish(outcome)

    def _write_alone(self, waiting: _Waiting[Item, Result]) -> None:
        # In the pause, the events that waited for the last commit are stored and claimed.
        time.sleep(max(self._paused_until - time.monotonic(), 0))
        began = time.monotonic()
        waiting.finish(self._commit([waiting.item])[0])
        ended = time.monotonic()
        self._paused_until = ended + (ended - began) * PAUSE_SHARE

    def _next_batch(self) -> list[_Waiting[Item, Result]]:
        batch, size, rows = [], 0, 0
        with self._changed:
            self._changed.wait_for(lambda: len(self._waiting) >= self._expected, LINGER)
            while self._waiting and size < BATCH_BYTES and rows < BATCH_ROWS:
                batch.append(self._waiting.popleft())
                size, rows = size + batch[-1].size, rows + batch[-1].rows
            self._running, self._expected = bool(batch), 0
        return batch

    def _commit(self, items: list[Item]) -> Sequence[Result | Exception]:
        try:
            with self._app.app_context():
                return run_transaction(lambda connection: self._write(connection, items))
        except Exception as error:
            if len(items) == 1 or isinstance(error, OUTAGES):
                return [error] * len(items)
        # One bad item must not fail the others.
        return [self._commit([item])[0] for item in items]
