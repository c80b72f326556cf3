"""The child process that runs JSON Schema. It answers each line of its input with a line, until the input ends."""

import json
import resource
import signal
import sys
from decimal import Decimal
from functools import lru_cache, partial

import jsonschema_rs

MOST_SECONDS = 1
_MOST_MEMORY = 2**30
_LONGEST_TEXT = 300
# As a float, 19.99 would not be a multiple of 0.01.
_exact = partial(json.loads, parse_float=Decimal)


@lru_cache(maxsize=256)
def _compiled(schema: str) -> jsonschema_rs.Validator:
    return jsonschema_rs.validator_for(
        _exact(schema),
        offline=True,
        # This engine does not backtrack, so a pattern takes time in proportion to the text.
        pattern_options=jsonschema_rs.RegexOptions(),
        validate_formats=True,
        # A reason must not repeat a payer's details.
        mask="The value",
    )


def _problem(schema: str, data: str | None) -> tuple[str, str] | None:
    """The place and the reason of the first fault. With no data, it is the schema that is checked."""
    try:
        validator = _compiled(schema)
        if data is not None:
            validator.validate(_exact(data))
    except jsonschema_rs.ValidationError as error:
        steps = [*error.instance_path, *([error.kind.value] if error.kind.name == "required" else [])]
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
        return path[:_LONGEST_TEXT], error.message[:_LONGEST_TEXT]
    except (ValueError, ArithmeticError, RecursionError):
        # The library cannot read all JSON, such as half a surrogate pair or a number of thousands of digits.
        return "", ""
    return None


def main() -> None:
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    for line in sys.stdin.buffer:
        # The timer's signal ends the process, even inside the library. It counts CPU time, so load does not trip it.
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
        print(json.dumps(_problem(*json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
