"""The outbox of alerts and notices. A notification is stored with its news, and sent later outside any transaction."""

import logging
from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa

from konsole.base import ids
from konsole.base.runtime import now, runtime
from konsole.base.times import HOUR, MINUTE
from konsole.models.alerts import Channel, Incident, Notification, Outage
from konsole.models.base import db
from konsole.services.alerts import drafts, incidents, notice_pace, notice_words, notifier, progress, send_problems
from konsole.services.alerts.messages import Outcome
from konsole.storage.expressions import among
from konsole.storage.transactions import Lock, hold, transaction

log = logging.getLogger(__name__)

# The lease is longer than any send. If a process dies while sending, another takes over when the lease ends.
LEASE = 5 * MINUTE
FIRST_WAIT, MAX_WAIT = 15, 15 * MINUTE
# A mistaken Retry-After must not silence a channel for days.
MAX_RETRY_AFTER = HOUR
WAITING = Notification.sent_at.is_(None) & Notification.set_aside_at.is_(None)
STAFF_CHANNELS = sa.select(Channel).where(Channel.account_id.is_(None)).order_by(Channel.id)


def enqueue(about: Incident | Outage, title: str, text: str) -> None:
    """Call it in the transaction that changes the incident or the outage, which holds `Lock.ALERTS`.

    `title` and `text` are stored phrases, which `alert_words.py` can word.
    """
    at = now()
    news = {"title": title, "text": text, "path": incidents.path_of(about)}
    news["outage_id" if isinstance(about, Outage) else "incident_id"] = about.id
    for channel in db.session.scalars(STAFF_CHANNELS).all():
        # A failing channel keeps its backoff. A retry for one recipient must not delay new alerts to the others.
        channel.due_at = channel.due_at if channel.due_at and channel.failures else at
        id = ids.new_id("ntf", at)
        db.session.add(Notification(id=id, channel_id=channel.id, created_at=at, **news))


def count_waiting() -> dict[str, int]:
    """The number of waiting notifications for each channel id."""
    query = sa.select(Notification.channel_id, sa.func.count()).where(WAITING).group_by(Notification.channel_id)
    return dict(db.session.execute(query).all())


def retry_now(channel: Channel) -> None:
    """Make the channel due now. Alerts that were set aside are retried too, unless a later alert has been sent."""
    its_own = Notification.channel_id == channel.id
    last_sent = db.session.scalar(
        sa.select(sa.func.max(Notification.id)).where(its_own, Notification.sent_at.is_not(None))
    )
    set_aside = sa.update(Notification).where(
        its_own, Notification.set_aside_at.is_not(None), Notification.id > (last_sent or "")
    )
    db.session.execute(set_aside.values(set_aside_at=None, progress={}, error=None))
    channel.due_at = now() if _oldest_waiting_at(channel.id) else None


def send_due() -> None:
    _send_due(Channel.account_id.is_(None))


def send_due_notices() -> None:
    """This is a job of its own, so that mail to many accounts cannot delay an alert to the staff."""
    _send_due(Channel.kind == "contacts")


def _send_due(which: sa.ColumnElement[bool]) -> None:
    # Channels that work come first, and chats before mail servers, which may be slow.
    due = sa.select(Channel.id).where(which, _is_due()).order_by(Channel.failures, Channel.kind)
    for channel_id in db.session.scalars(due).all():
        if runtime().stopping.is_set():
            return
        with transaction():
            lease = sa.update(Channel).where(Channel.id == channel_id, _is_due()).values(leased_until=now() + LEASE)
            channel = db.session.scalar(lease.returning(Channel))
        if channel:
            # The detached object keeps the settings used for sending, even if someone edits the channel meanwhile.
            db.session.expunge(channel)
            _release(channel, _send_waiting(channel))


def note_outcome(channel: Channel, outcome: Outcome) -> None:
    failed = outcome.has("failed", "unanswered") or outcome.retry_after > 0
    channel.error, channel.failures = send_problems.store(outcome.problems), channel.failures + 1 if failed else 0
    if outcome.has("sent"):
        channel.last_sent_at = now()
    if outcome.retry_after:
        channel.due_at = max(channel.due_at or 0, now() + min(outcome.retry_after, MAX_RETRY_AFTER))


def _is_due() -> sa.ColumnElement[bool]:
    return (Channel.due_at <= now()) & (Channel.leased_until <= now())


def _oldest_waiting_at(channel_id: str) -> float | None:
    query = sa.select(Notification.created_at).where(Notification.channel_id == channel_id, WAITING)
    return db.session.scalar(query.order_by(Notification.id).limit(1))


