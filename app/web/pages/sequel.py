"""Telling those who linger at a finished battle that the next one has begun."""

from app.web.identity import Place
from app.web.pages.battle_cards import battle_underway
from app.web.site import Site


class Sequel:
    def __init__(self, site: Site, place: Place) -> None:
        self._site = site
        self._place = place
        # Its own battle is never offered, so the first news is always sent.
        self._offered: str | None = place.live.id

    def news(self) -> str:
        """Its region of the page, if that has changed."""
        viewer, live = self._place.viewer, self._place.live
        newest = battle_underway(self._site, viewer) if live.moment.battle.winner else None
        offered = newest.id if newest else None
        if offered == self._offered:
            return ""
        self._offered = offered
        return self._site.renderer.render("campaign/sequel.html", viewer.language, {"next": newest})
