"""What a serving process does between requests: the dispatcher, and APScheduler's periodic jobs."""

import atexit
import logging
import os
import threading
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

import click
from apscheduler.schedulers.background import BackgroundScheduler
from flask import Flask
from werkzeug.serving import is_running_from_reloader

from konsole.delivery import waking
from konsole.delivery.dispatcher import Dispatcher
from konsole.models.base import db
from konsole.runtime import Runtime
from konsole.services import idempotency
from konsole.services.access import logins
from konsole.services.alerting import alerts, notifications
from konsole.services.destinations import switching
from konsole.services.history import retention
from konsole.services.monitoring import folding, rollups
from konsole.storage.transactions import OUTAGES, checkpoint
from konsole.times import HOUR, MINUTE

log = logging.getLogger(__name__)
_starting = threading.Lock()

# Each job with the seconds between its runs. Every delivering process runs them all, so each is safe to run twice.
CHORES: list[tuple[Callable[[], object], float]] = [
    (folding.fold, 1),
    (notifications.send_due, 5),
    (alerts.watch, 10),
    (rollups.sample_backlog, 30),
    (switching.finish_sweeps, 15),
    (retention.run, MINUTE),
    (checkpoint, MINUTE),
    (idempotency.expire, 5 * MINUTE),
    (rollups.prune, 10 * MINUTE),
    (logins.expire, HOUR),
]
SURVEY_EVERY, RECOVER_EVERY = 1, 5


class Background:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._runtime: Runtime = app.extensions["konsole"]
        self._dispatcher = Dispatcher(self._runtime)
        self._thread = threading.Thread(target=self._run, args=[self._dispatcher.run], name="dispatcher", daemon=True)
        # APScheduler drops a run that is more than a second late unless told otherwise.
        self._scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        self._stopping = threading.Lock()
        self.pid = os.getpid()

    def start(self) -> None:
        self._runtime.wake, self._runtime.alive = self._dispatcher.wake, self._alive
        self._runtime.lease_with = self._dispatcher.lease_with
        self._thread.start()
        started = datetime.now(UTC)
        jobs = [(self._dispatcher.survey, SURVEY_EVERY), (self._dispatcher.recover, RECOVER_EVERY), *CHORES]
        for place, (job, seconds) in enumerate(jobs):
            # Each has its own part of the second. Run together, they would hold events up for their whole sum.
            first = started + timedelta(seconds=min(seconds, 10) - 1 + place / len(jobs))
            self._scheduler.add_job(self._run, "interval", [job], seconds=seconds, next_run_time=first)
        self._scheduler.start()
        with self._app.app_context():
            if db.engine.name == "postgresql":
                threading.Thread(target=waking.relay_notices, args=[db.engine, self._runtime], daemon=True).start()

    def stop(self) -> None:
        """Start nothing new, and wait for the attempts on the wire to end and be recorded. Any thread may call it."""
        self._runtime.stopping.set()
        with self._stopping:
            if self._scheduler.running and self.pid == os.getpid():
                self._dispatcher.wake(())
                self._scheduler.shutdown()
                self._thread.join()
                self._dispatcher.close()

    @property
    def busy(self) -> bool:
        return self._dispatcher.busy

    def _alive(self) -> bool:
        return bool(self._scheduler.running) and self._thread.is_alive()

    def _run(self, job: Callable[[], object]) -> None:
        try:
            with self._app.app_context():
                job()
        except Exception as error:
            level = logging.WARNING if isinstance(error, OUTAGES) else logging.ERROR
            log.log(level, "A background job failed.", exc_info=True, extra={"job": job.__qualname__})


def start(app: Flask) -> None:
    """Start delivering in this process, unless it already does or the settings say not to."""
    if not app.extensions["konsole"].settings.deliver or "konsole.background" in app.extensions:
        return
    with _starting:
        if "konsole.background" not in app.extensions:
            app.extensions["konsole.background"] = running = Background(app)
            running.start()
            atexit.register(running.stop)


def stop(app: Flask, *, wait: bool = True) -> None:
    app.extensions["konsole"].stopping.set()
    if running := app.extensions.get("konsole.background"):
        if wait:
            running.stop()
        atexit.unregister(running.stop)


def busy(app: Flask) -> bool:
    """Whether this process has attempts on the wire."""
    return bool((running := app.extensions.get("konsole.background")) and running.busy)


def start_when_serving(app: Flask) -> None:
    """For `app.py`, which is also imported by commands that serve nothing and by servers that are about to fork.

    `flask run` starts at once, Gunicorn from gunicorn.conf.py, and any other server at its first request.
    """
    app.before_request(lambda: start(app))
    command = click.get_current_context(silent=True)
    if command and command.info_name == "run":
        reloads = command.params.get("reload")
        if is_running_from_reloader() or not (app.debug if reloads is None else reloads):
            start(app)
