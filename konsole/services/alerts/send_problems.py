"""Why a message did not reach a channel. `Channel.error` and `Notification.error` hold the codes and their values."""

from collections.abc import Callable, Sequence

from konsole.base import phrases
from konsole.base.language import N_, _
from konsole.base.phrases import Phrase
from konsole.sending import errors
from konsole.services.alerts import chat_formats
from konsole.services.alerts.messages import one_line

_LONGEST_REPLY = 300


def problem(code: str, /, **values: object) -> Phrase:
    """Name a value `reply` if it is text from a server or from the system, so that it is cleaned and shortened."""
    return Phrase(code, values)


def hiding(secret: str, problems: Sequence[Phrase]) -> list[Phrase]:
    """A server may repeat what it was sent."""
    return [_with_reply(one, lambda reply: reply.replace(secret, "…")) for one in problems]


def store(problems: Sequence[Phrase]) -> str | None:
    if not problems:
        return None
    tidy = [_with_reply(one, lambda reply: one_line(reply)[:_LONGEST_REPLY].rstrip(".")) for one in problems]
    return phrases.store("problems", problems=[phrases.store(code, **values) for code, values in tidy])


def show(stored: str) -> str:
    return phrases.show(stored, _WORDINGS)


def _with_reply(phrase: Phrase, change: Callable[[str], str]) -> Phrase:
    code, values = phrase
    return Phrase(code, values | {"reply": change(values["reply"])}) if "reply" in values else phrase


def _too_long(service: chat_formats.Service) -> str:
    return _("The message is too long for %(service)s.", service=_(chat_formats.FORMATS[service].label))


def _content_refused(server: str, reply: str, service: chat_formats.Service) -> str:
    label = _(chat_formats.FORMATS[service].label)
    return _("%(server)s answered %(reply)s to a message for %(service)s.", server=server, reply=reply, service=label)


_WORDINGS: phrases.Wordings = {
    "problems": lambda problems: " ".join(map(show, problems)),
    "internal": N_("Konsole could not make this message. Its log says why."),
    "not_allowed": N_("%(host)s is at %(address)s, where alerts may not go. A public address also needs TLS."),
    "answered": N_("%(server)s answered %(reply)s."),
    # These are for chats.
    "no_answer": lambda error: errors.show(error),
    "too_long": _too_long,
    "bad_webhook": N_("%(server)s answered %(reply)s: the webhook is not valid or is switched off."),
    "content_refused": _content_refused,
    # These are for mail.
    "recipient_refused": N_("%(server)s refused %(recipient)s (%(reply)s)."),
    "recipient_deferred": N_("%(server)s cannot take mail for %(recipient)s now (%(reply)s)."),
    "unconfirmed": N_("%(server)s did not confirm the mail, which may still have arrived."),
    "certificate": N_("The certificate of %(server)s was not accepted: %(reply)s."),
    "handshake": N_("The TLS handshake with %(server)s failed. Port 465 usually takes TLS, and 587 STARTTLS."),
    "sign_in": N_("%(server)s refused the user name or the password (%(reply)s)."),
    "notices_off": N_("Notices were turned off before this one was sent."),
    "no_mail": N_("The mail could not be sent through %(server)s: %(reply)s."),
}
