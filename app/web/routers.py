"""Every route of the server."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import walk_packages

from fastapi import APIRouter

from app.web import api, pages
from app.web.outgoing import assets

# Routes are tried in turn, so those of play come first.
_BUSIEST = ("app.web.api.battles", "app.web.pages.battle.")


def routers() -> Iterator[APIRouter]:
    """The `router` of each module under `api` and `pages`."""
    names = [
        module.name
        for package in (api, pages)
        for module in walk_packages(package.__path__, f"{package.__name__}.")
    ]
    yield assets.router
    for name in sorted(names, key=lambda name: not name.startswith(_BUSIEST)):
        if router := getattr(import_module(name), "router", None):
            yield router
