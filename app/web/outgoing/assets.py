"""Static files, held in memory under a path that changes when any of them does.

So a browser keeps them for good, and still never mixes one version's scripts with another's pages.
"""

import gzip
from dataclasses import dataclass
from functools import cache
from hashlib import sha256

from fastapi import APIRouter, Request, Response

from app.resources import STATIC, TEMPLATES
from app.web.outgoing.errors import not_found

# Not from `mimetypes`: Windows takes those from its registry, which is often wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

router = APIRouter()


@dataclass(frozen=True, slots=True)
class Asset:
    type: str
    plain: bytes
    zipped: bytes


@cache
def _assets() -> dict[str, Asset]:
    files = {file: file.read_bytes() for file in sorted(STATIC.rglob("*")) if file.is_file()}
    return {
        file.relative_to(STATIC).as_posix(): Asset(
            _TYPES.get(file.suffix, "text/plain"), content, gzip.compress(content)
        )
        for file, content in files.items()
    }


def static_text(path: str) -> str:
    return _assets()[path].plain.decode()


@cache
def current_version() -> str:
    """The templates count too, since an open page reloads itself when this changes."""
    contents = [asset.plain for asset in _assets().values()]
    contents += [file.read_bytes() for file in sorted(TEMPLATES.rglob("*.html"))]
    return sha256(b"".join(contents)).hexdigest()[:10]


@router.get("/static/{version}/{path:path}")
async def static(request: Request, version: str, path: str) -> Response:
    asset = _assets().get(path)
    if asset is None:
        raise not_found()
    # A page left open across an upgrade still gets its pictures, but must not keep them.
    keep = "max-age=31536000, immutable" if version == current_version() else "no-store"
    headers = {"cache-control": keep, "vary": "accept-encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(asset.plain, media_type=asset.type, headers=headers)
    return Response(
        asset.zipped, media_type=asset.type, headers=headers | {"content-encoding": "gzip"}
    )
