"""What a worker process does to write a report in each format."""

import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta, timezone
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from fastapi import Query
from markupsafe import Markup

from app.formats.pictures import MEDIA_TYPE
from app.formats.reports.bbcode import write_bbcode
from app.formats.reports.markdown import write_markdown
from app.formats.reports.qq import write_qq_log
from app.formats.reports.story import Story
from app.locales.language import Language
from app.store import battles, members, pictures
from app.store.database import Database
from app.table.viewer import Viewer
from app.table.visibility.state import visible
from app.views.people import people_from
from app.views.scene import scene_of
from app.web.outgoing.assets import static_text
from app.web.reports.builder import Reporter
from app.web.shared.pictures import with_pictures_at
from app.web.shared.worker_rendering import Addresses, renderer_for

LONGEST_TEXT_SHOWN = 500_000  # characters; a longer report can only be downloaded
MOST_BLOCKS_SHOWN = 1500

_STYLE_SHEETS = ("palette", "base", "machine-art", "units", "terrain", "story")
_SYMBOL = re.compile(r'<symbol id="([^"]+)".*?</symbol>', re.DOTALL)


class ReportFormat(StrEnum):
    BBCODE = "bbcode"
    QQ = "qq"
    MARKDOWN = "markdown"
    HTML = "html"


@dataclass(frozen=True, slots=True)
class ReportOptions:
    format: ReportFormat = ReportFormat.BBCODE
    language: Language | None = None  # `None` is the viewer's own
    asides: bool = False
    arithmetic: bool = False
    secrets: bool = False
    zone: Annotated[int | None, Query(gt=-24 * 60, lt=24 * 60)] = None  # minutes east of UTC


@dataclass(frozen=True, slots=True)
class ReportRequest:
    """Identifies a report's job. It has no step number, so new steps do not start a new job."""

    database_file: Path
    addresses: Addresses
    battle: str
    title: str
    reader: Viewer
    options: ReportOptions


@dataclass(frozen=True, slots=True)
class ShownReport:
    text: str | None  # None if it is too long
    preview: str
    cut_short: bool  # the preview


def report_file(asked: ReportRequest) -> bytes:
    with _reporter(asked) as reporter:
        return _write_report(reporter, asked.options)[1].encode()


def shown_report(asked: ReportRequest) -> ShownReport:
    with _reporter(asked) as reporter:
        story, text = _write_report(reporter, asked.options)
        start = _start_of(story)
        preview = reporter.render("reports/story.html", {"story": start})
    return ShownReport(text if len(text) <= LONGEST_TEXT_SHOWN else None, preview, start != story)


def _start_of(story: Story) -> Story:
    """As many of the first blocks as a page may hold, and the result."""
    room, chapters = MOST_BLOCKS_SHOWN, []
    for chapter in (story.opening, *story.chapters[:-1]):
        if room > 0:
            chapters.append(replace(chapter, blocks=chapter.blocks[:room]))
            room -= len(chapter.blocks) or 1
    result = replace(story.chapters[-1], blocks=story.chapters[-1].blocks[-MOST_BLOCKS_SHOWN:])
    return replace(story, opening=chapters[0], chapters=(*chapters[1:], result))


@contextmanager
def _reporter(asked: ReportRequest) -> Iterator[Reporter]:
    with closing(Database(asked.database_file)) as database:
        now = database.read(battles.newest_state, asked.battle)
        roll = tuple(database.rows(members.member_list(asked.reader.campaign)))
        scene = scene_of(visible(now, asked.reader), people_from(roll, frozenset()))
        renderer = renderer_for(asked.addresses)
        yield Reporter(database, renderer, asked.battle, asked.title, now, asked.reader, scene)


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


def standalone_page(reporter: Reporter, story: Story) -> str:
    def embedded(picture: str) -> str:
        row = reporter.database.read(pictures.of_campaign, reporter.reader.campaign, picture)
        data = row.data if row else b""
        return f"data:{MEDIA_TYPE};base64,{b64encode(data).decode()}"

    symbols = reporter.renderer.url_for("static", path="symbols.svg")
    body = reporter.render("reports/story.html", {"story": story})
    body = body.replace(f'href="{symbols}#', 'href="#symbol-')
    return reporter.render(
        "reports/standalone.html",
        {
            "title": story.opening.heading,
            "style": Markup("".join(static_text(f"css/{name}.css") for name in _STYLE_SHEETS)),
            "symbols": Markup(_symbols_used_in(body)),
            "body": Markup(with_pictures_at(reporter.renderer, body, embedded)),
        },
    )


def _symbols_used_in(body: str) -> str:
    """Their ids get a prefix, so that they cannot clash with the board's."""
    return "".join(
        symbol[0].replace('id="', 'id="symbol-', 1)
        for symbol in _SYMBOL.finditer(static_text("symbols.svg"))
        if f'href="#symbol-{symbol[1]}"' in body
    )
