"""Idempotency keys: a repeat of a request gets the first one's result."""

import hashlib
import time
from collections.abc import Callable, Iterable
from contextlib import nullcontext

import sqlalchemy as sa

from konsole.errors import Conflict, Invalid
from konsole.models.access import IdempotencyKey
from konsole.models.base import table
from konsole.runtime import now, runtime
from konsole.services.actors import Actor
from konsole.storage.bulk import insert_rows, upsert
from konsole.storage.expressions import among, text_list
from konsole.storage.transactions import give_way, transaction
from konsole.times import DAY, HOUR

LIFETIME = DAY + HOUR
LONGEST_KEY = 255
# A reservation this old with no result belongs to a process that died. It outlasts the longest test.
_ABANDONED_AFTER = 150
_keys = table(IdempotencyKey).c
_KEPT = sa.select(_keys.id, _keys.fingerprint, _keys.result).where(among(_keys.id, text_list("ids")))


def digest(*parts: bytes | memoryview) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(b"%d:" % len(part))
        hashed.update(part)
    return hashed.hexdigest()[:40]


def key_id(actor: Actor, account_id: str | None, key: str) -> str:
    """Keys are kept apart by account and by kind of API key."""
    if len(key) > LONGEST_KEY:
        raise Invalid(f"An idempotency key has at most {LONGEST_KEY} characters.", field="idempotency_key")
    return digest(b"account" if actor.customer else b"platform", (account_id or "").encode(), key.encode())


def reused() -> Conflict:
    # Not under `errors.idempotency_key`: clients read that as "still running", and retry.
    return Conflict("This idempotency key was used before for a different request.", code="idempotency_key_reused")


def kept(connection: sa.Connection, key_ids: list[str]) -> dict[str, tuple[str, str | None]]:
    """The fingerprint and result of each key that is known."""
    rows = connection.execute(_KEPT, {"ids": key_ids}).all() if key_ids else []
    return {row[0]: (row[1], row[2]) for row in rows}


def keep(connection: sa.Connection, results: Iterable[tuple[str, str, str]], at: float) -> None:
    """Store new keys, each as (id, fingerprint, result)."""
    rows = sorted((*result, at) for result in results)
    insert_rows(connection, IdempotencyKey, ("id", "fingerprint", "result", "created_at"), rows)


def once(key: str, fingerprint: str, action: Callable[[], bytes], *, atomic: bool) -> bytes:
    """Run `action` unless `key` has a result. A refusal leaves the key free.

    When `atomic`, the action and its result are one transaction. An action that waits on the network or works in
    batches cannot be, so there the key is reserved first and repeats wait for the result.
    """
    vault, mine = runtime().vault, _keys.id == key
    while True:
        with transaction() if atomic else nullcontext():
            if (first := _reserve(key, fingerprint)) is None:
                try:
                    result = action()
                except Exception:
                    if not atomic:
                        _execute(sa.delete(IdempotencyKey).where(mine))
                    raise
                _execute(sa.update(IdempotencyKey).where(mine).values(result=vault.seal(result)))
                return result
        if first[0] != fingerprint:
            raise reused()
        if first[1] is not None:
            return vault.open(first[1])
        time.sleep(0.05)


def expire(batch: int = 500) -> None:
    old = sa.select(_keys.id).where(_keys.created_at < now() - LIFETIME).limit(batch)
    while _execute(sa.delete(table(IdempotencyKey)).where(_keys.id.in_(old))) and give_way():
        pass


def _reserve(key: str, fingerprint: str) -> tuple[str, str | None] | None:
    """Take the key, or return the fingerprint and result of whoever has it."""
    with transaction() as connection:
        values = {"fingerprint": fingerprint, "created_at": now()}
        abandoned = sa.and_(_keys.result.is_(None), _keys.created_at < now() - _ABANDONED_AFTER)
        insert = upsert(connection, IdempotencyKey).values(id=key, **values)
        taken = insert.on_conflict_do_update(index_elements=["id"], set_=values, where=abandoned).returning(_keys.id)
        return None if connection.scalar(taken) else kept(connection, [key])[key]


def _execute(statement: sa.Update | sa.Delete) -> int:
    with transaction() as connection:
        return connection.execute(statement).rowcount
