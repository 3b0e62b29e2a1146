"""Draws the board as a PNG, from the templates and style sheets of the battle's page."""

import asyncio
import logging
import subprocess
import sys
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

from app.formats import groups
from app.formats.pictures import MEDIA_TYPE
from app.store import pictures
from app.views.groups.board import PicturedBoard
from app.views.scene import Scene
from app.web.outgoing.assets import static_text
from app.web.shared.pictures import with_pictures_at
from app.web.site import Site

LONGEST_SIDE = 1600  # pixels

_MOST_SECONDS = 60
_STYLES = ("palette", "machine-art", "units", "terrain", "zones", "board-marks", "board-picture")
_PROGRAM = Path(groups.__file__).with_name("svg_to_png.py")
# One at a time, so that pictures never take more than one core from play.
_PAINTER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="board-pictures")

_log = logging.getLogger(__name__)


async def board_png(site: Site, scene: Scene, shown: PicturedBoard) -> bytes | None:
    """None if it cannot be drawn, since a post is still of use without it."""
    try:
        return await asyncio.wrap_future(_PAINTER.submit(lambda: _png(_svg(site, scene, shown))))
    except (OSError, subprocess.SubprocessError) as error:
        cause = getattr(error, "stderr", None) or b""
        _log.error("The board's picture was not drawn: %s %s", error, cause[-300:])
        return None


def _svg(site: Site, scene: Scene, shown: PicturedBoard) -> str:
    viewer = scene.state.viewer

    def embedded(picture: str) -> str:
        row = site.database.read(pictures.of_campaign, viewer.campaign, picture)
        return f"data:{MEDIA_TYPE};base64,{b64encode(row.data if row else b'').decode()}"

    context = {
        "scene": scene,
        "shown": shown,
        "longest_side": LONGEST_SIDE,
        "style": "".join(static_text(f"css/{name}.css") for name in _STYLES),
        "symbols": static_text("symbols.svg"),
    }
    svg = site.renderer.render("groups/board.html", viewer.language, context)
    return with_pictures_at(site, svg, embedded)


@lru_cache(maxsize=1)  # A group that asks again and again is sent the same picture.
def _png(svg: str) -> bytes:
    command = [sys.executable, "-P", str(_PROGRAM)]
    return subprocess.run(
        command, input=svg.encode(), capture_output=True, timeout=_MOST_SECONDS, check=True
    ).stdout
