"""The audit trail's actions as short labels, such as "Endpoint: deleted"."""

from konsole.base.language import N_, _

_THINGS = {
    "account": N_("Account"),
    "channel": N_("Alert channel"),
    "contact": N_("Contact"),
    "deliveries": N_("Deliveries"),
    "delivery": N_("Delivery"),
    "endpoint": N_("Endpoint"),
    "event": N_("Event"),
    "event_type": N_("Event type"),
    "key": N_("API key"),
    "list": N_("List"),
    "note": N_("Note"),
    "notices": N_("Notices"),
    "plan": N_("Plan"),
    "portal": N_("Portal"),
    "profile": N_("Profile"),
    "quota": N_("Quota"),
    "recovery": N_("Recovery"),
    "retention": N_("Retention"),
    "search_field": N_("Search field"),
    "source": N_("Source"),
    "user": N_("User"),
    "verdicts": N_("Verdicts"),
}
_HAPPENINGS = {
    "added": N_("%(thing)s: added"),
    "answer_marked": N_("%(thing)s: answer marked as normal"),
    "answer_unmarked": N_("%(thing)s: answer put in doubt again"),
    "cancelled": N_("%(thing)s: cancelled"),
    "changed": N_("%(thing)s: changed"),
    "confirmed": N_("%(thing)s: confirmed"),
    "created": N_("%(thing)s: created"),
    "deleted": N_("%(thing)s: deleted"),
    "disabled": N_("%(thing)s: switched off"),
    "dismissed": N_("%(thing)s: dismissed"),
    "enabled": N_("%(thing)s: switched on"),
    "exported": N_("%(thing)s: exported"),
    "granted": N_("%(thing)s: replays granted"),
    "lifted": N_("%(thing)s: restriction lifted"),
    "opened": N_("%(thing)s: opened"),
    "password_changed": N_("%(thing)s: password changed"),
    "paused": N_("%(thing)s: paused"),
    "removed": N_("%(thing)s: removed"),
    "replayed": N_("%(thing)s: replayed"),
    "resent": N_("%(thing)s: resent"),
    "restricted": N_("%(thing)s: restricted"),
    "resumed": N_("%(thing)s: resumed"),
    "retried": N_("%(thing)s: retried"),
    "revealed": N_("%(thing)s: secret revealed"),
    "revoked": N_("%(thing)s: revoked"),
    "rotated": N_("%(thing)s: secret changed"),
    "signed_out": N_("%(thing)s: signed out"),
    "started": N_("%(thing)s: started"),
    "tested": N_("%(thing)s: tested"),
    "verified": N_("%(thing)s: verified again"),
}


def label(action: str) -> str:
    """An action that has no words here is shown by its name."""
    thing, happened = action.rpartition(".")[::2]
    return _(_HAPPENINGS[happened], thing=_(_THINGS[thing])) if thing in _THINGS and happened in _HAPPENINGS else action
