"""The words of a notice, which are written to the merchant. Like an alert, it is worded when it is sent."""

from collections.abc import Sequence

from konsole.base import dates, phrases
from konsole.base.language import N_, _, ngettext
from konsole.models.accounts import Account
from konsole.models.alerts import Channel, Notification, Outage
from konsole.models.base import db
from konsole.services.alerts import notice_settings, summaries
from konsole.services.alerts.messages import Message, Paragraph, one_line
from konsole.services.deliveries.explanations import of_outage
from konsole.services.portal import brand


def title(notice: Notification) -> str:
    return phrases.show(notice.title, _TITLES)


def mail(first: Sequence[Notification], all_ids: Sequence[str]) -> Message:
    """One mail for an account's notices `all_ids`. Only those in `first` are given in full."""
    account = db.session.get_one(Account, db.session.get_one(Channel, first[0].channel_id).account_id)
    paragraphs = [Paragraph(f"{one_line(title(one))}\n{phrases.show(one.text, _TEXTS)}") for one in first]
    subject, path = title(first[0]), first[0].path
    if others := len(all_ids) - 1:
        subject = ngettext("%(title)s, and %(count)s more", "%(title)s, and %(count)s more", others, title=subject)
        path = "/endpoints"
    if left_out := len(all_ids) - len(first):
        more = ngettext(
            "There is news of %(count)s more endpoint.", "There is news of %(count)s more endpoints.", left_out
        )
        paragraphs.append(Paragraph(more))
    why = _(
        "You get this mail as a contact of %(account)s. You can change the contacts, or turn these mails off, in the"
        " same place.",
        account=account.name,
    )
    paragraphs += [_way_to_portal(path), Paragraph(one_line(why))]
    return Message(f"{all_ids[0]}.{all_ids[-1]}", subject, paragraphs, platform_name())


def platform_name() -> str:
    return brand.current().name or _("Webhooks")


def _way_to_portal(path: str) -> Paragraph:
    """The link holds no sign-in, because a mail can be forwarded."""
    link = brand.current().dashboard_url or notice_settings.link_to(path)
    return Paragraph(_("To see the details, test and replay:") + "\n", link or "")


def _lines(*lines: str) -> str:
    return "\n".join(one_line(line) for line in lines if line)


def _cause(summary: str, outage_id: str | None = None) -> tuple[str, str, str]:
    """An outage of a host or a provider is named, so that the merchant does not look for a fault of their own first."""
    fix, outage = summaries.fix(summary), db.session.get(Outage, outage_id) if outage_id else None
    return (
        _("What happened: %(cause)s.", cause=summaries.show(summary)),
        of_outage(outage) if outage else "",
        fix and _("What to do: %(fix)s", fix=fix),
    )


def _to_replay(count: int) -> str:
    if not count:
        return ""
    return ngettext(
        "%(count)s webhook was not delivered, and is sent again only if you replay it.",
        "%(count)s webhooks were not delivered, and are sent again only if you replay them.",
        count,
    )


def _failing(summary: str, since: float, to_replay: int, outage_id: str | None) -> str:
    run = _("Its webhooks have been failing since %(time)s.", time=dates.minute(since))
    return _lines(run, *_cause(summary, outage_id), _to_replay(to_replay))


def _exhausted(summary: str, to_replay: int, outage_id: str | None) -> str:
    return _lines(_to_replay(to_replay), *_cause(summary, outage_id))


def _recovered(lasted: int, to_replay: int) -> str:
    return _lines(_("It accepts webhooks again, after %(time)s.", time=dates.duration(lasted)), _to_replay(to_replay))


def _disabled(summary: str, since: float) -> str:
    run = _("Its webhooks have been failing since %(time)s.", time=dates.minute(since))
    after = _(
        "Nothing is sent to it while it is off. Once it is fixed, switch it on and replay the webhooks that it missed."
    )
    return _lines(run, *_cause(summary), after)


_TITLES: phrases.Wordings = {
    "failing": N_("Your endpoint %(subject)s is failing"),
    "exhausted": N_("Webhooks to %(subject)s ran out of attempts"),
    "recovered": N_("Your endpoint %(subject)s works again"),
    "disabled": N_("Your endpoint %(subject)s was switched off"),
}
_TEXTS: phrases.Wordings = {
    "failing": _failing,
    "exhausted": _exhausted,
    "recovered": _recovered,
    "disabled": _disabled,
}
