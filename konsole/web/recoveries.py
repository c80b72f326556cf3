"""Recoveries: the list, the preview, and one recovery as it runs."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from konsole.base.errors import Outdated
from konsole.base.language import _, ngettext
from konsole.base.validation import convert
from konsole.http_requests import read_query
from konsole.services.paging import Paging
from konsole.services.recoveries import matching, previews, progress, reasons, recoveries, starting
from konsole.services.recoveries.matching import Bounds, RecoveryFilter
from konsole.web.forms import read_form
from konsole.web.pages import done, list_page, paging
from konsole.web.security import actor

blueprint = Blueprint("recoveries", __name__, url_prefix="/recoveries")
blueprint.add_app_template_global(reasons.label, "recovery_reason")
# The parameters of a preview's URL that are no part of its filter. Any other unknown one is refused.
_NOT_FILTERS = {*starting.Terms.__struct_fields__, *Bounds.__struct_fields__, *Paging.__struct_fields__, "open"}


def _filter() -> RecoveryFilter:
    # Reading any struct refuses a parameter that is given twice.
    read_query(Paging)
    values = {
        name: text for name, value in request.args.items() if name not in _NOT_FILTERS and (text := value.strip())
    }
    return convert(values, RecoveryFilter, strict=False)


@blueprint.get("")
@list_page("recoveries/index.html")
def index() -> str:
    page = recoveries.page(actor(), read_query(recoveries.StateFilter), paging())
    return render_template("recoveries/index.html", page=page, counts=progress.of(one.id for one in page.items))


@blueprint.get("/offer")
def offer() -> str:
    """The words of a list's "Recover all" button, which `counts.js` asks for once the rows are shown."""
    return render_template("recoveries/offer.html", offer=starting.offer(actor(), _filter()))


@blueprint.get("/new")
def new() -> str:
    """When the terms are changed, the page asks again with its bounds, so that it goes on showing the same set."""
    bounds = read_query(Bounds) if "newest" in request.args else None
    return _preview(read_query(starting.Terms), bounds)


def _preview(terms: starting.Terms, bounds: Bounds | None = None, changed: str | None = None) -> str:
    wanted = _filter()
    return render_template(
        "recoveries/preview.html",
        preview=starting.preview(actor(), wanted, terms, bounds),
        filter=matching.stored(wanted),
        terms=terms,
        changed=changed,
        answer_time=previews.ANSWER_TIME,
    )


@blueprint.post("")
def create() -> ResponseReturnValue:
    actor().require("platform")
    terms = read_form(starting.Terms)
    try:
        recovery = starting.start(actor(), _filter(), terms, read_form(starting.Shown))
    except Outdated as outdated:
        return _preview(terms, changed=outdated.message)
    total = progress.of([recovery.id])[recovery.id].total
    told = ngettext("Recovering %(count)s delivery.", "Recovering %(count)s deliveries.", total)
    return done(told, url_for(".show", id=recovery.id))


@blueprint.get("/<id>")
def show(id: str) -> str:
    recovery = recoveries.get(actor(), id)
    return render_template(
        "recoveries/show.html",
        recovery=recovery,
        counts=progress.of([id])[id],
        endpoints=progress.by_endpoint(id),
        may_steer=actor().can(recoveries.permission_to_steer(recovery)),
    )


@blueprint.post("/<id>/pause")
def pause(id: str) -> ResponseReturnValue:
    recoveries.pause(actor(), id)
    return done(_("Recovery paused."))


@blueprint.post("/<id>/resume")
def resume(id: str) -> ResponseReturnValue:
    recoveries.resume(actor(), id)
    return done(_("Recovery resumed."))


@blueprint.post("/<id>/cancel")
def cancel(id: str) -> ResponseReturnValue:
    recoveries.cancel(actor(), id)
    return done(_("Recovery cancelled."))
