"""Turns each exception into a status, a code and a sentence in the user's language."""

import logging

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError, WebSocketRequestValidationError
from sqlalchemy.exc import DatabaseError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from app.formats.problems import Problem
from app.live.rate_limits import Rate, RateLimited
from app.locales.language import Message
from app.rules.refusals import Refusal
from app.store.chat import NoSuchMessage
from app.store.claims import ClaimsGmSeat, TooManyClaims
from app.store.database import is_disk_failure
from app.store.limits import LimitReached
from app.store.members import LastGm, NoSuchMember
from app.store.repository import EditConflict, NoSuchRecord, UnreadableRecord
from app.store.snapshots import Unreadable
from app.table.submissions import NotYours, StalePrompt
from app.views.refusals import refusal_message
from app.web.outgoing.responses import language_of, page

_log = logging.getLogger(__name__)


class Denied(HTTPException):
    def __init__(self, status: int, code: str, message: Message) -> None:
        super().__init__(status)
        self.code = code
        self.message = message


def no_token() -> Denied:
    return Denied(401, "no_token", Message("This needs a valid token."))


def not_yours() -> Denied:
    return Denied(403, "not_yours", Message("That is not yours to do."))


def not_found() -> Denied:
    """Used both for what does not exist and for what the user may not see."""
    return Denied(404, "not_found", Message("There is nothing here, or you have no seat at it."))


def too_many_requests(seconds: int, code: str, message: Message) -> Denied:
    denied = Denied(429, code, message.fill(seconds=seconds))
    denied.headers = {"Retry-After": str(seconds)}
    return denied


def add_error_handlers(app: FastAPI) -> None:
    refused = (HTTPException, Refusal, Problem, NotYours, StalePrompt, NoSuchRecord, EditConflict)
    seating = (NoSuchMember, LastGm, TooManyClaims, ClaimsGmSeat)
    malformed = (RequestValidationError, WebSocketRequestValidationError, ClientDisconnect)
    limits = (RateLimited, LimitReached)
    storage = (DatabaseError, OSError, Unreadable)
    for kind in (*refused, *seating, NoSuchMessage, *malformed, *limits, *storage):
        app.add_exception_handler(kind, error_response)
    app.router.default = _no_route


async def _no_route(_scope: Scope, _receive: Receive, _send: Send) -> None:
    """Starlette's default would refuse a socket without the JSON body that says why."""
    raise not_found()


async def error_response(connection: HTTPConnection, error: Exception) -> Response:
    denied = _as_denied(error)
    status, message = denied.status_code, denied.message.say(language_of(connection))
    path = connection.scope["path"].removeprefix(connection.scope["root_path"])
    if f"{path}/".startswith(("/api/", "/healthz/")) or connection.scope["type"] == "websocket":
        headers = {"WWW-Authenticate": "Bearer"} if status == 401 else denied.headers
        return JSONResponse({"code": denied.code, "message": message}, status, headers)
    if "hx-request" in connection.headers:
        return PlainTextResponse(message, status, denied.headers)
    context: dict[str, object] = {"message": message, "code": denied.code, "status": status}
    # If the error is temporary, the page offers to send the form again.
    temporary = status in (429, 500, 503) and denied.code != "unreadable"
    context["retry"] = getattr(connection.state, "typed_form", None) if temporary else None
    response = page(connection, "error.html", context, status)
    response.headers.update(denied.headers or {})
    return response


def _as_denied(error: Exception) -> Denied:
    match error:
        case Denied():
            return error
        case Refusal():
            return Denied(409, error.reason, refusal_message(error))
        case StalePrompt():
            return Denied(409, "stale_prompt", Message("That decision has already been made."))
        case EditConflict():
            message = Message("Somebody else has just changed this. Reload the page and try again.")
            return Denied(409, "changed_meanwhile", message)
        case NoSuchRecord() | NoSuchMember() | NoSuchMessage():
            return not_found()
        case LastGm():
            return Denied(409, "last_gm", Message("A campaign needs a GM. Name another one first."))
        case TooManyClaims():
            message = Message(
                "Too many requests are waiting. Ask your GM or the host to answer them first."
            )
            return too_many_requests(60, "too_many_claims", message)
        case RateLimited(rate=Rate.GUESSES):
            message = Message("Too many wrong links or keys. Try again in %(seconds)s s.")
            return too_many_requests(error.seconds, "too_many_guesses", message)
        case RateLimited(rate=Rate.MESSAGES):
            message = Message("Too many messages. Wait %(seconds)s s, then send it again.")
            return too_many_requests(error.seconds, "too_fast", message)
        case RateLimited():
            message = Message("That is too much at once. Try again in %(seconds)s s.")
            return too_many_requests(error.seconds, "too_fast", message)
        case LimitReached():
            return Denied(409, "no_room", error.message)
        case ClaimsGmSeat():
            return Denied(409, "gm_seat", Message("That is a GM's seat. Read the warning first."))
        case NotYours():
            return not_yours()
        case Problem():
            return Denied(422, "invalid", error.message)
        case RequestValidationError() | WebSocketRequestValidationError():
            cause = Message("this is missing or cannot be read")
            return _as_denied(Problem(cause, error.errors()[0]["loc"][1:]))
        case HTTPException(__cause__=OSError() as cause):  # FastAPI could not store an upload.
            return _as_denied(cause)
        case HTTPException(status_code=404):
            return not_found()
        case HTTPException():
            denied = Denied(error.status_code, "bad_request", Message("That request is not valid."))
            denied.headers = error.headers
            return denied
        case ClientDisconnect():
            return _as_denied(HTTPException(400))
        case DatabaseError() | OSError() if is_disk_failure(error):
            _log.error("The disk cannot be written to: %s", getattr(error, "orig", error))
            message = Message(
                "The server's disk is full or read-only, so nothing was changed. Tell the host."
            )
            return Denied(503, "not_saved", message)
        case OSError():
            _log.error("A request failed.", exc_info=error)
            return _as_denied(Exception())
        case UnreadableRecord():
            message = Message("This is damaged, or was saved by a newer Sortie.")
            return Denied(503, "unreadable", message)
        case DatabaseError():
            _log.error("The database failed: %s", error.orig)
            return Denied(503, "not_saved", Message("The database failed, so nothing was changed."))
        case Unreadable():
            _log.error("A battle cannot be read: %s", error)
            message = Message("This battle is damaged, or was saved by a newer Sortie.")
            return Denied(503, "unreadable", message)
        case _:
            return Denied(500, "server_error", Message("Something went wrong on the server."))
