"""OneBot 11's reverse WebSocket: the bot program connects here, with a token of its own."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from fastapi import APIRouter, WebSocket
from sqlalchemy.exc import DatabaseError

from app.formats.groups.commands import read_group_command
from app.formats.groups.onebot import ActionResult, GroupMessage, read_frame
from app.live.rate_limits import Rate, RateLimited
from app.live.subscribers import CloseCode
from app.locales.language import Message
from app.store import groups
from app.store.snapshots import Unreadable
from app.web.access.identity import bearer
from app.web.access.rechecks import recheck_with
from app.web.groups.announcer import TheAnnouncer
from app.web.groups.bots import Bot
from app.web.groups.commands import GroupCommands
from app.web.outgoing.errors import Denied, no_token
from app.web.outgoing.sockets import close_socket
from app.web.site import TheSite

# The reader sleeps this long for each, so that a flood queues up in the bot and cannot slow play.
_SECONDS_A_FRAME = 0.0002
_SECONDS_A_BYTE = 1 / (4 * 2**20)
_SECONDS_A_COMMAND = 0.02
_SHORTEST_REST = 0.01

router = APIRouter()
_log = logging.getLogger(__name__)


@router.websocket("/api/onebot")
async def onebot_socket(site: TheSite, announcer: TheAnnouncer, socket: WebSocket) -> None:
    token = bearer(socket)
    holder = groups.token_holder(token)

    def require_token() -> None:
        if not site.database.rows(holder):
            raise no_token()

    campaigns = site.database.rows(holder)
    if not campaigns:
        site.guesses.wrong(socket, token)
        raise no_token()
    bot = Bot(campaigns[0][0], socket)
    if socket.headers.get("x-client-role", "universal").lower() != "universal":
        message = Message("Connect as a Universal client, with events and actions on one socket.")
        raise Denied(400, "not_universal", message)
    site.rate_limiter.spend(Rate.JOINS, f"bot {bot.campaign}")
    recheck_with(socket, require_token)
    await socket.accept()
    with announcer.bots.connected(bot):
        announcer.catch_up(bot.campaign)
        async with asyncio.TaskGroup() as tasks:
            reader = tasks.create_task(_read(GroupCommands(site, announcer, bot), require_token))
            await bot.dismissed.wait()
            reader.cancel()
    await close_socket(socket, CloseCode.SEAT_LOST)


async def _read(commands: GroupCommands, require_token: Callable[[], None]) -> None:
    bot, rest = commands.bot, 0.0
    with suppress(Denied):
        while (event := await bot.socket.receive())["type"] != "websocket.disconnect":
            data = event.get("text") or event.get("bytes") or ""
            try:
                require_token()  # Its campaign may have been deleted.
                obeyed = await _take(commands, data)
            except (DatabaseError, Unreadable) as error:
                _log.error("A group's command failed: %s", getattr(error, "orig", error))
                obeyed = True
            rest += _SECONDS_A_FRAME + len(data) * _SECONDS_A_BYTE + obeyed * _SECONDS_A_COMMAND
            if rest >= _SHORTEST_REST:
                await asyncio.sleep(rest)
                rest = 0
    bot.dismissed.set()


async def _take(commands: GroupCommands, data: str | bytes) -> bool:
    """Handles a frame, and returns whether that took any work. Other chat is dropped."""
    site, bot = commands.site, commands.bot
    match read_frame(data):
        case ActionResult(failed) if failed != bot.refusing:
            bot.refusing = failed
            site.subscribers.wake(bot.campaign)
            return True
        case GroupMessage() as message if command := read_group_command(message.text):
            try:
                site.rate_limiter.spend(Rate.MESSAGES, f"qq {bot.campaign} {message.sender}")
            except RateLimited:
                return False
            with suppress(RateLimited):
                await commands.obey(command, message)
            return True
    return False