def _send_waiting(channel: Channel) -> Outcome:
    """Sends each recipient at most one message, and returns what became of them all."""
    console_url = (runtime().settings.public_url or channel.console_url).rstrip("/")
    # The oldest come first, so that a recovery is never announced before its failure.
    query = sa.select(Notification.id, Notification.progress).where(Notification.channel_id == channel.id, WAITING)
    waiting = db.session.execute(query.order_by(Notification.id)).all()
    whole = Outcome({})
    for batch, to in progress.batches(waiting, notifier.recipients(channel)).items():
        first = sa.select(Notification).where(among(Notification.id, batch[: drafts.SPELLED_OUT]))
        # The notifications are gone if the channel has just been deleted.
        if not (news := db.session.scalars(first.order_by(Notification.id)).all()):
            break
        with notifier.speaking_to(channel):
            made = [notice_words.mail(news, batch)] if channel.account_id else drafts.of(news, batch, console_url)
            outcome = notifier.send(channel, made, to)
        if error := send_problems.store(outcome.problems):
            reason = send_problems.show(error)
            log.warning("An alert could not be sent.", extra={"channel": channel.id, "reason": reason})
        _record(channel, batch, outcome)
        whole = Outcome(whole.results | outcome.results, outcome.problems or whole.problems, outcome.retry_after)
        if outcome.has("failed", "unanswered") or runtime().stopping.is_set():
            break
    return whole


def _record(used: Channel, batch: Sequence[str], outcome: Outcome) -> None:
    """Notes one message's results on its notifications, and renews the lease for the next message."""
    with transaction() as connection:
        hold(connection, Lock.ALERTS)
        if not (channel := db.session.get(Channel, used.id)):
            return
        channel.leased_until = now() + LEASE
        if not channel.sends_like(used):
            # The settings have changed. Only successes are recorded, so the rest is tried with the new settings.
            outcome = Outcome({one: result for one, result in outcome.results.items() if result == "sent"})
        if all(result == "failed" for result in outcome.results.values()):
            return
        # Thousands of notifications share a few states, so each state takes one statement.
        by_state = defaultdict(list)
        spelled_out = batch[: drafts.SPELLED_OUT]
        rows = connection.execute(
            sa.select(Notification.id, Notification.progress).where(among(Notification.id, batch))
        )
        for id, before in rows:
            after = progress.advance(before, outcome.results, in_digest=len(batch) > 1, spelled_out=id in spelled_out)
            by_state[tuple(after.items())].append(id)
        error = send_problems.store(outcome.problems) or Notification.error
        for state, alike in by_state.items():
            change = sa.update(Notification).where(among(Notification.id, alike))
            connection.execute(change.values(progress=dict(state), error=error))


def _release(used: Channel, outcome: Outcome) -> None:
    """Ends the lease, and says when the channel is next due."""
    with transaction() as connection:
        hold(connection, Lock.ALERTS)
        if not (channel := db.session.get(Channel, used.id)):
            return
        if not channel.sends_like(used):
            outcome = Outcome({})
        owed = _close_finished(connection, channel)
        channel.leased_until, channel.due_at = 0, None
        if channel.account_id and outcome.has("sent"):
            notice_pace.lengthen(channel)
        if outcome.results:
            note_outcome(channel, outcome)
        if owed:
            wanted_at = now() + _next_wait(channel, outcome, owed)
            channel.due_at = max(channel.due_at or 0, wanted_at, notice_pace.paused_until(channel))


def _close_finished(connection: sa.Connection, channel: Channel) -> set[str]:
    """Mark each finished notification as sent or set aside. Return the recipients that must still be tried."""
    recipients, still_owed = notifier.recipients(channel), set()
    waiting = (Notification.channel_id == channel.id) & WAITING
    for state in connection.scalars(sa.select(Notification.progress).where(waiting).distinct()).all():
        close = sa.update(Notification).where(waiting, Notification.progress == state)
        if owed := progress.owed(state, recipients):
            still_owed.update(owed)
        elif recipients and all(state[one] == "sent" for one in recipients):
            connection.execute(close.values(sent_at=now(), error=None))
        elif "sent" in state.values():
            connection.execute(close.values(sent_at=now()))
        else:
            connection.execute(close.values(set_aside_at=now()))
    return still_owed


def _next_wait(channel: Channel, outcome: Outcome, owed: set[str]) -> float:
    if outcome.has("failed", "unanswered"):
        return min(FIRST_WAIT * 2.0 ** min(channel.failures - 1, 10), MAX_WAIT)
    if all(outcome.results.get(one) in ("deferred", "rejected") for one in owed):
        # The server works, so `failures` is 0. Waiting as long as the oldest alert's age doubles the wait each time.
        return min(max(now() - (_oldest_waiting_at(channel.id) or now()), FIRST_WAIT), MAX_WAIT)
    return 0
