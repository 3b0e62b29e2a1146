"""The API's description of itself."""

from functools import cache

from fastapi import APIRouter, FastAPI, Request, Response
from pydantic_core import to_json

from app.web.api.openapi import description_of
from app.web.site import TheSite

router = APIRouter()


@router.get("/api/openapi.json")
def describe_api(site: TheSite, request: Request) -> Response:
    described = _described(request.app, site.settings.path_prefix)
    return Response(described, media_type="application/json")


@cache
def _described(app: FastAPI, prefix: str) -> bytes:
    ours = ("/api/", "/healthz")
    routes = [route for route in app.routes if getattr(route, "path", "").startswith(ours)]
    return to_json(description_of(routes, prefix))
