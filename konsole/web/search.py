"""The page behind the search box."""

import contextlib

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from konsole.base.errors import NotFound
from konsole.http_requests import read_query
from konsole.services.deliveries import progress
from konsole.services.endpoints import troubles
from konsole.services.events import references
from konsole.services.inbound import rejections
from konsole.services.search import search
from konsole.web.security import actor

blueprint = Blueprint("search", __name__)


@blueprint.get("/search")
def index() -> ResponseReturnValue:
    question = read_query(search.Question)
    if question.q.startswith("rpl_") and question.q.isprintable():
        with contextlib.suppress(NotFound):
            return redirect(url_for("replays.show", id=progress.of(actor(), question.q).replay.id))
    found = search.search(actor(), question) if question.q else search.Findings()
    rejected = {} if actor().customer else rejections.claiming(actor(), [question.q], question.account)
    return render_template(
        "search/index.html",
        question=question,
        found=found,
        rejection=rejected.get(question.q),
        troubles=troubles.by_endpoint(one.id for one in found.endpoints) if found.endpoints else {},
        references=references.leading(one.event_id for one in found.mentions.items) if found.mentions else {},
    )
