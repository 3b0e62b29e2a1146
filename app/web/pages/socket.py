"""A page's one socket. Its frames carry the parts of the page that have changed."""

from typing import Annotated

from fastapi import APIRouter, Query, WebSocket

from app.live.audience import Listener
from app.views.changes import changes_since
from app.views.effects import effects_of
from app.views.log import repainted, rewrites_the_past
from app.views.scene import Scene
from app.web.errors import not_found
from app.web.identity import PageMember, Place, seen_as
from app.web.pages.battle import LOG_PAGE, log_page, logged
from app.web.pages.chat.feed import reader, with_chat
from app.web.pages.home_feed import HomeFeed
from app.web.pages.members.approvals import with_claims
from app.web.pages.sequel import Sequel
from app.web.pages.underway import with_underway
from app.web.site import Site, TheSite
from app.web.sockets import Frame, push

MOST_STEPS_TO_ANIMATE = 12

router = APIRouter()


class BattleFeed:
    def __init__(
        self, site: Site, place: Place, listener: Listener, after: int, known: str | None = None
    ) -> None:
        self._site = site
        self._place = place
        self._pings = listener.pings
        self._cursor = after
        self._sent: Scene | None = None
        self._sequel = Sequel(site, place, known)

    async def next_frame(self) -> Frame | None:
        viewer, live = self._place.viewer, self._place.live
        scene = self._site.scene(live, viewer)
        changes = changes_since(self._sent, scene)
        # After a long sleep, or a restored backup, the page's log is replaced and not added to.
        adrift = not 0 <= scene.step - self._cursor <= LOG_PAGE
        steps = [] if adrift else logged(self._site, self._place, self._cursor, scene.step)
        pings = [{"at": ping.at, "name": scene.people[ping.member].name} for ping in self._pings]
        sequel = self._sequel.news()
        if not (changes or steps or adrift or pings or sequel):
            return None
        self._sent, self._cursor = scene, scene.step
        self._pings.clear()
        context = {"viewer": viewer, "battle_id": live.id, "scene": scene}
        context |= {"changes": changes, "steps": steps, "repainted": adrift or repainted(steps)}
        context["whole_log"] = adrift or rewrites_the_past(steps, live.moment.table.masked)
        if context["whole_log"]:
            context |= log_page(self._site, self._place, scene.step)
        recent = steps if len(steps) <= MOST_STEPS_TO_ANIMATE else []
        return {
            "step": scene.step,
            "html": self._site.renderer.render("battle/news.html", viewer.language, context)
            + sequel,
            "changed": bool(changes or steps or adrift),
            "effects": effects_of(recent, viewer.language),
            "pings": pings,
        }


@router.websocket("/c/{campaign_id}/socket")
async def page_socket(
    site: TheSite,
    socket: WebSocket,
    viewer: PageMember,
    battle: str | None = None,
    after: Annotated[int, Query(ge=0)] = 0,
    chat: str | None = None,
) -> None:
    if battle is None:
        with site.audience.listening(viewer, None) as listener:
            feed = with_chat(site, viewer, listener, chat, HomeFeed(site, listener).next_frame)
            feed = with_underway(site, socket, viewer, feed)
            await push(socket, listener, with_claims(site, viewer, feed))
    elif site.hall.campaign_of(battle) == viewer.campaign:
        place = Place(seen_as(site, socket, viewer), site.hall.open(battle))
        with place.live.listening(viewer) as listener:
            news = BattleFeed(site, place, listener, after, socket.query_params.get("known"))
            feed = with_chat(site, reader(socket, place.viewer), listener, chat, news.next_frame)
            await push(socket, listener, with_claims(site, viewer, feed))
    else:
        raise not_found()
