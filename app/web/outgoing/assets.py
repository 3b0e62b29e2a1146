"""Static files, served under a path that changes when any of them does.

A browser can then cache them for ever, and never mixes one version's scripts with another's pages.
"""

import mimetypes
from functools import cache
from hashlib import sha256

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles

from app.resources import STATIC, TEMPLATES

# Windows takes these types from its registry, which is often wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")

_FILES = StaticFiles(directory=STATIC)

router = APIRouter()


def _joined_sheets(path: str) -> Response:
    """Several style sheets as one file, `css/board+units.css`, which compresses far better."""
    names = path.removeprefix("css/").removesuffix(".css").split("+")
    sheets = _sheets()
    # Each counts once, so that a short address cannot ask for a huge answer.
    wanted = dict.fromkeys(names)
    if not wanted.keys() <= sheets.keys():
        raise HTTPException(404)
    return Response(b"".join(sheets[name] for name in wanted), media_type="text/css")


@cache
def _sheets() -> dict[str, bytes]:
    folder = STATIC / "css"
    return {
        file.relative_to(folder).with_suffix("").as_posix(): file.read_bytes()
        for file in folder.rglob("*.css")
    }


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
    if path.startswith("css/") and path.endswith(".css") and "+" in path:
        response = _joined_sheets(path)
    else:
        response = await _FILES.get_response(path, request.scope)
    # A page left open across an upgrade still gets its pictures, but must not cache them.
    if version == current_version():
        response.headers["cache-control"] = "max-age=31536000, immutable"
    return response
