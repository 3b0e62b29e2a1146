"""A page's one socket. Its frames carry the regions of the page that have changed."""

from typing import Annotated

from fastapi import APIRouter, Query, WebSocket

from app.live.audience import Listener
from app.table.viewer import Viewer
from app.views.effects import effects_of
from app.web.errors import not_found
from app.web.identity import PageMember, Place
from app.web.pages import battle as battle_page
from app.web.pages import campaign as campaign_page
from app.web.site import Site, TheSite
from app.web.sockets import push

HOME_REGIONS = ("campaign/current.html", "campaign/members.html", "campaign/history.html")
BATTLE_REGIONS = ("battle/board/tokens.html", "battle/order.html", "battle/people.html")
MOST_STEPS_TO_ANIMATE = 12

Frame = dict[str, object]

router = APIRouter()


class Regions:
    """Remembers what a page was last sent."""

    def __init__(self, site: Site, viewer: Viewer, templates: tuple[str, ...]) -> None:
        self._site = site
        self._language = viewer.language
        self._sent = dict.fromkeys(templates, "")

    def render(self, template: str, context: dict[str, object]) -> str:
        return self._site.renderer.render(template, self._language, context)

    def changed(self, context: dict[str, object]) -> str:
        now = {template: self.render(template, context) for template in self._sent}
        changed = [html for template, html in now.items() if html != self._sent[template]]
        self._sent = now
        return "".join(changed)


class BattleFeed:
    def __init__(self, site: Site, place: Place, listener: Listener, after: int) -> None:
        self._site = site
        self._place = place
        self._listener = listener
        self._cursor = min(after, place.live.moment.step)
        self._regions = Regions(site, place.viewer, BATTLE_REGIONS)

    def next_frame(self) -> Frame | None:
        step = self._place.live.moment.step
        context = battle_page.live_parts(self._site, self._place)
        html, pings = self._regions.changed(context), self._take_pings()
        steps = battle_page.logged(self._site, self._place, self._cursor, step)
        if not (html or steps or pings):
            return None
        self._cursor = step
        recent = steps if len(steps) <= MOST_STEPS_TO_ANIMATE else []
        return {
            "step": step,
            "html": html
            + self._regions.render("battle/log/news.html", {**context, "steps": steps}),
            "changed": bool(html or steps),
            "effects": effects_of(recent, self._place.viewer.language),
            "pings": pings,
        }

    def _take_pings(self) -> list[Frame]:
        pings = list(self._listener.pings)
        self._listener.pings.clear()
        people = self._site.people(self._place.viewer.campaign) if pings else {}
        return [{"at": ping.at, "name": people[ping.member].name} for ping in pings]


@router.websocket("/c/{campaign_id}/socket")
async def page_socket(
    site: TheSite,
    socket: WebSocket,
    viewer: PageMember,
    battle: str | None = None,
    after: Annotated[int, Query(ge=0)] = 0,
) -> None:
    if battle is None:
        await _follow_home(site, socket, viewer)
        return
    if site.hall.campaign_of(battle) != viewer.campaign:
        raise not_found()
    place = Place(viewer, site.hall.open(battle))
    with place.live.listening(viewer) as listener:
        await push(socket, listener, BattleFeed(site, place, listener, after).next_frame)


async def _follow_home(site: Site, socket: WebSocket, viewer: Viewer) -> None:
    regions = Regions(site, viewer, HOME_REGIONS)

    def next_frame() -> Frame | None:
        html = regions.changed(campaign_page.live_parts(site, viewer))
        return {"html": html} if html else None

    with site.audience.listening(viewer, None) as listener:
        await push(socket, listener, next_frame)
