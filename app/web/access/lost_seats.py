"""Why a token that once opened a seat no longer does."""

from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.websockets import WebSocket

from app.live.audience import Dismissal
from app.locales.language import Message
from app.store import members
from app.web.outgoing.errors import Denied, error_response
from app.web.outgoing.sockets import dismiss
from app.web.site import Site


class SeatLost(Denied):
    def __init__(self, message: Message) -> None:
        super().__init__(404, "dead_link", message)


async def answer_lost_seat(connection: HTTPConnection, error: Exception) -> Response | None:
    """A page cannot see why its socket is refused, so that one is let in and then dismissed."""
    if not isinstance(connection, WebSocket):
        return await error_response(connection, error)
    await connection.accept()
    await dismiss(connection, Dismissal.SEAT_LOST)
    return None


def why_lost(site: Site, token: str) -> SeatLost | None:
    """None for a token that never opened one, or still does."""
    history = site.database.read(members.history_of, token) if token else None
    if history is None:
        return None
    held, member, campaign = history
    if campaign.deleted_at:
        return SeatLost(Message("This campaign has been deleted."))
    if member.removed_at:
        return SeatLost(Message("You have been removed from this campaign."))
    if held.revoked:
        return SeatLost(Message("This seat has a new personal link. Ask your GM for it."))
    return None


def dead_link() -> Denied:
    message = Message("This link does not work. It may have been cut short: ask for it again.")
    return Denied(404, "dead_link", message)
