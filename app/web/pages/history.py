"""Every battle that a campaign has fought."""

from fastapi import APIRouter, Response

from app.store import battles
from app.store.shelves import RESULTS
from app.table.viewer import Viewer
from app.views.home import BattleCard, summary_of
from app.views.names import battle_title
from app.web.identity import PagePlace
from app.web.site import Site, TheSite

router = APIRouter()


@router.get("/b/{battle_id}/thumbnail")
async def battle_thumbnail(site: TheSite, place: PagePlace) -> Response:
    """A picture of its own, so that listing battles opens none of them."""
    viewer = place.viewer
    scene = site.scene(place.live, viewer)
    drawing = site.renderer.render("campaign/thumbnail.html", viewer.language, {"scene": scene})
    return Response(drawing, media_type="image/svg+xml")


def battle_cards(site: Site, viewer: Viewer) -> list[BattleCard]:
    """Newest first."""
    results = site.database.read(RESULTS.all, viewer.campaign)
    summaries = {kept.id: summary_of(kept.value) for kept in results}
    return [
        BattleCard(
            id=row.id,
            title=battle_title(row.title, tuple(row.labels.items()), viewer.language),
            round=row.round,
            winner=row.winner,
            started=row.created_at,
            summary=summaries.get(row.id),
        )
        for row in site.database.read(battles.of_campaign, viewer.campaign)
    ]
