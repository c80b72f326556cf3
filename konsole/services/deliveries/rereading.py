"""Finding the doubtful answers among those that were stored before schema 0005."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from konsole.models.base import db
from konsole.models.deliveries import Attempt, Delivery
from konsole.queue.locking import Locked, lock_endpoints
from konsole.sending import causes
from konsole.sending.answers import Answer
from konsole.sending.recognising import recognise
from konsole.services.deliveries import deliveries
from konsole.storage.bulk import update_rows

BATCH = 2000


def read_after(delivery_id: str) -> str | None:
    """Read one batch and return its last id, if any. Reading an answer twice changes nothing."""
    rows = _successes_after(delivery_id)
    if doubts := [(row, *found) for row in rows if (found := _doubt(row))]:
        with lock_endpoints({row.endpoint_id for row, _, _ in doubts}) as locked:
            _store(locked, doubts)
    return rows[-1].delivery_id if rows else None


def _successes_after(delivery_id: str) -> Sequence[Any]:
    """The attempt that gave each succeeded delivery its status. No answer from before 0005 is compressed."""
    query = (
        sa.select(Attempt.delivery_id, Attempt.number, Delivery.endpoint_id)
        .add_columns(Attempt.status_code, Attempt.plain_response_headers, Attempt.plain_response_body)
        .join_from(Delivery, Attempt, (Attempt.delivery_id == Delivery.id) & Attempt.cause.is_(None))
        .where(Delivery.status == "succeeded", Delivery.id > delivery_id, Delivery.fingerprint.is_(None))
        .where(Attempt.started_at == Delivery.last_attempt_at)
    )
    return db.session.connection().execute(query.order_by(Delivery.id).limit(BATCH)).all()


def _doubt(row: Any) -> tuple[str, str | None] | None:
    answer = Answer(row.status_code, row.response_headers, row.response_body)
    # The payload can only remove a doubt, so it is loaded only for an answer that looks doubtful.
    if not ((found := recognise(answer, b"")) and found.row.cause):
        return None
    payload = deliveries.body_of(db.session.get_one(Delivery, row.delivery_id))
    cause = causes.of_answer(answer, payload, accepted=True)
    if cause == "firewall":
        return "block_page", None
    return (cause, causes.fingerprint(answer, payload)) if cause else None


def _store(locked: Locked, doubts: list[tuple[Any, str, str | None]]) -> None:
    stored = locked.deliveries(row.delivery_id for row, _, _ in doubts)
    for row, doubt, fingerprint in doubts:
        if (delivery := stored.get(row.delivery_id)) and delivery.status == "succeeded":
            delivery.cause, delivery.fingerprint = doubt, fingerprint
    changed = [(row.delivery_id, row.number, doubt) for row, doubt, _ in doubts]
    update_rows(locked.connection, Attempt, ("delivery_id", "number", "cause"), changed)
