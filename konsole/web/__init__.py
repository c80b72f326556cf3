"""The console: parse, call a service, render. Each module here that has a `blueprint` is a group of pages."""

import importlib
import pkgutil

from flask import Flask, request

from konsole.web import portal_mount, security, templating
from konsole.web.pages import refuse

__all__ = ["install", "refuse"]


def install(app: Flask) -> None:
    security.install(app)
    templating.install(app)
    modules = (importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__))
    blueprints = {module.blueprint.name: module.blueprint for module in modules if hasattr(module, "blueprint")}
    for blueprint in blueprints.values():
        app.register_blueprint(blueprint)

    def is_page() -> bool:
        return request.blueprint in blueprints or portal_mount.link_id() is not None

    # The guard and the headers are added here, so that no new page can be without them.
    app.before_request(lambda: security.guard() if is_page() else None)
    app.after_request(lambda response: security.add_headers(response) if is_page() else response)
