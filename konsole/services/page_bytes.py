"""Pages that are bounded in bytes as well as rows.

A row that does not fit starts the next page, and the rest of its own page's places stay empty. So a page number is
still an offset, into places instead of rows, and the numbered pages together hold every row once.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

import sqlalchemy as sa

from konsole.base.streams import MIB
from konsole.models.base import db
from konsole.services.paging import Page, Paging, first_ids
from konsole.storage.expressions import among
from konsole.storage.json_rows import JsonRows

T = TypeVar("T")
MOST_BYTES = 4 * MIB
# Stands for an empty place, in a list of ids.
EMPTY = ""
_SIZES_AT_ONCE = 2000


class Filler:
    """Is shown each row of a list in order, and says how many places to leave empty before it."""

    def __init__(self, per_page: int) -> None:
        self._per_page, self._rows, self._bytes = per_page, 0, 0

    def gap_before(self, size: int) -> int:
        gap = 0
        if self._rows == self._per_page or (self._rows and self._bytes + size > MOST_BYTES):
            gap, self._rows, self._bytes = self._per_page - self._rows, 0, 0
        self._rows, self._bytes = self._rows + 1, self._bytes + size
        return gap


def cut(sized: Iterable[tuple[str, int]], paging: Paging) -> tuple[list[str], bool]:
    """From a list's ids and sizes, the ids of one page, and whether more follow."""
    filler = Filler(paging.per_page)
    places = (place for one, size in sized for place in (*[EMPTY] * filler.gap_before(size), one))
    return [one for one in islice(places, paging.offset, paging.offset + paging.per_page) if one != EMPTY], any(places)


def paginate(
    ranges: Sequence[sa.Select[str]], id_column: Any, size: Any, paging: Paging, load: Callable[[list[str]], list[T]]
) -> Page[T]:
    """One page. The sizes of the rows up to it are read, and only its own rows are loaded, newest first."""
    ids, more = cut(_sized(ranges, id_column, size, paging), paging)
    rows = load(ids)
    return Page.of(rows[::-1] if paging.newer_than else rows, paging, ranges, more=more)


def _sized(ranges: Sequence[sa.Select[str]], id_column: Any, size: Any, paging: Paging) -> Iterator[tuple[str, int]]:
    at_once = min(paging.offset + paging.per_page + 1, _SIZES_AT_ONCE)
    start = Paging(cursor=paging.cursor, newer_than=paging.newer_than)
    while ranges and (found := first_ids(ranges, ranges[0].selected_columns[0], start, at_once)):
        query = JsonRows(sa.select(id_column, size.label("size")).where(among(id_column, found)))
        sizes = {row[0]: row[1] for row in query.rows(db.session.connection())}
        yield from ((one, sizes.get(one, 0)) for one in found)
        if len(found) < at_once:
            return
        start = Paging(newer_than=found[-1]) if paging.newer_than else Paging(cursor=found[-1])
