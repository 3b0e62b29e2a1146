"""Telling those who linger at one battle that the next has begun."""

from app.store import battles
from app.web.access.identity import Place
from app.web.pages.parts.battle_cards import battle_underway
from app.web.pages.parts.regions import Regions
from app.web.site import Site


class Sequel:
    def __init__(self, site: Site, place: Place, known: str | None = None) -> None:
        """Whoever opens an unfinished battle while `known` is under way means to be there."""
        self._site = site
        self._place = place
        self._known = known
        self._regions = Regions(site.renderer, place.viewer)

    def news(self) -> str:
        """Its region of the page, if that has changed."""
        viewer, live = self._place.viewer, self._place.live
        no_news = live.id, None if live.moment.battle.winner else self._known
        rows = self._site.database.rows(battles.underway_in(viewer.campaign))
        offered = any(battle not in no_news for (battle,) in rows)
        newest = battle_underway(self._site, viewer) if offered else None
        return self._regions.changed(["campaign/sequel.html"], {"next": newest})
