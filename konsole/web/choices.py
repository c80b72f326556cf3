"""What the pickers offer, and what the filter fields suggest."""

import msgspec
from flask import Blueprint, Response

from konsole.http_requests import read_query
from konsole.services import choices
from konsole.services.accounts import accounts
from konsole.services.events import events
from konsole.web.pages import partial
from konsole.web.security import actor, require_staff

blueprint = Blueprint("choices", __name__)


@blueprint.get("/choices/<any(account, endpoint, source):kind>")
def search(kind: choices.Kind) -> Response:
    if kind != "endpoint":
        require_staff()
    matches = choices.search(actor(), kind, read_query(choices.Question))
    return Response(msgspec.json.encode(matches), content_type="application/json")


@blueprint.app_template_global()
def find_choice(kind: choices.Kind, chosen_id: str) -> choices.Choice | None:
    return choices.find(actor(), kind, chosen_id) if chosen_id else None


def filter_choices() -> dict[str, object]:
    """The choices for a filter form, which a partial page lacks. Only staff get the platform's event types."""
    if partial():
        return {}
    return {"account_choices": accounts.choices(actor()), "type_choices": [] if actor().customer else events.types()}
