"""Replay: its preview, starting it, and its progress."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from konsole.base.errors import Invalid
from konsole.base.language import ngettext, number
from konsole.base.validation import convert
from konsole.services.deliveries import deliveries, progress, replay
from konsole.services.events import references
from konsole.services.recoveries import recoveries
from konsole.web import replay_origins
from konsole.web.pages import done, paging
from konsole.web.security import actor, is_htmx

blueprint = Blueprint("replays", __name__, url_prefix="/replays")
blueprint.add_app_template_global(replay_origins.write, "replay_origin")
blueprint.add_app_template_global(replay_origins.recovery_filter)


def _selection(ids: list[str]) -> replay.Selection:
    if not 1 <= len(ids) <= replay.MOST:
        raise Invalid(
            ngettext(
                "Select from 1 to %(most)s deliveries. %(count)s is selected.",
                "Select from 1 to %(most)s deliveries. %(count)s are selected.",
                len(ids),
                most=number(replay.MOST),
            )
        )
    return convert({"ids": ids, "force": request.values.get("force") == "true"}, replay.Selection)


@blueprint.get("/new")
def new() -> str:
    """`ids` names the deliveries, separated by commas. `replay_origins.py` explains `origin`."""
    actor().require("operate")
    selection = _selection([one for text in request.args.getlist("ids") for one in text.split(",") if one])
    origin = replay_origins.of_selection(request.args.get("origin"), selection.ids)
    preview = replay.preview(actor(), selection)
    return render_template("replays/preview.html", preview=preview, force=selection.force, origin=origin)


@blueprint.post("")
def create() -> ResponseReturnValue:
    """`seen` is the preview's "id:version" pairs. With `only`, that one is replayed and the others are offered next."""
    seen = dict(re.findall(r"(\w+):([\w-]+)", request.form.get("seen", "")))
    only = request.form.get("only")
    made = replay.replay(actor(), _selection([only] if only else list(seen)), seen)
    rest = [one for one in seen if only and one != only]
    if is_htmx():
        return _progress(made.id, rest)
    message = ngettext("Replaying %(count)s delivery.", "Replaying %(count)s deliveries.", len(seen) - len(rest))
    origin = request.form.get("origin") or None
    if rest:
        return done(message, url_for(".show_progress", id=made.id, rest=",".join(rest), origin=origin))
    return done(message, url_for(".show", id=made.id, origin=origin))


@blueprint.get("/<id>/progress")
def show_progress(id: str) -> str:
    return _progress(id, [one for one in request.args.get("rest", "").split(",") if one])


@blueprint.get("/<id>")
def show(id: str) -> ResponseReturnValue:
    # A customer sees their own part of a recovery as an ordinary replay.
    if not actor().customer and recoveries.find(actor(), id):
        return redirect(url_for("recoveries.show", id=id))
    state = progress.of(actor(), id)
    page = deliveries.page(actor(), deliveries.DeliveryFilter(replay=id), paging())
    shown = references.leading(one.event_id for one in page.items)
    outcomes = progress.earlier_outcomes(id, (one.id for one in page.items))
    return render_template(
        "replays/show.html", progress=state, page=page, references=shown, outcomes=outcomes, **_sequel(id)
    )


def _progress(replay_id: str, rest: list[str]) -> str:
    state = progress.of(actor(), replay_id)
    wanted = deliveries.DeliveryFilter(replay=replay_id)
    alone = deliveries.page(actor(), wanted, paging()).items if state.total == 1 else []
    return render_template(
        "replays/progress.html", progress=state, rest=rest, delivery=next(iter(alone), None), **_sequel(replay_id)
    )


def _sequel(replay_id: str) -> dict[str, object]:
    origin = replay_origins.after_replay(request.values.get("origin"), replay_id)
    return {"origin": origin, "next_ids": replay_origins.next_ids(origin) if origin else []}
