"""The page that shows a report, and its download in each format."""

import re
from base64 import b64encode
from dataclasses import dataclass, replace
from datetime import timedelta, timezone
from enum import StrEnum
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool

from app.formats.pictures import MEDIA_TYPE
from app.formats.reports.bbcode import write_bbcode
from app.formats.reports.markdown import write_markdown
from app.formats.reports.qq import write_qq_log
from app.formats.reports.story import Story
from app.live.rate_limits import Rate
from app.locales.language import Language
from app.store import pictures
from app.table.viewer import anonymous_spectator
from app.table.visibility.state import visible
from app.views.names import battle_title
from app.views.scene import scene_of
from app.web.access.identity import BattleAccess, PageBattle, require_gm
from app.web.outgoing.assets import static_text
from app.web.outgoing.responses import download_headers
from app.web.reports.builder import Reporter
from app.web.shared.layout import campaign_page
from app.web.shared.pictures import with_pictures_at
from app.web.site import Site, TheSite

_STYLE_SHEETS = ("palette", "base", "machine-art", "units", "terrain", "story")
_SYMBOL = re.compile(r'<symbol id="([^"]+)".*?</symbol>', re.DOTALL)


def standalone_page(reporter: Reporter, story: Story) -> str:
    site = reporter.site

    def embedded(picture: str) -> str:
        row = site.database.read(pictures.of_campaign, reporter.reader.campaign, picture)
        data = row.data if row else b""
        return f"data:{MEDIA_TYPE};base64,{b64encode(data).decode()}"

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
    """Their ids get a prefix, so that they cannot clash with the board's."""
    return "".join(
        symbol[0].replace('id="', 'id="symbol-', 1)
        for symbol in _SYMBOL.finditer(static_text("symbols.svg"))
        if f'href="#symbol-{symbol[1]}"' in body
    )


class ReportFormat(StrEnum):
    BBCODE = "bbcode"
    QQ = "qq"
    MARKDOWN = "markdown"
    HTML = "html"


_FILES = {
    ReportFormat.BBCODE: ("bbcode.txt", "text/plain"),
    ReportFormat.QQ: ("qq.txt", "text/plain"),
    ReportFormat.MARKDOWN: ("md", "text/markdown"),
    ReportFormat.HTML: ("html", "text/html"),
}


@dataclass(frozen=True, slots=True)
class ReportOptions:
    format: ReportFormat = ReportFormat.BBCODE
    language: Language | None = None  # `None` is the viewer's own
    asides: bool = False
    arithmetic: bool = False
    secrets: bool = False
    zone: Annotated[int | None, Query(gt=-24 * 60, lt=24 * 60)] = None  # minutes east of UTC


OptionsQuery = Annotated[ReportOptions, Depends()]

router = APIRouter(prefix="/b/{battle_id}/report")


@router.get("")
async def battle_report(
    site: TheSite, request: Request, place: PageBattle, options: OptionsQuery
) -> Response:
    reporter = _reporter(site, place, options)
    story, text = await run_in_threadpool(_write_report, reporter, options)
    context = {
        "battle_id": place.live.id,
        "options": replace(options, language=reporter.reader.language),
        "query": request.url.query,
        "text": text,
        "preview": await run_in_threadpool(reporter.render, "reports/story.html", {"story": story}),
    }
    return campaign_page(site, request, place.viewer, "reports/page.html", context)


@router.get("/download")
async def download_report(site: TheSite, place: PageBattle, options: OptionsQuery) -> Response:
    story, text = await run_in_threadpool(_write_report, _reporter(site, place, options), options)
    ending, media_type = _FILES[options.format]
    headers = download_headers(f"report.{ending}", f"{story.opening.heading}.{ending}")
    return Response(text, media_type=media_type, headers=headers)


def _reporter(site: Site, place: BattleAccess, options: ReportOptions) -> Reporter:
    """A report gets posted, so it shows what a spectator sees unless a GM asks for secrets."""
    site.rate_limiter.spend(Rate.COSTLY, place.viewer.member)
    live, language = place.live, options.language or place.viewer.language
    reader = anonymous_spectator(live.campaign, language)
    if options.secrets:
        require_gm(place.viewer)
        reader = replace(place.viewer, language=language)
    scene = scene_of(visible(live.state, reader), site.people(live.campaign))
    title = battle_title(live.title, live.labels, language)
    return Reporter(site, live.id, title, live.state, reader, scene)


def _write_report(reporter: Reporter, options: ReportOptions) -> tuple[Story, str]:
    story = reporter.story(asides=options.asides, arithmetic=options.arithmetic)
    match options.format:
        case ReportFormat.BBCODE:
            return story, write_bbcode(story)
        case ReportFormat.QQ:
            zone = None if options.zone is None else timezone(timedelta(minutes=options.zone))
            return story, write_qq_log(story, zone)
        case ReportFormat.MARKDOWN:
            return story, write_markdown(story)
        case ReportFormat.HTML:
            return story, standalone_page(reporter, story)
