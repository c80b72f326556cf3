"""What became of the notices to an account. A notice counts as sent only to those for whom a mail server took it."""

from typing import NamedTuple

import sqlalchemy as sa

from konsole.models.alerts import Channel, Notification
from konsole.models.base import db
from konsole.services.actors import Actor
from konsole.services.alerts import incidents, notice_words, send_problems


class Notice(NamedTuple):
    title: str
    path: str
    # When it was sent, or else when it was decided.
    at: float
    # One of `incidents.state_of`.
    state: str
    sent_to: list[str]
    # Why it has not reached every contact. It names the platform's mail server, so a customer is not told.
    error: str | None


def of_account(actor: Actor, account_id: str, limit: int) -> list[Notice]:
    return _newest(actor, Channel.account_id == account_id, limit)


def of_endpoint(actor: Actor, endpoint_id: str, limit: int) -> list[Notice]:
    return _newest(actor, Notification.endpoint_id == endpoint_id, limit)


def _newest(actor: Actor, which: sa.ColumnElement[bool], limit: int) -> list[Notice]:
    query = sa.select(Notification, Channel.error).join(Channel).where(which, actor.scope(Channel.account_id))
    found = []
    for one, channel_error in db.session.execute(query.order_by(Notification.id.desc()).limit(limit)):
        state, sent_to = incidents.state_of(one), [to for to, result in one.progress.items() if result == "sent"]
        error = one.error or (channel_error if state == "waiting" else None)
        shown = send_problems.show(error) if error and not actor.customer else None
        state = "partly_sent" if sent_to and state == "waiting" else state
        found.append(Notice(notice_words.title(one), one.path, one.sent_at or one.created_at, state, sent_to, shown))
    return found
