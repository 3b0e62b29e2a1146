"""A report as one HTML file that asks nothing of any server."""

import re
from base64 import b64encode

from markupsafe import Markup

from app.formats.pictures import MEDIA_TYPE
from app.formats.reports.story import Story
from app.store import pictures
from app.web.outgoing.assets import static_text
from app.web.pages.parts.pictures import with_pictures_at
from app.web.pages.reports.composing import Reporter

_STYLE_SHEETS = ("palette", "base", "units", "terrain", "story")
_SYMBOL = re.compile(r'<symbol id="([^"]+)".*?</symbol>', re.DOTALL)


def standalone_page(reporter: Reporter, story: Story) -> str:
    site = reporter.site

    def embedded(picture: str) -> str:
        row = site.database.read(pictures.of_campaign, reporter.reader.campaign, picture)
        ours = row.data if row else b""
        return f"data:{MEDIA_TYPE};base64,{b64encode(ours).decode()}"

    symbols = site.renderer.url_for("static", path="symbols.svg")
    body = reporter.render("reports/story.html", {"story": story})
    body = body.replace(f'href="{symbols}#', 'href="#symbol-')
    return reporter.render(
        "reports/standalone.html",
        {
            "title": story.opening.heading,
            "style": Markup("".join(static_text(f"css/{name}.css") for name in _STYLE_SHEETS)),
            "symbols": Markup(_symbols_used_in(body)),
            "body": Markup(with_pictures_at(site, body, embedded)),
        },
    )


def _symbols_used_in(body: str) -> str:
    """Renamed, since the board has ids of its own."""
    return "".join(
        symbol[0].replace('id="', 'id="symbol-', 1)
        for symbol in _SYMBOL.finditer(static_text("symbols.svg"))
        if f'href="#symbol-{symbol[1]}"' in body
    )
