"""Searching the answers and errors of deliveries for text."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec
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
    # The headers are read as text, because they are only parsed for the charset of a body that is not ASCII.
    plain = sa.type_coerce(Attempt.plain_response_headers, sa.Text), Attempt.plain_response_body
    query = sa.select(Delivery.id, Attempt.error, Attempt.shared_answer_id, Attempt.compressed, *plain)
    found, by_shared = set(), defaultdict[str | None, list[tuple[str, bytes]]](list)
    rows = db.session.connection().execute(query.join(Attempt).where(*attempts)).all()
    for delivery_id, error, shared_id, compressed, headers, body in rows:
        if compressed and not error:
            by_shared[shared_id].append((delivery_id, compressed))
        elif needle.is_in(errors.searchable(error) if error else _plain_text(headers, body)):
            found.add(delivery_id)
    for shared_id, reader in _readers([one for one in by_shared if one]):
        group = by_shared[shared_id]
        exchanges = reader.decompress_all([compressed for _id, compressed in group])
        found.update(one[0] for one, encoded in zip(group, exchanges, strict=True) if needle.is_in(_text(encoded)))
    return found


def _readers(shared_ids: list[str]) -> Iterator[tuple[str | None, Codec]]:
    """A codec for each shared answer, and one for none. If one is gone, retention has just deleted its attempts too."""
    yield None, codec()
    if shared_ids:
        query = sa.select(SharedAnswer.id, SharedAnswer.content).where(among(SharedAnswer.id, shared_ids))
        for shared_id, content in db.session.connection().execute(query).all():
            yield shared_id, Codec(content)


def _text(encoded: bytes) -> str | bytes:
    body = Exchange.body_in(encoded)
    return body if body.isascii() else response_text(body, Exchange.decode(encoded).response_headers)


def _plain_text(headers: str, body: bytes) -> str | bytes:
    return body if body.isascii() else response_text(body, msgspec.json.decode(headers))
