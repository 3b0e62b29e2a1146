"""Templates in a worker process, which has no application to ask for the routes' addresses."""

from dataclasses import dataclass
from functools import cache

from fastapi import FastAPI
from starlette.routing import Route, WebSocketRoute

from app.web.outgoing.assets import current_version
from app.web.rendering import Renderer


@dataclass(frozen=True, slots=True)
class Addresses:
    paths: tuple[tuple[str, str], ...]  # each route's name, and its path as a format
    version: str  # of the static files


@cache
def addresses_of(app: FastAPI) -> Addresses:
    prefix = app.state.site.settings.path_prefix
    routes = (route for route in app.routes if isinstance(route, Route | WebSocketRoute))
    paths = tuple((route.name, prefix + route.path_format) for route in routes)
    return Addresses(paths, current_version())


@cache
def renderer_for(addresses: Addresses) -> Renderer:
    paths = dict(addresses.paths)

    def url_for(route: str, **parameters: str) -> str:
        return paths[route].format(version=addresses.version, **parameters)

    return Renderer(url_for)
