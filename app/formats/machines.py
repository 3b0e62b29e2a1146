"""Reads machines from stat blocks, CSV, XLSX or JSON, detecting the format from the content."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress

from app.formats.documents import parse_any, validate
from app.formats.notation.drafts import MACHINE, Reading
from app.formats.notation.locations import Location, PassedOver
from app.formats.problems import Place, Problem, problems_within, quoted
from app.formats.spreadsheets.delimited import csv_rows, delimiter_of
from app.formats.spreadsheets.reader import read_sheets
from app.formats.spreadsheets.writer import write_csv
from app.formats.stat_blocks.reader import read_stat_blocks
from app.formats.stat_blocks.writer import write_stat_blocks
from app.formats.text import decode, visible
from app.formats.writing import machine_document
from app.locales.language import Language, Message
from app.rules.machines import Machine

LARGEST_TEXT_MB = 1

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# A post may start with `[b]` or `[新月]`.
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+(?:["}]|$)|\s*+\{\s*+\w+"?:|\s*+\[\s*+(?:\]\s*+)?$')
_JSON_KEY = re.compile(r'"weapons"\s*+:\s*+\[')
_CODE_FENCE = re.compile("^```[a-z]*+", re.MULTILINE)


def reading_of(data: bytes) -> Reading:
    """Returns at least one machine, and the text that was passed over."""
    text = _text_of(data)
    reading = _read_workbook(data) if text is None else _read_text(text)
    if not reading.machines:
        raise Problem(
            Message(
                "no machine was found. A stat block is a name, then lines such as “HP: 864”;"
                " a spreadsheet has a row of headers such as Machine, HP, EN"
            )
        )
    return reading


def editable_text(data: bytes, language: Language) -> tuple[str, list[PassedOver]]:
    """Returns a file as text, and what that omits. A workbook becomes stat blocks, or else CSV."""
    if (text := _text_of(data)) is not None:
        return text, []
    reading = reading_of(data)
    blocks = write_stat_blocks(reading.machines, language)
    with suppress(Problem):
        if read_stat_blocks(blocks).machines == reading.machines:
            return blocks, reading.passed_over
    return write_csv(reading.machines, language), reading.passed_over


def _text_of(data: bytes) -> str | None:
    """None for a workbook."""
    if data.startswith(_OLD_OFFICE):
        raise Problem(
            Message("this is an old .xls file, or has a password; save it as XLSX or CSV")
        )
    if data.startswith(_ZIP):
        return None
    text = decode(data)
    if len(text.encode()) > LARGEST_TEXT_MB * 1_000_000:
        raise Problem(Message("this is more than %(size)s MB of text", size=LARGEST_TEXT_MB))
    return text


def write_json(machines: Iterable[Machine]) -> str:
    documents = [machine_document(machine) for machine in machines]
    return json.dumps(documents, ensure_ascii=False, indent=2)


def _read_workbook(data: bytes) -> Reading:
    # Imported here, so that nothing else waits for openpyxl.
    from app.formats.spreadsheets.workbooks import read_workbook

    contents = read_workbook(data)
    reading = read_sheets(contents.sheets)
    if not reading.machines and any(row.hidden for rows in contents.sheets for row in rows):
        raise Problem(Message("no machine was found, and hidden rows and sheets are not read"))
    return Reading(reading.machines, reading.passed_over + contents.notes)


def _read_text(text: str) -> Reading:
    if not text.strip():
        raise Problem(Message("this is empty"))
    if _JSON.match(text) or _JSON_KEY.search(text):
        document = parse_any(_CODE_FENCE.sub("", text))
        machines = [_machine(*entry) for entry in _entries(document)]
        return Reading(machines, _other_keys(document))
    if delimiter := delimiter_of(text):
        return read_sheets([csv_rows(text, delimiter)])
    reading = read_stat_blocks(text)
    if not reading.machines and (delimiter := delimiter_of(text, loosely=True)):
        return read_sheets([csv_rows(text, delimiter)])
    return reading


def _entries(document: object, place: Place = ()) -> list[tuple[Place, object]]:
    match document:
        case {"machines": dict() as machines}:
            return [(("machines", key), entry) for key, entry in machines.items()]
        case {"machines": list() as machines}:
            return _entries(machines, ("machines",))
        case list():
            return [((*place, index), entry) for index, entry in enumerate(document)]
        case _:
            return [((), document)]


def _other_keys(document: object) -> list[PassedOver]:
    """What a battle file holds besides its machines."""
    if not isinstance(document, dict) or "machines" not in document:
        return []
    return [
        PassedOver(
            Location(Message("key %(key)s", key=quoted(key))),
            visible(json.dumps(value, ensure_ascii=False)),
            is_prose=True,
        )
        for key, value in document.items()
        if key != "machines"
    ]


def _machine(place: Place, entry: object) -> Machine:
    with problems_within(*place):
        return validate(MACHINE, entry).machine()
