"""What a form showed when it was rendered, so that saving it later cannot undo someone else's change.

The form macros note each field's stored value, and send them all back in a hidden field. When an edit form is posted,
the view that rendered it runs again. If a stored value has changed, the new form is returned and nothing is saved.
"""

import re
from dataclasses import dataclass, field

import msgspec
from flask import Blueprint, abort, current_app, g, make_response, request

from konsole.base.validation import Id, decode
from konsole.web.security import can_open, require_staff

# This blueprint has no pages. It only registers the functions that the form macros call.
blueprint = Blueprint("shown", __name__)


class Shown(msgspec.Struct):
    values: dict[str, str] = {}
    # For an edit form, the path of the view that renders it.
    path: Id | None = None

    def untouched(self, name: str) -> bool:
        return name in self.values and _plain(typed(name)) == _plain(self.values[name])


@dataclass
class _Drawing:
    # What the form showed before, if it is being rendered again.
    before: Shown = field(default_factory=Shown)
    values: dict[str, str] = field(default_factory=dict)
    # The label and the stored value of each field that someone else has changed.
    changes: list[tuple[str, str]] = field(default_factory=list)


def typed(name: str) -> str:
    """A field's posted value. A checkbox follows a hidden field that says "false", so the last value counts."""
    text = (request.form.getlist(name) or [""])[-1]
    # A checklist's value is what was ticked together with what was typed, in the order in which its macro notes them.
    if ticked := request.form.getlist(f"{name}:ticked"):
        return ", ".join(sorted({*filter(None, ticked), *items(text)}))
    return text


def items(text: str) -> list[str]:
    """The items of a list that was typed on one line."""
    return re.findall(r"[^\s,;]+", text)


def posted() -> Shown:
    """What the posted form showed. If that is out of date, the request ends here with the form as it is now."""
    shown = decode(request.form.get("form_shown", "{}").encode(), Shown)
    if shown.path:
        g.drawing = drawing = _Drawing(before=shown)
        endpoint, arguments = current_app.url_map.bind("").match(shown.path, "GET")
        if not can_open(endpoint):
            require_staff()
        form = current_app.view_functions[endpoint](**arguments)
        if drawing.changes:
            abort(make_response(form, 409))
    return shown


@blueprint.app_template_global()
def field_value(name: str, label: str, stored: str, wordings: dict[str, str] | None = None) -> str:
    """Record a field's stored value, and return the value to show. What the user has already typed is kept."""
    drawing: _Drawing = g.setdefault("drawing", _Drawing())
    drawing.values[name], before = stored, drawing.before
    if name not in before.values:
        return stored
    if _plain(stored) not in (_plain(before.values[name]), _plain(typed(name))):
        drawing.changes.append((label, (wordings or {}).get(stored, stored)))
    return stored if before.untouched(name) else typed(name)


@blueprint.app_template_global()
def end_fields(editing: bool) -> tuple[str, list[tuple[str, str]]]:
    """Called after a form's last field. Returns the hidden field's value, and the changes that others have made."""
    drawing: _Drawing = g.pop("drawing", _Drawing())
    shown = Shown(drawing.values, (drawing.before.path or request.path) if editing else None)
    return msgspec.json.encode(shown).decode(), drawing.changes


def _plain(text: str) -> str:
    """Remove line breaks for comparing. Browsers rewrite them in a text area, and drop them from an input."""
    return text.replace("\r", "").replace("\n", "").strip()
