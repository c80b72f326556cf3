"""Receiving a body within the budget.

A large body is written to a temporary file, and may be loaded only when it is complete and there is room in memory. So
a slow sender holds no memory, a forged body holds it for only one HMAC, and an ordinary body never waits.
"""

import io
import tempfile
from collections.abc import Hashable
from typing import IO

from konsole.base.errors import Unavailable
from konsole.base.language import _
from konsole.base.runtime import runtime
from konsole.base.streams import check_whole, chunks
from konsole.services.limits import heavy, held
from konsole.services.limits.budget import ORDINARY
from konsole.storage.transactions import release_connection


def receive(stream: IO[bytes], announced: int | None, limit: int, sender: Hashable, most: int) -> tuple[IO[bytes], int]:
    """A stream of the body, and its size. The caller must refuse a size over `limit` without reading the stream.

    The body counts against the budget until the request is answered. The sender may have `most` large ones at once.
    """
    if announced is not None and not ORDINARY < announced <= limit:
        return stream, announced
    release_connection()
    start = b"" if announced else b"".join(chunks(stream, ORDINARY + 1))
    if not announced and len(start) <= ORDINARY:
        return io.BytesIO(start), len(start)
    budget, holding = runtime().budget, held.until_answered()
    holding.enter_context(budget.on_disk(sender, announced or limit, most))
    try:
        spool = holding.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        spool.write(start)
        spool.writelines(chunks(stream, (announced or limit + 1) - len(start)))
        check_whole(size := spool.tell(), announced)
        spool.seek(0)
    except OSError as error:
        raise Unavailable(
            _("The body could not be held: %(error)s. Nothing was stored; try again.", error=error.strerror)
        ) from error
    # A heavy request loads its body during its turn. If it also took from this share, publishing would wait for it.
    if size <= limit and not heavy.is_admitted():
        holding.enter_context(budget.in_memory(size))
    return spool, size
