"""The cookies that hold a browser's seats, and why a token no longer opens its seat."""

import re
from collections.abc import Iterable

from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.websockets import WebSocket

from app.live.subscribers import CloseCode
from app.locales.language import Message
from app.store import claims, members
from app.store.codes import ID_PATTERN, SECRET_PATTERN
from app.web.incoming.cookies import expire, seat_cookie, seat_cookies
from app.web.outgoing.errors import Denied, error_response
from app.web.outgoing.sockets import close_socket
from app.web.site import Site

_CUT_SHORT = Message("This link does not work. It may have been cut short: ask for it again.")


def seat_token(site: Site, connection: HTTPConnection, campaign: str) -> str:
    own = site.cookies.get(connection, seat_cookie(campaign))
    return own or _token_from_older_cookie(
        site, campaign, seat_cookies(connection).get(campaign, ())
    )


def seat_tokens(site: Site, connection: HTTPConnection) -> list[str]:
    """The `seat_token` of every campaign that the browser has a cookie for."""
    return [
        site.cookies.get(connection, seat_cookie(campaign))
        or _token_from_older_cookie(site, campaign, values)
        for campaign, values in seat_cookies(connection).items()
    ]


def set_seat_token(
    site: Site, connection: HTTPConnection, response: Response, campaign: str, token: str
) -> Response:
    name = seat_cookie(campaign)
    # The first release's cookie has no server id in its name. This one takes its place.
    if name in connection.cookies and _was_issued_here(site, campaign, connection.cookies[name]):
        expire(connection, response, name)
    return site.cookies.set(connection, response, name, token)


def _token_from_older_cookie(site: Site, campaign: str, tokens: Iterable[str]) -> str:
    """A cookie set before the server was upgraded or moved has another name, but a known token."""
    return next((token for token in tokens if _was_issued_here(site, campaign, token)), "")


def _was_issued_here(site: Site, campaign: str, token: str) -> bool:
    if site.database.rows(members.ever_issued(token)):
        return True
    return site.database.read(claims.by_secret, campaign, token) is not None


class SeatLost(Denied):
    def __init__(self, message: Message) -> None:
        super().__init__(404, "dead_link", message)


async def answer_lost_seat(connection: HTTPConnection, error: Exception) -> Response | None:
    """A page cannot read why its socket was refused, so the socket is accepted and then closed."""
    if not isinstance(connection, WebSocket):
        return await error_response(connection, error)
    await connection.accept()
    await close_socket(connection, CloseCode.SEAT_LOST)
    return None


def lost_seat_error(site: Site, token: str) -> SeatLost | None:
    """Why a token no longer opens its seat. None if it still does, or never did."""
    history = site.database.read(members.token_history, token) if token else None
    if history is None:
        return None
    stored, member, campaign = history
    if campaign.deleted_at:
        return SeatLost(Message("This campaign has been deleted."))
    if member.removed_at:
        return SeatLost(Message("You have been removed from this campaign."))
    if stored.revoked:
        return SeatLost(
            Message("This seat has a new personal link. Ask your GM or the host for it.")
        )
    if stored.suspended:
        return SeatLost(
            Message(
                "The server was restored from a backup. "
                "Ask your GM or the host to confirm your seat."
            )
        )
    return None


def dead_invite(invite: str) -> Denied:
    whole = Message("This invite has been replaced, or its campaign is gone. Ask for a new one.")
    return Denied(404, "dead_link", whole if re.fullmatch(ID_PATTERN, invite) else _CUT_SHORT)


def dead_link(token: str) -> Denied:
    whole = Message(
        "This link opens no seat on this server. Ask whoever invited you for a new one."
    )
    return Denied(404, "dead_link", whole if re.fullmatch(SECRET_PATTERN, token) else _CUT_SHORT)
