"""The regions of a campaign's home that are pushed when they change."""

from app.campaign.hangar import Standing
from app.store.snapshots import Unreadable
from app.table.viewer import Viewer
from app.views.home import Battles, current_among
from app.views.scene import scene_of
from app.web.pages.hangar.stock import machines_for
from app.web.pages.history import battle_cards
from app.web.pages.journal import notes_for
from app.web.pages.pilots.roster import calls_for, cards_for
from app.web.site import Site

HOME_REGIONS = ("calls", "current", "pilots", "hangar", "history", "members", "notes")


def live_parts(site: Site, viewer: Viewer) -> dict[str, object]:
    """What those regions are drawn from."""
    people, cards = site.people(viewer.campaign), battle_cards(site, viewer)
    current = current_among(cards)
    try:
        scene = scene_of(site.hall.open(current.id).moment, viewer, people) if current else None
    except Unreadable:  # Its own page says so. The home must open, or no other could be started.
        current = scene = None
    return {
        "viewer": viewer,
        "people": people,
        "battles": Battles(current, scene, [card for card in cards if card is not current]),
        "pilots": [pilot for pilot in cards_for(site, viewer) if pilot.played],
        "machines": [each for each in machines_for(site, viewer) if each.standing is Standing.OURS],
        "calls": calls_for(site, viewer),
        "notes": notes_for(site, viewer),
    }


class HomeFeed:
    def __init__(self, site: Site, viewer: Viewer) -> None:
        self._site = site
        self._viewer = viewer
        self._sent: list[str] = []

    async def next_frame(self) -> dict[str, object] | None:
        context, render = live_parts(self._site, self._viewer), self._site.renderer.render
        language = self._viewer.language
        regions = [render(f"campaign/{name}.html", language, context) for name in HOME_REGIONS]
        html = "".join(region for region in regions if region not in self._sent)
        self._sent = regions
        return {"html": html} if html else None
