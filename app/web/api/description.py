"""The API's description of itself."""

from functools import cache

from fastapi import APIRouter, Response
from pydantic_core import to_json

from app.web.api.openapi import description_of
from app.web.routers import routers
from app.web.site import TheSite

router = APIRouter()


@router.get("/api/openapi.json")
def describe_api(site: TheSite) -> Response:
    return Response(_described(site.settings.path_prefix), media_type="application/json")


@cache
def _described(prefix: str) -> bytes:
    routes = [
        route
        for each in routers()
        for route in each.routes
        if getattr(route, "path", "").startswith(("/api/", "/healthz"))
    ]
    return to_json(description_of(routes, prefix))
