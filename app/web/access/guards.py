"""The middleware around every route: cross-site checks, limits on the body, and headers."""

import asyncio
from urllib.parse import unquote

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from app.locales.language import Message
from app.settings import Settings
from app.web.access.rechecks import rechecking_body, rechecking_frames
from app.web.incoming.cookies import HOST_COOKIE, expire
from app.web.outgoing.errors import Denied, error_response

LARGEST_BODY_MB = 2
# Longer than a proxy keeps an idle connection (Caddy: 120). The proxy must be the one to close it,
# or a POST that it sends just as we close is lost.
SILENT_SECONDS = 150

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {"x-content-type-options": "nosniff", "content-security-policy": _POLICY}
# The side views' joints are style attributes, to which Firefox applies the file's own policy.
_SIDE_VIEWS_POLICY = f"{_POLICY}; style-src 'unsafe-inline'"
_PATHS_WITH_A_SECRET = ("/j/", "/seat/", "/host/", "/watch/")


class Guards:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        _apply_prefix(scope, self._settings.path_prefix)
        connection = HTTPConnection(scope)
        send = _with_headers(scope, send)
        if HOST_COOKIE in connection.cookies:
            send = _expiring_host_key(connection, send)
        if _is_cross_site(connection, self._settings.public_origin):
            refusal = Denied(403, "cross_site", Message("Another site cannot act for you here."))
            await (await error_response(connection, refusal))(scope, receive, send)
            return
        state = scope.setdefault("state", {})
        if scope["type"] == "websocket":
            await self._app(scope, receive, rechecking_frames(scope, send))
        else:
            await self._app(scope, rechecking_body(scope, _limit_body(receive, state)), send)


async def answer_unexpected_error(connection: HTTPConnection, error: Exception) -> Response:
    """Starlette sends this from outside every middleware, so it adds the headers itself."""
    response = await error_response(connection, error)
    _add_security_headers(connection.scope, response.headers)
    return response


def _apply_prefix(scope: Scope, prefix: str) -> None:
    """Serve under the public address's sub-path, whether or not the proxy strips it.

    A trailing slash is dropped too, since a pasted link often gains one. An escaped one is kept.
    """
    path = scope["raw_path"].decode("latin-1").rstrip("/")
    if f"{path}/".startswith(f"{prefix}/"):
        path = path.removeprefix(prefix)
    scope["root_path"], scope["path"] = prefix, prefix + (unquote(path) or "/")


def _is_cross_site(connection: HTTPConnection, public_origin: str | None) -> bool:
    if connection.scope.get("method") in ("GET", "HEAD", "OPTIONS"):
        return False
    headers = connection.headers
    # Browsers send this only over HTTPS or to localhost. Elsewhere Origin has to do.
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] not in ("same-origin", "none")
    if "origin" not in headers or headers["origin"] == public_origin:
        return False
    _, _, origin_host = headers["origin"].partition("://")
    return origin_host not in (headers.get("host"), headers.get("x-forwarded-host"))


def _limit_body(receive: Receive, state: dict[str, int]) -> Receive:
    """Refuses a body that is too large, or that stops arriving.

    A route may raise `state.largest_body_mb` once it knows who is asking. Starlette's own limit
    would replace the answer with plain English text, where ours has a code and is translated.
    """
    received, more_body = 0, True

    async def receive_within_limits() -> Event:
        nonlocal received, more_body
        try:
            # After the body, a download waits here for a disconnect for as long as it lasts.
            async with asyncio.timeout(SILENT_SECONDS if more_body else None):
                event = await receive()
        except TimeoutError:
            raise HTTPException(408, headers={"Connection": "close"}) from None
        received += len(event.get("body", b""))
        more_body = event.get("more_body", False)
        largest = state.get("largest_body_mb", LARGEST_BODY_MB)
        if received > largest * 1024 * 1024:
            message = Message("That is larger than %(size)s MB.", size=largest)
            raise Denied(413, "too_large", message)
        return event

    return receive_within_limits


def _with_headers(scope: Scope, send: Send) -> Send:
    async def send_with_headers(event: Event) -> None:
        if event["type"] in ("http.response.start", "websocket.http.response.start"):
            _add_security_headers(scope, MutableHeaders(scope=event))
        await send(event)

    return send_with_headers


def _expiring_host_key(connection: HTTPConnection, send: Send) -> Send:
    """Deletes the first release's host cookie, which held the key itself and had no server id."""
    expiry = Response()
    expire(connection, expiry, HOST_COOKIE)

    async def send_with_expiry(event: Event) -> None:
        if event["type"] == "http.response.start":
            MutableHeaders(scope=event).append("set-cookie", expiry.headers["set-cookie"])
        await send(event)

    return send_with_expiry


def _add_security_headers(scope: Scope, headers: MutableHeaders) -> None:
    headers.update(_HEADERS)
    if scope["path"].endswith("/art/machines.svg") and "svg" in headers.get("content-type", ""):
        headers["content-security-policy"] = _SIDE_VIEWS_POLICY
    headers.setdefault("cache-control", "no-store")
    # "no-referrer" would blank the Origin of our own forms.
    secret = scope["path"].removeprefix(scope["root_path"]).startswith(_PATHS_WITH_A_SECRET)
    headers["referrer-policy"] = "strict-origin" if secret else "same-origin"
