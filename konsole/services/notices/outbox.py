"""Putting a notice in the alerts' outbox, where an account's contacts are one more channel."""

import sqlalchemy as sa

from konsole.base import ids, phrases
from konsole.base.runtime import now
from konsole.base.times import DAY
from konsole.models.accounts import PLATFORM_ACCOUNT
from konsole.models.alerts import Channel, Notification
from konsole.models.base import db
from konsole.models.endpoints import Endpoint
from konsole.services.alerts import alerts, announcements, notice_pace, notice_settings, notifications
from konsole.storage.transactions import Lock, hold, transaction

# Endpoints that fail together get their incidents within this many seconds, and so share one mail.
GATHER = 30
# A notice that could not be sent for this long may no longer be true, so it is set aside.
STALE_AFTER = DAY


def enqueue(endpoint: Endpoint, code: str, **values: object) -> None:
    """Call it in a transaction that holds `Lock.ALERTS`. `notice_words.py` has the codes and their values."""
    if endpoint.account_id == PLATFORM_ACCOUNT or not notice_settings.recipients(endpoint.account):
        return
    at, channel = now(), _channel_of(endpoint.account_id)
    # The newest notice says how the endpoint is now, so it takes the place of those that are still waiting.
    withdraw(endpoint)
    channel.due_at = channel.due_at or max(at + GATHER, notice_pace.paused_until(channel))
    notice = Notification(
        id=ids.new_id("ntf", at),
        channel_id=channel.id,
        endpoint_id=endpoint.id,
        title=phrases.store(code, subject=announcements.place(endpoint)),
        text=phrases.store(code, **values),
        path=f"/endpoints/{endpoint.id}",
        created_at=at,
    )
    db.session.add(notice)


def withdraw(endpoint: Endpoint) -> None:
    """Delete the endpoint's notices that nobody has had, unless they are being sent."""
    idle = sa.select(Channel.id).where(Channel.account_id == endpoint.account_id, Channel.leased_until <= now())
    if db.session.scalar(idle.with_for_update()):
        unsent = Notification.endpoint_id == endpoint.id, notifications.WAITING, Notification.progress == {}
        db.session.execute(sa.delete(Notification).where(*unsent))


def has_notice(endpoint: Endpoint, since: float) -> bool:
    """Whether a notice about the endpoint has been sent since then, or is waiting to be."""
    its_own = Notification.endpoint_id == endpoint.id, Notification.created_at >= since
    return bool(db.session.scalar(sa.select(sa.exists().where(*its_own, Notification.set_aside_at.is_(None)))))


def expire() -> None:
    notices = Notification.endpoint_id.is_not(None)
    stale = sa.select(Notification).where(notices, notifications.WAITING, Notification.created_at < now() - STALE_AFTER)
    with transaction() as connection:
        hold(connection, Lock.ALERTS)
        for notice in db.session.scalars(stale.limit(1000)).all():
            if "sent" in notice.progress.values():
                notice.sent_at = notice.created_at
            else:
                notice.set_aside_at = now()
        connection.execute(sa.delete(Notification).where(notices, Notification.created_at < now() - alerts.KEPT))


def _channel_of(account_id: str) -> Channel:
    if not (channel := db.session.scalar(sa.select(Channel).filter_by(account_id=account_id))):
        unused = {"name": "", "settings": {}, "console_url": ""}
        channel = Channel(
            id=ids.new_id("chn", now()), kind="contacts", account_id=account_id, created_at=now(), **unused
        )
        db.session.add(channel)
        db.session.flush()
    return channel
