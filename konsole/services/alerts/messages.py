"""A message to a channel of any kind, and the result of sending it."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from konsole.base.phrases import Phrase

Result = Literal[
    "sent",
    # The channel is at fault: it cannot be reached, or its settings are wrong.
    "failed",
    # The server refused this content, but it may accept another message.
    "refused",
    # The mail server was given the whole mail and did not answer, so the mail may have arrived.
    "unanswered",
    # The mail server gave this recipient a temporary (4xx) answer.
    "deferred",
    # The mail server gave this recipient a permanent (5xx) answer.
    "rejected",
]


class Paragraph(NamedTuple):
    # Plain text that may hold users' words. Each format escapes it.
    text: str
    # An address in the console, which follows the text directly.
    link: str = ""


class Message(NamedTuple):
    # The id stays the same when the message is sent again, so that a mailbox can drop the duplicate.
    id: str
    title: str
    paragraphs: list[Paragraph]
    # The name under which a mail is sent.
    author: str = "Konsole"

    def body(self, escape: Callable[[str], str] = str) -> str:
        return "\n\n".join(escape(one.text) + one.link for one in self.paragraphs)


class Outcome(NamedTuple):
    # The result for each recipient.
    results: dict[str, Result]
    # What went wrong. `send_problems.py` has the codes. The values are safe to show in the console.
    problems: Sequence[Phrase] = ()
    # The seconds that the service asked Konsole to wait.
    retry_after: float = 0

    @classmethod
    def for_all(
        cls, recipients: Iterable[str], result: Result, problem: Phrase | None = None, retry_after: float = 0
    ) -> "Outcome":
        return cls(dict.fromkeys(recipients, result), [problem] if problem else [], retry_after)

    def has(self, *results: Result) -> bool:
        return any(one in results for one in self.results.values())


def one_line(text: str) -> str:
    """No-break spaces are kept, because French punctuation and numbers need them."""
    printable = "".join(letter if letter.isprintable() or letter in "\u00a0\u202f" else " " for letter in text)
    return re.sub(" +", " ", printable).strip()
