"""Settings: the notices to merchants, and the platform's own webhooks."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from konsole.base.language import _
from konsole.services.alerts import notice_settings
from konsole.services.catalogue import platform_types
from konsole.services.endpoints import endpoints, troubles
from konsole.services.notices import platform_webhooks
from konsole.services.portal import brand
from konsole.web.forms import read_form
from konsole.web.pages import done, paging
from konsole.web.security import actor

blueprint = Blueprint("notices", __name__, url_prefix="/settings/notices")


@blueprint.get("")
def show() -> str:
    page, chosen = platform_webhooks.page(actor(), paging()), notice_settings.current()
    server = notice_settings.mail_server(chosen)
    return render_template(
        "notices/settings.html",
        chosen=chosen,
        server=server,
        sender=server and notice_settings.sender(chosen, server),
        platform=brand.current(),
        page=page,
        troubles=troubles.by_endpoint(one.id for one in page.items),
        types=platform_types.NAMES,
    )


@blueprint.get("/edit")
def edit() -> str:
    actor().require("platform")
    servers = [(one.id, one.name) for one in notice_settings.mail_channels()]
    return render_template("notices/settings_form.html", chosen=notice_settings.current(), servers=servers)


@blueprint.post("")
def update() -> ResponseReturnValue:
    actor().require("platform")
    notice_settings.change(actor(), read_form(notice_settings.NoticeSettings))
    return done(_("Notices saved."))


@blueprint.get("/webhooks/new")
def new_webhook() -> str:
    actor().require("platform")
    return render_template("notices/webhook_form.html", types=platform_types.NAMES)


@blueprint.post("/webhooks")
def create_webhook() -> str:
    actor().require("platform")
    endpoint = platform_webhooks.create(actor(), read_form(platform_webhooks.NewPlatformWebhook))
    secret = endpoints.credentials_of(endpoint).secret
    return render_template("endpoints/secret.html", endpoint=endpoint, secret=secret, occasion="created")
