"""Every battle that a campaign has fought."""

from fastapi import APIRouter, Response

from app.store import battles
from app.store.rows import BattleRow
from app.store.shelves import RESULTS
from app.table.viewer import Viewer
from app.views.campaign.home import BattleCard, Summary, summary_of
from app.views.names import battle_title
from app.web.access.identity import PagePlace
from app.web.site import Site, TheSite

router = APIRouter()


@router.get("/b/{battle_id}/thumbnail")
async def battle_thumbnail(site: TheSite, place: PagePlace) -> Response:
    """A picture of its own, so that listing battles opens none of them."""
    viewer = place.viewer
    scene = site.scene(place.live, viewer)
    drawing = site.renderer.render("campaign/thumbnail.html", viewer.language, {"scene": scene})
    return Response(drawing, media_type="image/svg+xml")


def battle_underway(site: Site, viewer: Viewer) -> BattleCard | None:
    """The newest battle, unless it is over. One that was left for a newer calls nobody back."""
    rows = site.database.read(battles.of_campaign, viewer.campaign)
    return _card(rows[0], viewer, None) if rows and rows[0].winner is None else None


def battle_cards(site: Site, viewer: Viewer) -> list[BattleCard]:
    """Newest first."""
    results = site.database.read(RESULTS.all, viewer.campaign)
    summaries = {kept.id: summary_of(kept.value) for kept in results}
    rows = site.database.read(battles.of_campaign, viewer.campaign)
    return [_card(row, viewer, summaries.get(row.id)) for row in rows]


def _card(row: BattleRow, viewer: Viewer, summary: Summary | None) -> BattleCard:
    return BattleCard(
        id=row.id,
        title=battle_title(row.title, tuple(row.labels.items()), viewer.language),
        round=row.round,
        winner=row.winner,
        started=row.created_at,
        summary=summary,
    )
