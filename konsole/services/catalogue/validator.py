"""Checking JSON against a schema. It happens in a child process, because a small schema can take for ever to run."""

import atexit
import logging
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import NamedTuple

import msgspec

log = logging.getLogger(__name__)
# A schema that ran out of time is not run again for this many seconds, or each of its events would take as long.
REST_SECONDS = 30
# -P keeps the server's working folder off the import path.
_COMMAND = (sys.executable, "-P", "-m", "konsole.services.catalogue.validator_process")


class Problem(NamedTuple):
    # The way from the top of the checked JSON, such as ".items[0].price".
    path: str
    # The library's own words, in English.
    reason: str


# The check could not be made, so nothing is known of the JSON.
UNCHECKED = Problem("", "")


class Validator:
    """One child process, which is started when it is first needed and again after it has ended."""

    def __init__(self) -> None:
        self._mutex = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._resting_until: dict[str, float] = {}
        atexit.register(self._end_child)

    def check_event(self, schema: str, data: str) -> Problem | None:
        if self._resting_until.get(schema, 0) > time.monotonic():
            return UNCHECKED
        return self.check(schema, data, rest=REST_SECONDS)

    def check(self, schema: str, data: str | None = None, rest: float = 0) -> Problem | None:
        """The first problem of the data, or with no data, of the schema itself."""
        with self._mutex:
            try:
                return msgspec.json.decode(self._ask(msgspec.json.encode((schema, data))), type=Problem | None)
            except (OSError, msgspec.DecodeError):
                log.warning("A schema's check ran out of time or memory, or its process could not run.")
                self._end_child()
                self._resting_until[schema] = time.monotonic() + rest
                return UNCHECKED

    def _ask(self, question: bytes) -> bytes:
        if not self._child or self._child.poll() is not None:
            self._end_child()
            # In a session of its own, it does not get the terminal's Ctrl-C. It ends when its input does.
            pipe = subprocess.PIPE
            self._child = subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe, start_new_session=True)
        assert self._child.stdin
        assert self._child.stdout
        self._child.stdin.write(question + b"\n")
        self._child.stdin.flush()
        return self._child.stdout.readline()

    def _end_child(self) -> None:
        if child := self._child:
            self._child = None
            with suppress(OSError), child:
                child.kill()


# Publishers wait for the first, so the job and the console use the second.
for_publishers, for_the_rest = Validator(), Validator()
