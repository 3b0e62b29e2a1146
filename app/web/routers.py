"""Every route of the server."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import walk_packages

from fastapi import APIRouter

from app.web import api, pages
from app.web.outgoing import assets


def routers() -> Iterator[APIRouter]:
    """The `router` of each module under `api` and `pages`. A battle's come first: they are hot."""
    names = [
        module.name
        for package in (api, pages)
        for module in walk_packages(package.__path__, f"{package.__name__}.")
    ]
    yield assets.router
    for name in sorted(names, key=lambda name: "battle" not in name):
        if router := getattr(import_module(name), "router", None):
            yield router
