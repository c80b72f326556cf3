"""What a request holds until it has been answered, such as a place in a pool."""

from contextlib import ExitStack

from flask import g


def until_answered() -> ExitStack:
    stack: ExitStack = g.setdefault("held", ExitStack())
    return stack


def release(_error: BaseException | None) -> None:
    """Flask calls this when an app context ends, which is before the answer is sent."""
    if stack := g.pop("held", None):
        stack.close()
