"""The Battles page: what has been fought, and for the GM what can be."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from fastapi import APIRouter, Request, Response

from app.campaign.scenarios.draft import draft_of
from app.content.scenarios import shipped_scenarios
from app.store.battles import scenario_of
from app.store.database import Database
from app.store.forces import forces_of
from app.store.shelves import SCENARIOS
from app.store.snapshots import Unreadable
from app.table.viewer import Viewer
from app.views.campaign.home import BattleCard
from app.views.names import battle_title
from app.web.access.identity import PageMember
from app.web.pages.parts.battle_cards import battle_cards
from app.web.pages.parts.layout import campaign_page
from app.web.pages.scenarios.drafts import view_of
from app.web.site import Site, TheSite

router = APIRouter(prefix="/c/{campaign_id}/battles")


@router.get("")
def battles(site: TheSite, request: Request, viewer: PageMember, deleted: str = "") -> Response:
    fought = battle_cards(site, viewer)
    context: dict[str, object] = {"fought": fought, "just_deleted": deleted}
    if viewer.is_gm:
        context |= _scenarios(site, viewer) | {"played": _played(site, fought)}
    return campaign_page(site, request, viewer, "scenarios/battles.html", context)


def _played(site: Site, fought: Iterable[BattleCard]) -> dict[str, set[str]]:
    """A battle that does not say which scenario it came from can only go by its title."""
    sources = [(_source_of(site.database, card.id), card.title) for card in fought]
    return {
        "ids": {source for source, _ in sources if source},
        "titles": {title for source, title in sources if not source},
    }


@lru_cache(maxsize=8192)
def _source_of(database: Database, battle: str) -> str | None:
    with suppress(Unreadable):  # Its own page says so.
        return database.read(scenario_of, battle)
    return None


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
