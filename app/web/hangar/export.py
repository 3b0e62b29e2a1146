"""Exports the hangar, as a file or as text to copy."""

from enum import StrEnum
from typing import Literal

from fastapi import APIRouter, Request, Response

from app.campaign.hangar import Standing
from app.formats.machines import write_json
from app.formats.spreadsheets.writer import write_csv, write_xlsx
from app.formats.stat_blocks.writer import write_stat_blocks
from app.live.rate_limits import Rate
from app.locales.language import Language
from app.rules.feats import Feat
from app.rules.machines import Machine
from app.table.viewer import Viewer
from app.web.access.identity import PageMember
from app.web.hangar.views import abilities_of, machines_for
from app.web.outgoing.responses import download_headers
from app.web.shared.layout import campaign_page
from app.web.shared.page_threads import in_page_thread
from app.web.site import Site, TheSite

Which = Literal["all", "known"]  # "known" leaves out the GM's secret machines


class HangarFormat(StrEnum):
    TXT = "txt"
    CSV = "csv"
    XLSX = "xlsx"
    JSON = "json"


_MEDIA_TYPES = {
    HangarFormat.TXT: "text/plain",
    HangarFormat.CSV: "text/csv",
    HangarFormat.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    HangarFormat.JSON: "application/json",
}

router = APIRouter(prefix="/c/{campaign_id}/hangar")


@router.get("/export")
@in_page_thread
def export_hangar(
    site: TheSite,
    request: Request,
    viewer: PageMember,
    format: HangarFormat = HangarFormat.TXT,
    which: Which = "all",
) -> Response:
    machines, feats = _machines_and_abilities(site, viewer, which)
    shown = format is not HangarFormat.XLSX
    context = {
        "format": format,
        "which": which,
        "count": len(machines),
        "secrets": sum(each.standing is Standing.SECRET for each in machines_for(site, viewer)),
        "text": _text(format, machines, viewer.language, feats) if shown else None,
    }
    return campaign_page(site, request, viewer, "hangar/export.html", context)


@router.get("/export.{format}")
async def download_hangar(
    site: TheSite, viewer: PageMember, format: HangarFormat, which: Which = "all"
) -> Response:
    site.rate_limiter.spend(Rate.COSTLY, viewer.member)
    data = await site.jobs.in_thread(viewer.campaign, _file, site, viewer, format, which)
    return Response(
        data, media_type=_MEDIA_TYPES[format], headers=download_headers(f"hangar.{format}")
    )


def _file(site: Site, viewer: Viewer, format: HangarFormat, which: Which) -> bytes:
    machines, feats = _machines_and_abilities(site, viewer, which)
    if format is HangarFormat.XLSX:
        return write_xlsx(machines, viewer.language, feats)
    # Without a byte order mark, Excel reads a CSV in the computer's own code page.
    encoding = "utf-8-sig" if format is HangarFormat.CSV else "utf-8"
    return _text(format, machines, viewer.language, feats).encode(encoding)


def _machines_and_abilities(
    site: Site, viewer: Viewer, which: Which
) -> tuple[list[Machine], list[Feat]]:
    machines = [
        machine.sheet
        for machine in machines_for(site, viewer)
        if which == "all" or machine.standing is not Standing.SECRET
    ]
    return machines, list(abilities_of(site, viewer.campaign).values())


def _text(
    format: HangarFormat, machines: list[Machine], language: Language, feats: list[Feat]
) -> str:
    if format is HangarFormat.JSON:
        return write_json(machines) + "\n"
    if format is HangarFormat.CSV:
        return write_csv(machines, language, feats)
    return write_stat_blocks(machines, language, feats)
