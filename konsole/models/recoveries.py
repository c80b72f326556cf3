"""Recoveries, and how far each has come."""

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from konsole.models.base import Base, Count, Json, Key
from konsole.models.deliveries import Replay

# A recovery in one of these states may still send something.
UNFINISHED = ("running", "paused")


class Recovery(Base):
    """A replay of everything that matched a filter. It shares its id with the `Replay` that records what it sent."""

    __tablename__ = "recoveries"

    id: Mapped[Key] = mapped_column(sa.ForeignKey("replays.id", ondelete="CASCADE"), primary_key=True)
    # running, paused, done or cancelled. While its items are being written it is `preparing`, and nobody sees it.
    state: Mapped[Key] = mapped_column(index=True)
    # Set if everything that the filter matched belongs to one account, whose own users may then see it.
    account_id: Mapped[Key | None] = mapped_column(index=True)
    # Set for a source's "Replay all dead".
    source_id: Mapped[Key | None]
    # The fields of `services.recoveries.matching.RecoveryFilter` that were given.
    filter: Mapped[dict[str, object]] = mapped_column(Json)
    charge: Mapped[bool]
    reason: Mapped[str | None]
    # The most deliveries a second for each endpoint.
    rate: Mapped[float | None]
    # How many deliveries matched and were not taken, by the reason's code.
    left_out: Mapped[dict[str, int]] = mapped_column(Json)
    ended_at: Mapped[float | None]

    replay: Mapped[Replay] = relationship(lazy="joined", innerjoin=True)


class RecoveryPart(Base):
    """What a recovery does at one endpoint. Each endpoint has its own pace, and is paused on its own."""

    __tablename__ = "recovery_parts"

    recovery_id: Mapped[Key] = mapped_column(sa.ForeignKey("recoveries.id", ondelete="CASCADE"), primary_key=True)
    endpoint_id: Mapped[Key] = mapped_column(sa.ForeignKey("endpoints.id"), primary_key=True)
    total: Mapped[Count]
    # How many items are at each stage.
    waiting: Mapped[Count]
    sending: Mapped[Count] = mapped_column(server_default="0")
    retrying: Mapped[Count] = mapped_column(server_default="0")
    # The replays that it has cost, less those that were given back.
    charged: Mapped[Count] = mapped_column(server_default="0")
    # How many items have succeeded since it last paused, and how many were doubtful since the last of those.
    successes: Mapped[Count] = mapped_column(server_default="0")
    doubts: Mapped[int] = mapped_column(server_default="0")
    # How many failures in a row paused it last. The next trial is longer by as many, to get past them.
    failures: Mapped[int] = mapped_column(server_default="0")
    # The earliest time at which the recovery's rate lets the next delivery go.
    rate_at: Mapped[float] = mapped_column(server_default="0")
    # The code of the reason for which it is paused. Null if it is not.
    paused: Mapped[str | None]


class RecoveryItem(Base):
    """A delivery that a recovery has not finished with. It has no foreign key, so that a million are written fast."""

    __tablename__ = "recovery_items"
    __table_args__ = ({"sqlite_with_rowid": False},)

    recovery_id: Mapped[Key] = mapped_column(primary_key=True)
    endpoint_id: Mapped[Key] = mapped_column(primary_key=True)
    # `waiting` for its turn, `sending` until its first answer is judged, or `retrying` on the endpoint's schedule.
    stage: Mapped[Key] = mapped_column(primary_key=True)
    delivery_id: Mapped[Key] = mapped_column(primary_key=True)
    # The delivery's `replays` as this recovery knows it. Any other value means that someone else has replayed it.
    replays: Mapped[int]
    # While it is `sending`: when it was queued and charged, and the delivery's status, cause and fingerprint before.
    queued_at: Mapped[float | None]
    earlier: Mapped[tuple[str, str | None, str | None] | None] = mapped_column(Json)


class RecoveryOutcome(Base):
    """How many of a part's deliveries ended in one way."""

    __tablename__ = "recovery_outcomes"

    recovery_id: Mapped[Key] = mapped_column(sa.ForeignKey("recoveries.id", ondelete="CASCADE"), primary_key=True)
    endpoint_id: Mapped[Key] = mapped_column(primary_key=True)
    # succeeded, doubtful, failed or skipped.
    outcome: Mapped[Key] = mapped_column(primary_key=True)
    # A cause, a doubt or the code of a reason to skip. Empty for a success.
    reason: Mapped[Key] = mapped_column(primary_key=True)
    deliveries: Mapped[Count]
