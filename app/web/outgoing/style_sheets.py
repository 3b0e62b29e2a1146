"""Several style sheets as one file, `css/board+units.css`, which compresses far better."""

from functools import cache

from starlette.exceptions import HTTPException
from starlette.responses import Response

from app.resources import STATIC


def is_joined(path: str) -> bool:
    return path.startswith("css/") and path.endswith(".css") and "+" in path


def joined_sheets(path: str) -> Response:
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
