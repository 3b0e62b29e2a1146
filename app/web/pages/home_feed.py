"""The regions of a campaign's home that are pushed when they change."""

from app.table.viewer import Viewer
from app.web.pages.campaign import live_parts
from app.web.site import Site

HOME_REGIONS = ("campaign/current.html", "campaign/members.html", "campaign/history.html")


class HomeFeed:
    def __init__(self, site: Site, viewer: Viewer) -> None:
        self._site = site
        self._viewer = viewer
        self._sent: list[str] = []

    async def next_frame(self) -> dict[str, object] | None:
        context, render = live_parts(self._site, self._viewer), self._site.renderer.render
        regions = [render(region, self._viewer.language, context) for region in HOME_REGIONS]
        html = "".join(region for region in regions if region not in self._sent)
        self._sent = regions
        return {"html": html} if html else None
