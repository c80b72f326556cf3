"""Setting up the demo instance, and removing it afterwards."""

import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from random import Random

from flask import Flask

from konsole.base.runtime import runtime
from konsole.base.settings import Settings
from konsole.demo import dashboard, mail_server, pages, staff, traffic
from konsole.demo.orders import Orders
from konsole.demo.past import Clock
from konsole.demo.receivers import Receivers
from konsole.demo.story import WEEK, Story
from konsole.models.base import db
from konsole.server.factory import create_app
from konsole.storage.transactions import transaction


@dataclass
class Demo:
    app: Flask
    access: staff.Access
    # The caller starts this thread once the app is being served at its URL.
    traffic: threading.Thread


@contextmanager
def opened(url: str, end: float | None = None) -> Iterator[Demo]:
    """An instance in a temporary folder, with history up to `end` or now. No KONSOLE_* variable is read."""
    clock, end = Clock(), end or time.time()
    clock.at = end - WEEK
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="konsole-demo-"))
        app = create_app(Settings(instance=folder, demo=True), clock=clock, seed=1)
        stopping = runtime(app).stopping
        app.extensions[pages.EXTENSION] = receivers = stack.enter_context(Receivers(stopping))
        # If the stalls all had one server, their outage would rightly be blamed on it.
        servers = [receivers, stack.enter_context(Receivers(stopping))]
        app.extensions[pages.MAIL_SERVER] = mail = stack.enter_context(mail_server.running())
        app.register_blueprint(pages.blueprint)
        app.register_blueprint(dashboard.blueprint)
        orders = Orders(Random(1))
        with app.app_context():
            stack.callback(db.engine.dispose)
            with transaction() as connection:
                story = Story(clock, receivers, [one.origin for one in servers], orders, end)
                access = staff.give_access()
                dashboard.set_up(url)
                staff.add_mail_channel(mail.server_address[1], url)
                story.live(connection)
        clock.at = None
        for server in servers:
            threading.Thread(target=server.serve_forever, args=[0.1], name="receivers", daemon=True).start()
            stack.callback(server.shutdown)
        live = threading.Thread(target=traffic.run, args=[app, url, orders, story.stripe], name="traffic", daemon=True)
        try:
            yield Demo(app, access, live)
        finally:
            stopping.set()
            if live.is_alive():
                live.join()
