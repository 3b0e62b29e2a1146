"""What a browser keeps: a seat for each campaign, the host key, and a language."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

HOST_COOKIE = "sortie_host"
LANGUAGE_COOKIE = "sortie_language"
_SEAT_PREFIX = "sortie_seat_"
_LONGEST_THAT_BROWSERS_ALLOW = 400 * 24 * 3600


def seat_cookie(campaign: str) -> str:
    return _SEAT_PREFIX + campaign


def seat_tokens(connection: HTTPConnection) -> list[str]:
    return [token for name, token in connection.cookies.items() if name.startswith(_SEAT_PREFIX)]


def over_https(connection: HTTPConnection) -> bool:
    forwarded = connection.headers.get("x-forwarded-proto", "")
    origin = connection.headers.get("origin", "")
    return connection.url.is_secure or forwarded == "https" or origin.startswith("https:")


def remember(connection: HTTPConnection, response: Response, name: str, value: str) -> Response:
    response.set_cookie(
        name,
        value,
        max_age=_LONGEST_THAT_BROWSERS_ALLOW,
        path=connection.scope["root_path"] or "/",
        secure=over_https(connection),
        httponly=True,
        samesite="lax",  # Strict would drop the seat whenever a link is followed from a chat.
    )
    return response
