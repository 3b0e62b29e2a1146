"""The page that shows a report, and its download in each format."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.formats.reports.story import one_line
from app.live.jobs import Call
from app.locales.language import Message
from app.store.story.progress import story_of
from app.table.viewer import anonymous_spectator
from app.views.names import battle_title
from app.web.access.identity import BattleAccess, PageBattle, require_gm
from app.web.outgoing.responses import download_headers
from app.web.reports.tasks import (
    ReportFormat,
    ReportOptions,
    ReportRequest,
    report_file,
    shown_report,
)
from app.web.shared.jobs import ProgressPage, members_result
from app.web.shared.layout import campaign_page
from app.web.shared.worker_rendering import addresses_of
from app.web.site import Site, TheSite

_FILES = {
    ReportFormat.BBCODE: ("bbcode.txt", "text/plain"),
    ReportFormat.QQ: ("qq.txt", "text/plain"),
    ReportFormat.MARKDOWN: ("md", "text/markdown"),
    ReportFormat.HTML: ("html", "text/html"),
}


OptionsQuery = Annotated[ReportOptions, Depends()]

router = APIRouter(prefix="/b/{battle_id}/report")


@router.get("")
async def battle_report(
    site: TheSite, request: Request, place: PageBattle, options: OptionsQuery
) -> Response:
    asked = _report_request(site, request, place, options)
    back = site.renderer.url_for("battle", battle_id=place.live.id)
    shown = ProgressPage(Message("Writing the report"), back)
    report = await members_result(site, request, place.viewer, Call(shown_report, (asked,)), shown)
    story = site.database.read(story_of, place.live.campaign)
    context = {
        "battle_id": place.live.id,
        "options": asked.options,
        "query": request.url.query,
        "report": report,
        "host_shares": story.without_gm and not place.live.state.table.solo_member,
    }
    drawn = site, request, place.viewer, "reports/page.html", context
    return await site.jobs.in_thread(place.viewer.campaign, campaign_page, *drawn)


@router.get("/download")
async def download_report(
    site: TheSite, request: Request, place: PageBattle, options: OptionsQuery
) -> Response:
    asked = _report_request(site, request, place, options)
    data = await members_result(site, request, place.viewer, Call(report_file, (asked,)), None)
    ending, media_type = _FILES[options.format]
    headers = download_headers(f"report.{ending}", f"{one_line(asked.title)}.{ending}")
    return Response(data, media_type=media_type, headers=headers)


def _report_request(
    site: Site, request: Request, place: BattleAccess, options: ReportOptions
) -> ReportRequest:
    """A report gets posted, so it shows what a spectator sees unless a GM asks for secrets."""
    live, language = place.live, options.language or place.viewer.language
    reader = anonymous_spectator(live.campaign, language)
    if options.secrets:
        require_gm(place.viewer)
        reader = replace(place.viewer, language=language)
    return ReportRequest(
        site.database.file,
        addresses_of(request.app),
        live.id,
        battle_title(live.title, live.labels, language),
        reader,
        replace(options, language=language),
    )
