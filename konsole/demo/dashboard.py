"""A made-up merchant dashboard that frames the portal, as a platform's own would."""

from importlib.resources import files

from flask import Blueprint, Response, render_template, request

from konsole.base.language import locale
from konsole.demo import shops, staff
from konsole.http_requests import portal_url, public_url
from konsole.services.portal import brand, links
from konsole.web import security

blueprint = Blueprint("dashboard", __name__)
blueprint.before_request(security.guard)
_PATH = "/demo/dashboard"


def set_up(url: str) -> None:
    origins = [url, url.replace("127.0.0.1", "localhost")]
    look = brand.BrandChange(name="Baobab Pay", colour="#0a7d55", dashboard_url=url + _PATH, origins=origins)
    brand.change(staff.ADMIN, look)
    brand.set_logo(staff.ADMIN, files(__package__).joinpath("logo.png").read_bytes())


@blueprint.get(_PATH)
def show() -> str:
    """A real dashboard gets the link from POST /api/v1/accounts/{id}/portal, each time that it draws this page."""
    shop = shops.SHOPS.get(request.args.get("shop", ""), shops.LUNE)
    wanted = links.NewLink(
        user=f"owner@{shop.id}.example", language=str(locale()), return_url=public_url(f"{_PATH}?shop={shop.id}")
    )
    link, token = links.create(staff.PLATFORM, shop.id, wanted)
    return render_template(
        "demo/dashboard.html",
        shop=shop,
        shops=shops.SHOPS.values(),
        look=brand.current(),
        url=portal_url(link.id, token),
    )


@blueprint.after_request
def allow_the_frame(response: Response) -> Response:
    security.add_headers(response).headers["Content-Security-Policy"] += "; frame-src 'self'"
    return response
