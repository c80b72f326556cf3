"""An outage's page, which lists its endpoints."""

from flask import Blueprint, render_template

from konsole.services.alerts import outage_lists, outage_words
from konsole.services.overview import attention
from konsole.web.pages import paging
from konsole.web.security import actor

blueprint = Blueprint("outages", __name__)
blueprint.add_app_template_global(outage_words.Facts.of, "outage_facts")
blueprint.add_app_template_global(outage_lists.period, "outage_period")


@blueprint.get("/outages/<id>")
def show(id: str) -> str:
    outage = outage_lists.get(actor(), id)
    page = outage_lists.endpoints(outage, paging())
    return render_template(
        "alerts/outage.html",
        outage=outage,
        page=page,
        members=outage_lists.members(outage, page.items),
        counts=attention.in_outage(outage, (one.id for one in page.items)),
    )
