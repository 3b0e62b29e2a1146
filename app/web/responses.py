"""Pages and redirects, in the reader's language."""

from collections.abc import Mapping

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse

from app.locales.language import Language, preferred
from app.web.cookies import LANGUAGE_COOKIE
from app.web.site import Site


def language_of(connection: HTTPConnection) -> Language:
    """The one chosen with the switch, or else the browser's."""
    chosen = connection.cookies.get(LANGUAGE_COOKIE)
    return preferred(chosen or connection.headers.get("accept-language", ""))


def page(
    connection: HTTPConnection, template: str, context: Mapping[str, object], status: int = 200
) -> HTMLResponse:
    site: Site = connection.app.state.site
    # `here` is where the language switch comes back to.
    context = {"here": connection.url.path, **context}
    return HTMLResponse(site.renderer.render(template, language_of(connection), context), status)


def go_to(site: Site, route: str, **parameters: str) -> RedirectResponse:
    return RedirectResponse(site.renderer.url_for(route, **parameters), status_code=303)
