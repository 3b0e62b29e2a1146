"""The terrains that the GM can paint on a map, in the scenario editor or in a battle."""

from collections.abc import Iterable

from fastapi import APIRouter, Request, Response

from app.campaign.records import Record
from app.campaign.terrains import campaign_terrains
from app.content.terrains import shipped_terrains
from app.formats.writing import terrain_document
from app.rules.board import Board, CustomTerrain
from app.store.repositories import TERRAINS
from app.web.access.identity import GmBattle
from app.web.outgoing.responses import page
from app.web.shared.page_threads import in_page_thread
from app.web.site import TheSite

router = APIRouter(prefix="/b/{battle_id}")


def palette(board: Board, records: Iterable[Record[CustomTerrain]]) -> dict[str, CustomTerrain]:
    """By name. A map's own terrain takes the place of the campaign's, so it has only one Forest."""
    kept = (record for record in records if not record.deleted)
    offered = (each.terrain for each in campaign_terrains(kept, shipped_terrains()).values())
    return {terrain.name: terrain for terrain in (*offered, *board.terrains.values())}


@router.get("/terrains")
@in_page_thread
def battle_palette(site: TheSite, request: Request, place: GmBattle) -> Response:
    """Fetched when the paint tool is opened, so it has a terrain that was defined a moment ago."""
    records = site.database.read(TERRAINS.all, place.viewer.campaign)
    offered = palette(place.live.state.battle.board, records).values()
    context = {"choices": [(terrain, terrain_document(terrain)) for terrain in offered]}
    return page(request, "battle/gm/palette.html", context)
