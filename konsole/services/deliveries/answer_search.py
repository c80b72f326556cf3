"""Searching the answers and errors of deliveries for text."""

import sqlalchemy as sa

from konsole.base.compression import Codec, codec
from konsole.models.base import db
from konsole.models.deliveries import Attempt, Delivery, Exchange, SharedAnswer
from konsole.sending import errors
from konsole.sending.responses import response_text
from konsole.services.events.text_search import Needle
from konsole.storage.expressions import among


def holding(needle: Needle, *attempts: sa.ColumnElement[bool]) -> set[str]:
    """The deliveries that have the text in one of these attempts."""
    exchange = Attempt.shared_answer_id, Attempt.compressed, Attempt.plain_response_headers, Attempt.plain_response_body
    query = sa.select(Delivery.id, Attempt.error, *exchange).join(Attempt).where(*attempts)
    # The rows are grouped by their shared answer, so that only one codec is in memory at a time.
    rows = sorted(db.session.connection().execute(query), key=lambda row: row[2] or "")
    contents, found = _contents({row[2] for row in rows if row[2]}), set()
    reader, reading = codec(), None
    for delivery_id, error, shared_id, compressed, headers, body in rows:
        # If the shared answer is missing, retention has just deleted the attempt too.
        if delivery_id in found or (shared_id and shared_id not in contents):
            continue
        if shared_id and shared_id != reading:
            reader, reading = Codec(contents[shared_id]), shared_id
        if compressed and not error:
            _request, headers, body = Exchange.decode(reader.decompress(compressed))
        text = errors.searchable(error) if error else body if body.isascii() else response_text(body, headers)
        if needle.is_in(text):
            found.add(delivery_id)
    return found


def _contents(shared_ids: set[str]) -> dict[str, bytes]:
    query = sa.select(SharedAnswer.id, SharedAnswer.content).where(among(SharedAnswer.id, shared_ids))
    return {row.id: row.content for row in db.session.connection().execute(query)} if shared_ids else {}
