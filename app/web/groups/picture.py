"""Draws the board as a PNG, from the templates and style sheets of the battle's page."""

import asyncio
import logging
from base64 import b64encode

from app.formats.pictures import MEDIA_TYPE
from app.live.jobs import Call
from app.store import pictures
from app.views.groups.board import PicturedBoard
from app.views.scene import Scene
from app.web.outgoing.assets import static_text
from app.web.shared.pictures import with_pictures_at
from app.web.site import Site
from app.workers import call_by_name

LONGEST_SIDE = 1600  # pixels

_MOST_SECONDS = 60
_STYLES = ("palette", "machine-art", "units", "terrain", "zones", "board-marks", "board-picture")
_PNG_OF = "app.formats.groups.svg_to_png:png_of"

_log = logging.getLogger(__name__)


async def board_png(site: Site, scene: Scene, shown: PicturedBoard) -> bytes | None:
    """None if it cannot be drawn, since a post is still of use without it."""
    svg = await asyncio.to_thread(_svg, site, scene, shown)
    work: Call[bytes] = Call(call_by_name, (_PNG_OF, svg))
    try:
        async with asyncio.timeout(_MOST_SECONDS):
            return await site.jobs.run(scene.state.viewer.campaign, work)
    except Exception as error:
        _log.error("The board's picture was not drawn: %r", error)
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
    return with_pictures_at(site.renderer, svg, embedded)
