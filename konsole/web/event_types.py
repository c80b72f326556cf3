"""The catalogue of event types, as the platform's staff keep it."""

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue

from konsole.base.language import _
from konsole.base.validation import convert
from konsole.models.catalogue import EventType
from konsole.models.endpoints import Endpoint
from konsole.services.catalogue import event_types, published, schema_checks, warnings
from konsole.services.search import completing
from konsole.web.forms import read_form
from konsole.web.pages import done
from konsole.web.security import actor

blueprint = Blueprint("event_types", __name__, url_prefix="/event-types")
blueprint.add_app_template_global(warnings.of_events, "event_warnings")


@blueprint.app_template_global()
def subscription_warnings(endpoint: Endpoint) -> list[warnings.CatalogueWarning]:
    """The known types are read once for a request, however many endpoints it shows."""
    known: warnings.KnownTypes = g.setdefault("known_types", warnings.KnownTypes(actor()))
    return known.check(endpoint)


@blueprint.get("")
def index() -> str:
    registered, unregistered = event_types.registered(), published.unregistered(actor())
    return render_template(
        "event_types/index.html",
        registered=registered,
        unregistered=unregistered,
        misspelt=warnings.of_types(unregistered),
        with_schema=set(event_types.names(EventType.schema.is_not(None))),
        mismatches=schema_checks.counts(one.name for one in registered),
        most_counted=schema_checks.MOST_COUNTED,
        completes=completing.checker(),
    )


@blueprint.get("/new")
def new() -> str:
    actor().require("platform")
    return render_template("event_types/form.html", type=None, endings=completing.endings())


@blueprint.post("")
def create() -> ResponseReturnValue:
    actor().require("platform")
    created = event_types.create(actor(), read_form(event_types.NewEventType))
    return done(_("%(name)s is now in the catalogue, where merchants see it.", name=created.name))


@blueprint.post("/adopt")
def adopt() -> ResponseReturnValue:
    """Only the name is taken. An example made from a stored event would show a real payer's details to merchants."""
    actor().require("platform")
    created = event_types.create(actor(), convert({"name": request.args.get("name", "")}, event_types.NewEventType))
    return done(_("%(name)s is now in the catalogue, where merchants see it.", name=created.name))


@blueprint.get("/edit/<path:name>")
def edit(name: str) -> str:
    actor().require("platform")
    return render_template("event_types/form.html", type=event_types.get(name), endings=completing.endings())


@blueprint.post("/edit/<path:name>")
def update(name: str) -> ResponseReturnValue:
    actor().require("platform")
    event_types.update(actor(), name, read_form(event_types.EventTypeChange))
    return done(_("Event type saved."))


@blueprint.post("/delete/<path:name>")
def delete(name: str) -> ResponseReturnValue:
    event_types.delete(actor(), name)
    return done(_("Event type deleted."))
