"""What one running Konsole holds in memory, reachable from any code inside its app context."""

import random
import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, TypeVar

from flask import current_app

from konsole.settings import Settings
from konsole.vault import Vault

T = TypeVar("T")


@dataclass
class Runtime:
    settings: Settings
    vault: Vault
    clock: Callable[[], float]
    random: random.Random
    # Set while this process delivers: tells its dispatcher which endpoints have new work.
    wake: Callable[[Collection[str]], None] | None = None
    # Set while this process delivers: its dispatcher's `lease_with`.
    lease_with: Callable[..., bool] | None = None
    # Set while this process delivers: whether its scheduler and dispatcher are running.
    alive: Callable[[], bool] | None = None
    # Set once the process has been told to stop, so that long polls and long jobs end early.
    stopping: threading.Event = field(default_factory=threading.Event)
    _parts: dict[Callable[[], Any], Any] = field(default_factory=dict)

    def part(self, make: Callable[[], T]) -> T:
        """The one result of `make` for this app: a cache, a lock, a commit group."""
        found: T = self._parts[make] if make in self._parts else self._parts.setdefault(make, make())
        return found


def runtime() -> Runtime:
    found: Runtime = current_app.extensions["konsole"]
    return found


def now() -> float:
    return runtime().clock()
