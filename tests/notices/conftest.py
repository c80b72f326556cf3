"""A platform that mails notices and hears its own webhooks."""

import json

import pytest

from konsole.services.actors import CLI
from konsole.services.alerts import alerts, notifications
from konsole.services.notices import disabling, incident_notices
from konsole.services.overview import aggregation
from konsole.services.portal import brand
from tests.support.client import ok
from tests.support.mailbox import Mailbox

JOBS = (aggregation.aggregate, alerts.watch, incident_notices.watch, disabling.run, notifications.send_due_notices)


class Platform:
    def __init__(self, konsole, mailbox, own_code):
        self.konsole, self.mailbox, self.own_code, self.console = konsole, mailbox, own_code, konsole.console()
        konsole.call(brand.change, CLI, brand.BrandChange(name="PayCo"))
        self.console.post("/settings/alerts/email", data=mailbox.form(sender="Konsole <no-reply@payco.example>"))
        self.webhook = ok(konsole.api.post("/platform-webhooks", json={"url": own_code.url}), 201)["endpoint"]
        konsole.api.change_account(contacts=["dev@acme.example"])

    def wait(self, minutes, step=1):
        """Time passes, with every attempt and every job."""
        for _ in range(minutes // step):
            self.konsole.deliver()
            self.konsole.clock.advance(60 * step)
            for job in JOBS:
                self.konsole.call(job)
        self.konsole.deliver()

    def subjects(self):
        return [mail["Subject"] for mail in self.mailbox.inbox("dev@acme.example")]

    def heard(self):
        return [json.loads(one.body) for one in self.own_code.requests]

    def types_heard(self):
        return [one["event"] for one in self.heard()]


@pytest.fixture
def platform(konsole, cleanup, make_receiver):
    return Platform(konsole, cleanup.enter_context(Mailbox()), make_receiver())
