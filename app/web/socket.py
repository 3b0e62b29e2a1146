"""The socket of every page. Its frames carry the parts of the page that have changed."""

from enum import StrEnum
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket

from app.live.subscribers import Subscriber
from app.web.access.identity import BattleAccess, PageMember, battle_access, seen_as
from app.web.battle.feed import BattleFeed
from app.web.chat import chat_feed, chat_viewer
from app.web.home import HomeFeed
from app.web.members.approvals import claims_feed
from app.web.members.routes import members_feed
from app.web.outgoing.errors import not_found
from app.web.outgoing.sockets import Feed, Frame, merged, push
from app.web.pilots.routes import pilots_feed
from app.web.shared.layout import underway_feed
from app.web.shared.paging import PageNumber
from app.web.site import Site, TheSite

router = APIRouter(prefix="/c/{campaign_id}")


class Page(StrEnum):
    HOME = "home"
    MEMBERS = "members"
    PILOTS = "pilots"
    OTHER = "underway"  # any page with no feed of its own


# Keep these paths: a page left open across an upgrade reconnects to one, and is told to reload.
@router.websocket("/socket")
@router.websocket("/{page}/socket", name="section_socket")
async def page_socket(
    site: TheSite,
    socket: WebSocket,
    viewer: PageMember,
    page: Page = Page.HOME,
    battle: str | None = None,
    after: Annotated[int, Query(ge=0)] = 0,
    chat: str | None = None,
    known: str | None = None,
    news: bool = False,
    number: PageNumber = 1,
    checks_page: PageNumber = 1,
) -> None:
    """The query says what the page already has.

    `after` is its last step, `chat` its messages, and `known` the battle that it knows to be under
    way. With `news`, a page with no feed is told when to fetch itself again. `number`
    and `checks_page` are the pages of its lists that it shows.
    """
    if battle is None:
        with site.subscribers.listening(viewer, None) as subscriber:
            feed = merged(
                _page_feed(site, subscriber, page, news, number, checks_page),
                chat_feed(site, viewer, subscriber, chat),
                underway_feed(site, viewer, known),
                claims_feed(site, socket, viewer),
            )
            await push(socket, subscriber, feed)
    elif site.registry.campaign_of(battle) == viewer.campaign:
        own = battle_access(site, socket, viewer, battle)
        access = BattleAccess(seen_as(site, socket, own.viewer), own.live)
        site.preloader.start(viewer.language)
        with access.live.listening(viewer) as subscriber:
            feed = merged(
                BattleFeed(site, access, subscriber, after, known).next_frame,
                chat_feed(site, chat_viewer(socket, access.viewer), subscriber, chat),
                claims_feed(site, socket, viewer),
            )
            await push(socket, subscriber, feed)
    else:
        raise not_found()


def _page_feed(
    site: Site, subscriber: Subscriber, page: Page, news: bool, number: int, checks_page: int
) -> Feed | None:
    match page:
        case Page.HOME:
            return HomeFeed(site, subscriber).next_frame
        case Page.MEMBERS:
            return members_feed(site, subscriber.viewer, number)
        case Page.PILOTS:
            return pilots_feed(site, subscriber, number, checks_page)
        case Page.OTHER:
            return _news_feed(subscriber) if news else None


def _news_feed(subscriber: Subscriber) -> Feed:
    async def next_frame() -> Frame | None:
        return {"html": "", "news": True} if subscriber.take_campaign_news() else None

    return next_frame
