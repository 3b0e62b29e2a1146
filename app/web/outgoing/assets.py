"""Static files, served under a path that changes when any of them does.

A browser can then cache them for ever, and never mixes one version's scripts with another's pages.
"""

import mimetypes
from functools import cache
from hashlib import sha256

from fastapi import APIRouter, Request, Response
from starlette.staticfiles import StaticFiles

from app.resources import STATIC, TEMPLATES
from app.web.outgoing.style_sheets import is_joined, joined_sheets

# Windows takes these types from its registry, which is often wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")

_FILES = StaticFiles(directory=STATIC)

router = APIRouter()


def static_text(path: str) -> str:
    return (STATIC / path).read_text("utf-8")


@cache
def current_version() -> str:
    """A hash of the static files and the templates. An open page reloads when it changes."""
    files = sorted([*STATIC.rglob("*"), *TEMPLATES.rglob("*.html")])
    digest = sha256()
    for file in files:
        if file.is_file():
            digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


@router.get("/static/{version}/{path:path}")
async def static(request: Request, version: str, path: str) -> Response:
    if is_joined(path):
        response = joined_sheets(path)
    else:
        response = await _FILES.get_response(path, request.scope)
    # A page left open across an upgrade still gets its pictures, but must not cache them.
    if version == current_version():
        response.headers["cache-control"] = "max-age=31536000, immutable"
    return response
