"""Storing a long answer once for an endpoint that gives it again and again, perhaps with another request id in it.

Each function that writes needs the endpoint's lock. So no shared answer is deleted as an attempt begins to use it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from konsole.base import ids
from konsole.base.compression import Codec, codec
from konsole.models.deliveries import Attempt, Exchange, SharedAnswer
from konsole.models.endpoints import EndpointState
from konsole.queue.locking import Locked
from konsole.sending.attempt import AttemptResult
from konsole.storage.expressions import among, among_rows, text_list

# An exchange that compresses to this many bytes is not worth making smaller.
SMALL = 550
# An endpoint may take turns among a few pages, so an answer is compared with this many of its newest shared answers.
CANDIDATES = 6
# A string value in a payload's JSON. Only the start of a large payload is read for them.
_VALUE, _VALUES_READ = re.compile(rb':\s*"([^"]{6,})"'), 32 * 1024

_newest = aliased(SharedAnswer)
_CANDIDATES = (
    sa.select(SharedAnswer.endpoint_id, SharedAnswer.id, SharedAnswer.content)
    .select_from(EndpointState)
    .join(
        SharedAnswer,
        among_rows(
            SharedAnswer.id,
            sa.select(_newest.id)
            .where(_newest.endpoint_id == EndpointState.endpoint_id)
            .order_by(_newest.id.desc())
            .limit(CANDIDATES)
            .correlate(EndpointState)
            .scalar_subquery(),
        ),
    )
    .where(among(EndpointState.endpoint_id, text_list("endpoints")))
    .order_by(SharedAnswer.id.desc())
)


class Stored(NamedTuple):
    compressed: bytes
    shared_answer_id: str | None = None


def store(locked: Locked, results: Sequence[AttemptResult], random: Random) -> list[Stored]:
    """What each attempt's row must hold. New shared answers are inserted."""
    exchanges = [Exchange(one.request_headers, one.response_headers, one.response_body).encode() for one in results]
    stored = [Stored(one) for one in codec().compress_all(exchanges)]
    long = defaultdict[str, list[int]](list)
    for place, result in enumerate(results):
        if result.status_code is not None and len(stored[place].compressed) > SMALL:
            long[result.attempt.endpoint.id].append(place)
    candidates = _candidates(locked.connection, list(long)) if long else {}
    for endpoint_id, places in long.items():
        known = {shared_id: Codec(content) for shared_id, content in candidates.get(endpoint_id, [])}
        for place in places:
            closest = _closest(exchanges[place], stored[place], known)
            # A difference may come again, or be new each time. Sharing the answer with a chance in proportion to the
            # difference soon ends the first case, and at most doubles the cost of the second.
            if (excess := len(closest.compressed) - SMALL) > 0 and (
                random.random() * (len(stored[place].compressed) - SMALL) < excess
            ):
                shared_id, shared = _share(locked, results[place])
                known = dict([(shared_id, shared), *known.items()][:CANDIDATES])
                closest = Stored(shared.compress(exchanges[place]), shared_id)
            stored[place] = closest
    return stored


def used_by(connection: sa.Connection, delivery_ids: Iterable[str]) -> list[str]:
    query = sa.select(Attempt.shared_answer_id).where(among(Attempt.delivery_id, delivery_ids)).distinct()
    return [one for one in connection.scalars(query) if one]


def delete_unused(connection: sa.Connection, shared_ids: Iterable[str]) -> None:
    """Whatever deletes attempts calls this afterwards, with what `used_by` gave before."""
    user = sa.select(Attempt.shared_answer_id).where(Attempt.shared_answer_id == SharedAnswer.id).limit(1)
    unused = user.scalar_subquery().is_(None)
    connection.execute(sa.delete(SharedAnswer).where(among(SharedAnswer.id, shared_ids), unused))


def _candidates(connection: sa.Connection, endpoint_ids: list[str]) -> dict[str, list[tuple[str, bytes]]]:
    found = defaultdict(list)
    for endpoint_id, shared_id, content in connection.execute(_CANDIDATES, {"endpoints": endpoint_ids}):
        found[endpoint_id].append((shared_id, content))
    return found


def _closest(exchange: bytes, alone: Stored, known: dict[str, Codec]) -> Stored:
    best = alone
    for shared_id, shared in known.items():
        if len(compressed := shared.compress(exchange)) < len(best.compressed):
            best = Stored(compressed, shared_id)
        if len(best.compressed) <= SMALL:
            break
    return best


def _share(locked: Locked, result: AttemptResult) -> tuple[str, Codec]:
    content = Exchange([], result.response_headers, result.response_body).encode()
    # A shared answer may outlive this event, so it leaves out the values that it repeats from the payload.
    for value in set(_VALUE.findall(result.attempt.body, 0, _VALUES_READ)):
        content = content.replace(value, b"")
    row = {"id": ids.new_id("ans", locked.now), "endpoint_id": result.attempt.endpoint.id}
    locked.connection.execute(sa.insert(SharedAnswer), {**row, "content": content})
    return row["id"], Codec(content)
