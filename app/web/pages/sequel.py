"""Telling those who linger at a finished battle that the next one has begun."""

from app.web.identity import Place
from app.web.pages.history import battle_cards
from app.web.site import Site


class Sequel:
    def __init__(self, site: Site, place: Place) -> None:
        self._site = site
        self._place = place
        self._sent: str | None = None

    def news(self) -> str:
        """Its region of the page, if that has changed."""
        viewer, live = self._place.viewer, self._place.live
        cards = battle_cards(self._site, viewer) if live.moment.battle.winner else []
        newest = cards[0] if cards and cards[0].winner is None else None
        html = self._site.renderer.render("campaign/sequel.html", viewer.language, {"next": newest})
        changed, self._sent = html != self._sent, html
        return html if changed else ""
