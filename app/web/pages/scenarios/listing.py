"""The Battles page: what has been fought, and for the GM what can be."""

from fastapi import APIRouter, Request, Response

from app.campaign.scenarios.draft import draft_of
from app.content.scenarios import shipped_scenarios
from app.store.forces import forces_of
from app.store.shelves import SCENARIOS
from app.table.viewer import Viewer
from app.views.names import battle_title
from app.web.identity import PageMember
from app.web.pages.battle_cards import battle_cards
from app.web.pages.frame import campaign_page
from app.web.pages.scenarios.drafts import view_of
from app.web.site import Site, TheSite

router = APIRouter(prefix="/c/{campaign_id}/battles")


@router.get("")
def battles(site: TheSite, request: Request, viewer: PageMember, deleted: str = "") -> Response:
    context: dict[str, object] = {"fought": battle_cards(site, viewer), "just_deleted": deleted}
    if viewer.is_gm:
        context |= _scenarios(site, viewer)
    return campaign_page(site, request, viewer, "scenarios/battles.html", context)


def _scenarios(site: Site, gm: Viewer) -> dict[str, object]:
    forces = site.database.read(forces_of, gm.campaign)
    own = reversed(site.database.read(SCENARIOS.all, gm.campaign))
    deleted = reversed(site.database.read(SCENARIOS.all, gm.campaign, deleted=True))
    return {
        "own": [view_of(site, gm, kept.id, kept.value.draft, forces) for kept in own],
        "shipped": [
            view_of(site, gm, each.key, draft_of(each.scenario), forces)
            for each in shipped_scenarios()
        ],
        "chances": {each.key: each.chance for each in shipped_scenarios()},
        "deleted": {
            kept.id: battle_title(kept.value.draft.title, kept.value.draft.labels, gm.language)
            for kept in deleted
        },
    }
