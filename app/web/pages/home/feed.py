"""The regions of a campaign's home that are pushed when they change."""

from app.campaign.hangar.machine import Standing
from app.content.scenarios import FIRST_SORTIE
from app.live.audience import Listener
from app.store.snapshots import Unreadable
from app.table.viewer import Viewer
from app.views.campaign.home import BattleCard, Battles, current_among
from app.web.outgoing.sockets import Frame
from app.web.pages.hangar.stock import machines_for
from app.web.pages.journal import notes_for
from app.web.pages.parts.battle_cards import battle_cards
from app.web.pages.parts.regions import Regions
from app.web.pages.pilots.cards import calls_for, cards_for
from app.web.site import Site

HOME_REGIONS = ("calls", "current", "pilots", "hangar", "history", "members", "notes")


def home_parts(site: Site, viewer: Viewer) -> dict[str, object]:
    """What those regions are drawn from."""
    return _parts(site, viewer, battle_cards(site, viewer))


def _battles(site: Site, viewer: Viewer, cards: list[BattleCard]) -> Battles:
    current = current_among(cards)
    try:
        scene = site.scene(site.hall.open(current.id), viewer) if current else None
    except Unreadable:  # Its own page says so. The home must open, or no other could be started.
        current = scene = None
    return Battles(current, scene, [card for card in cards if card is not current])


def _parts(site: Site, viewer: Viewer, cards: list[BattleCard]) -> dict[str, object]:
    return {
        "viewer": viewer,
        "people": site.people(viewer.campaign),
        "battles": _battles(site, viewer, cards),
        "pilots": [pilot for pilot in cards_for(site, viewer) if pilot.played],
        "machines": [each for each in machines_for(site, viewer) if each.standing is Standing.OURS],
        "calls": calls_for(site, viewer),
        "first_scenario": FIRST_SORTIE.stem,
        "notes": notes_for(site, viewer),
    }


class HomeFeed:
    def __init__(self, site: Site, listener: Listener) -> None:
        self._site = site
        self._listener = listener
        self._cards: list[BattleCard] = []
        self._parts: dict[str, object] = {}
        self._regions = Regions(site.renderer, listener.viewer)

    async def next_frame(self) -> Frame | None:
        site, viewer = self._site, self._listener.viewer
        if campaign_news := self._listener.take_campaign_news():
            self._cards = battle_cards(site, viewer)
            self._parts = _parts(site, viewer, self._cards)
        else:  # A step within a round shows in one region, and needs no query.
            self._parts["battles"] = _battles(site, viewer, self._cards)
        names = HOME_REGIONS if campaign_news else ["current"]
        return self._regions.frame((f"campaign/{name}.html" for name in names), self._parts)
