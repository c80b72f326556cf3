"""Moving chart deltas into the rollups. They are added up first, so that the transaction only deletes and merges."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

import msgspec
import sqlalchemy as sa

from konsole.base.times import MINUTE
from konsole.models.alerts import Exhaustion
from konsole.models.base import db, table
from konsole.models.endpoints import Endpoint
from konsole.models.statistics import LATENCY_BOUNDS, ChartDelta
from konsole.queue.chart_deltas import AttemptMark, Shift
from konsole.services.overview import rollups
from konsole.services.overview.rollups import Sums
from konsole.storage.bulk import Rows, upsert
from konsole.storage.expressions import among, text_list
from konsole.storage.json_rows import JsonRows
from konsole.storage.transactions import Lock, give_way, hold, transaction

_AT_ONCE = 200
# A commit takes no more deltas once they name this many endpoints. Each has up to four rows to write.
_ENDPOINTS_A_COMMIT = 500
_deltas, _endpoints = table(ChartDelta), table(Endpoint)
_OLDEST = JsonRows(sa.select(*_deltas.c["id", "marks", "shifts"]).order_by(_deltas.c.id).limit(_AT_ONCE))
_OWNERS = JsonRows(sa.select(*_endpoints.c["id", "account_id"]).where(among(_endpoints.c.id, text_list("ids"))))
_COUNT = sa.select(sa.func.count()).where(among(_deltas.c.id, text_list("ids")))
_DELETE = sa.delete(_deltas).where(among(_deltas.c.id, text_list("ids")))
_read_marks, _read_shifts = msgspec.json.Decoder(list[AttemptMark]).decode, msgspec.json.Decoder(list[Shift]).decode


def aggregate() -> None:
    while found := _OLDEST.rows(db.session.connection()):
        for part in _in_parts(sorted(found, key=itemgetter(0))):
            _aggregate(*part)
            if not give_way():
                return
        if len(found) < _AT_ONCE:
            return


def _in_parts(deltas: Sequence[Sequence[Any]]) -> Iterator[tuple[list[str], list[AttemptMark], list[Shift]]]:
    """For each commit, the ids of its deltas and what they hold."""
    ids, marks, shifts, endpoint_ids = list[str](), list[AttemptMark](), list[Shift](), set[str]()
    for delta_id, marks_text, shifts_text in deltas:
        if len(endpoint_ids) >= _ENDPOINTS_A_COMMIT:
            yield ids, marks, shifts
            ids, marks, shifts, endpoint_ids = [], [], [], set()
        ids.append(delta_id)
        marks += (own_marks := _read_marks(marks_text))
        shifts += (own_shifts := _read_shifts(shifts_text))
        endpoint_ids.update(map(itemgetter(0), own_marks), map(itemgetter(0), own_shifts))
    yield ids, marks, shifts


def _aggregate(delta_ids: list[str], marks: list[AttemptMark], shifts: list[Shift]) -> None:
    rows, these = _added_up(marks, shifts), {"ids": delta_ids}
    with transaction() as connection:
        hold(connection, Lock.ROLLUPS)
        # If another process has just aggregated some of these deltas, the rest are left for the next run.
        if connection.scalar(_COUNT, these) == len(delta_ids):
            connection.execute(_DELETE, these)
            rollups.merge(connection, rows)
            _note_exhaustions(connection, marks)


def _added_up(marks: list[AttemptMark], shifts: list[Shift]) -> Rows:
    minutes, total = defaultdict[tuple[str, str, int], Sums](Sums), Sums()
    for endpoint_id, account_id, at, latency_ms, cause, exhausted, created_at in marks:
        for sums in (total, minutes[endpoint_id, account_id, int((created_at or at) // MINUTE) * MINUTE]):
            sums.succeeded += cause is None
            sums.failed += cause is not None
            sums.exhausted += exhausted
            sums.latency_ms += latency_ms
            sums.latencies[bisect_left(LATENCY_BOUNDS, latency_ms)] += 1
    account_of = {mark.endpoint_id: mark.account_id for mark in marks}
    if others := {shift[0] for shift in shifts} - account_of.keys():
        account_of |= {row[0]: row[1] for row in _OWNERS.rows(db.session.connection(), ids=others)}
    for endpoint_id, minute, outcome, count in shifts:
        if endpoint_id in account_of:
            sums = minutes[endpoint_id, account_of[endpoint_id], minute]
            setattr(sums, outcome, getattr(sums, outcome) + count)
    return [*rollups.spread(minutes), *rollups.as_rows({(rollups.EVERYONE, rollups.TOTAL, 0): total})]


def _note_exhaustions(connection: sa.Connection, marks: list[AttemptMark]) -> None:
    """Record exhausted schedules for the alerts. Alerts need the time of failure, which rollups lack."""
    ended = defaultdict[str, list[AttemptMark]](list)
    for mark in marks:
        if mark.exhausted:
            ended[mark.endpoint_id].append(mark)
    if ended:
        insert = upsert(connection, Exhaustion)
        more = {"count": Exhaustion.count + insert.excluded["count"], "cause": insert.excluded.cause}
        connection.execute(
            insert.on_conflict_do_update(index_elements=["endpoint_id"], set_=more),
            [
                {"endpoint_id": endpoint_id, "count": len(own), "cause": own[-1].cause, "first_at": own[0].at}
                for endpoint_id, own in sorted(ended.items())
            ],
        )
