"""The chat panel: its routes, and the lines that are pushed to it."""

from contextlib import suppress
from dataclasses import replace

from fastapi import APIRouter, Request, Response
from starlette.requests import HTTPConnection

from app.campaign.chat.messages import ChatMessage, was_sent_to
from app.live.subscribers import Subscriber
from app.store import chat
from app.table.viewer import Viewer
from app.views.chat import ChatPage, line_of
from app.web.access.identity import SeatHolder, seen_as
from app.web.incoming.bodies import parse_body, read_draft
from app.web.outgoing.responses import page
from app.web.outgoing.sockets import Feed, Frame
from app.web.site import Site, TheSite

PAGE = 50  # messages

router = APIRouter(prefix="/c/{campaign_id}/chat")


def chat_viewer(connection: HTTPConnection, viewer: Viewer) -> Viewer:
    """The viewer to read chat as. A GM who previews a player's page gets only public messages."""
    return replace(viewer, member="") if "as" in connection.query_params else viewer


def chat_page(site: Site, viewer: Viewer, before: str | None = None) -> ChatPage:
    messages = site.database.read(chat.before, viewer, before, PAGE + 1)
    return _page_of(site, viewer, messages[-PAGE:], has_earlier=len(messages) > PAGE)


def chat_feed(
    site: Site, viewer: Viewer, subscriber: Subscriber, cursor: str | None
) -> Feed | None:
    """Pushes `chat` in the first frame, and then whenever there is news for this viewer.

    `cursor` is `OLDEST.NEWEST`, the ids of the first and the last message on the page. A page with
    no chat panel sends none.
    """
    if cursor is None:
        return None
    oldest, _, newest = cursor.rpartition(".")
    first = True

    async def next_frame() -> Frame | None:
        nonlocal newest, first
        if not subscriber.chat_news:
            return None
        subscriber.chat_news = False
        page, whole = _since(site, viewer, newest or None)
        removed = [
            each.id for each in subscriber.removed_messages.values() if was_sent_to(viewer, each)
        ]
        subscriber.removed_messages.clear()
        if first and oldest and not whole:
            removed += _removed_while_away(site, viewer, oldest)
        if not (page.lines or removed or first):
            return None
        newest, first = page.lines[-1].id if page.lines else newest, False
        context = {"viewer": viewer, "chat": page}
        lines = site.renderer.render("chat/lines.html", viewer.language, context)
        return {"chat": {"lines": lines, "whole": whole, "removed": removed}}

    return next_frame


def _since(site: Site, viewer: Viewer, cursor: str | None) -> tuple[ChatPage, bool]:
    """The messages after the cursor, and whether they replace those on the page.

    They do if the cursor is unknown or far behind, and are then the newest.
    """
    with suppress(chat.NoSuchMessage):
        messages = site.database.read(chat.after, viewer, cursor, PAGE + 1)
        if len(messages) <= PAGE:
            return _page_of(site, viewer, messages, has_earlier=False), False
    return chat_page(site, viewer), True


def _removed_while_away(site: Site, viewer: Viewer, oldest: str) -> list[str]:
    with suppress(chat.NoSuchMessage):
        return [each.id for each in site.database.read(chat.removed_since, viewer, oldest)]
    return []


def _page_of(
    site: Site, viewer: Viewer, messages: list[ChatMessage], *, has_earlier: bool
) -> ChatPage:
    people = site.people(viewer.campaign)
    return ChatPage([line_of(message, viewer, people) for message in messages], has_earlier)


@router.post("")
async def say(site: TheSite, request: Request, viewer: SeatHolder) -> Response:
    draft = read_draft(parse_body(await request.body()))
    _, new = await site.chat.say(seen_as(site, request, viewer), draft)
    return Response(status_code=201 if new else 200)


@router.post("/{message_id}/removal", status_code=204)
async def remove_message(
    site: TheSite, request: Request, viewer: SeatHolder, message_id: str
) -> None:
    await site.chat.remove(seen_as(site, request, viewer), message_id)


@router.get("/earlier")
def earlier_chat(site: TheSite, request: Request, viewer: SeatHolder, before: str) -> Response:
    viewer = chat_viewer(request, seen_as(site, request, viewer))
    context = {"viewer": viewer, "chat": chat_page(site, viewer, before)}
    return page(request, "chat/lines.html", context)


@router.get("/choices")
async def chat_choices(
    site: TheSite, request: Request, viewer: SeatHolder, battle: str | None = None
) -> Response:
    context = {
        "viewer": viewer,
        "people": site.people(viewer.campaign),
        "pilots": await site.chat.pilots(viewer, battle),
    }
    return page(request, "chat/choices.html", context)
