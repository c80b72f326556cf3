"""The registered event types, and the checks of events against their schemas."""

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from konsole.models.base import Base, Json, Key, partial_index


class EventType(Base):
    __tablename__ = "event_types"

    name: Mapped[Key] = mapped_column(primary_key=True)
    description: Mapped[str]
    # Null leaves it to the ending of the name.
    completes_payment: Mapped[bool | None]
    refuse_mismatches: Mapped[bool]
    created_at: Mapped[float]
    # These two describe an event's `data`. They are JSON text, so that their numbers keep every digit.
    schema: Mapped[str | None]
    example: Mapped[str | None]


class SchemaCheck(Base):
    """An event that waits for its check, or did not pass it. An event that matches its schema has no row."""

    __tablename__ = "schema_checks"
    __table_args__ = (
        # For the job that makes the checks.
        partial_index("ix_schema_checks_waiting", "event_id", where="problem IS NULL"),
        # For the events list, and a type's count.
        partial_index("ix_schema_checks_flagged", "type", "event_id", where="problem IS NOT NULL"),
        partial_index("ix_schema_checks_of_account", "account_id", "event_id", where="problem IS NOT NULL"),
    )

    event_id: Mapped[Key] = mapped_column(sa.ForeignKey("events.id", ondelete="CASCADE"), primary_key=True)
    # These two are copied from the event.
    type: Mapped[Key]
    account_id: Mapped[Key]
    # The fields of a `services.catalogue.validator.Problem`. Null until the event has been checked.
    problem: Mapped[list[str] | None] = mapped_column(Json)
