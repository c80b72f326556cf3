"""Receivers that verify an endpoint's own signature. Their code is in templates/snippets/, and holds no secret."""

from typing import NamedTuple

from flask import current_app

from konsole.models.endpoints import Endpoint
from konsole.services.endpoints import profiles

TOLERANCE_SECONDS = 300
# Just above the largest published event with its envelope, and the largest body that a provider may send.
_EVENT_MEBIBYTES, _FORWARDED_MEBIBYTES = 2, 25
_LANGUAGES = (
    ("PHP", "php", "php -S 127.0.0.1:3000 receiver.php"),
    ("Node", "node", "node receiver.mjs"),
    ("Python", "python", "python3 receiver.py"),
)


class Snippet(NamedTuple):
    language: str
    # The command ends with the name of the file to save the code in.
    command: str
    code: str


def snippets_for(endpoint: Endpoint) -> list[Snippet]:
    contract = profiles.contract_of(profiles.get(endpoint.profile_id))
    values = {
        "prefix": contract.header_prefix,
        "timestamped": contract.signature == "timestamped",
        "tolerance": TOLERANCE_SECONDS,
        # A source's handler gets the provider's own body, whatever its profile says.
        "body": "forwarded" if endpoint.handler else contract.body,
        "max_mebibytes": _FORWARDED_MEBIBYTES if endpoint.handler else _EVENT_MEBIBYTES,
    }
    return [
        Snippet(language, command, current_app.jinja_env.get_template(f"snippets/{name}.jinja").render(values) + "\n")
        for language, name, command in _LANGUAGES
    ]
