"""Read by `gunicorn app:app`: each worker delivers from its start, without waiting for a first request."""

from typing import Any

from konsole.server import asgi, background

threads = asgi.THREADS
# Many load balancers reuse an idle connection for 60 s, and answer 502 if it closes.
keepalive = 75
# An attempt on the wire may take up to 120 s to end.
graceful_timeout = 130


def post_worker_init(worker: Any) -> None:
    background.start(worker.wsgi)


def worker_exit(_server: Any, worker: Any) -> None:
    if app := getattr(worker, "wsgi", None):
        background.stop(app)
