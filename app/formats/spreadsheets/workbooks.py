"""XLSX files."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from io import BytesIO
from typing import IO, Any
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.cell import coordinate_to_tuple

from app.formats.problems import Problem, quoted
from app.formats.spreadsheets.cells import (
    EMPTY,
    MADE_A_DATE,
    MOST_COLUMNS,
    MOST_ROWS,
    TOO_LARGE,
    Row,
    SheetCell,
    cell_of,
)
from app.locales.language import Message

LARGEST_UNPACKED_MB = 20
MOST_SHEETS = 50
_NO_RESULT = SheetCell(
    "=", Message("this formula has no stored result; open the file in Excel and save it again")
)

# It warns of each feature that it would lose on saving, and nothing is saved here.
warnings.filterwarnings("ignore", module="openpyxl")


@dataclass(slots=True)
class _Survey:
    """What openpyxl does not tell of a sheet when it streams it."""

    rows: int = 0
    columns: int = 0
    merged: list[Any] = field(default_factory=list)
    without_result: list[tuple[int, int]] = field(default_factory=list)


def workbook_sheets(data: bytes) -> list[list[Row]]:
    """The sheets that are not hidden."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > LARGEST_UNPACKED_MB * 1024 * 1024:
            cause = Message("this unpacks to more than %(size)s MB", size=LARGEST_UNPACKED_MB)
            raise Problem(cause)
        # Streamed, or one merged range could make it build a billion cells.
        book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if len(sheets) > MOST_SHEETS:
            raise Problem(Message("this has more than %(most)s sheets", most=MOST_SHEETS))
        return [_rows(sheet, quoted(sheet.title) if sheets[1:] else None) for sheet in sheets]
    except Problem:
        raise
    except Exception:  # A damaged file fails in openpyxl with any exception at all.
        raise Problem(Message("this is damaged, or is no XLSX; save it as XLSX or CSV")) from None


def workbook_bytes(title: str, rows: Iterable[Sequence[str | int]]) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "B2"
    for row in rows:
        sheet.append([_storable(value) for value in row])
    for number, column in enumerate(sheet.columns, 1):
        column[0].font = Font(bold=True)
        widest = max(len(str(cell.value or "").encode("gb18030")) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(widest + 3, 40)
        for cell in column:
            if isinstance(cell.value, str):
                # Never a formula, and still text when somebody types `2-4` over it.
                cell.data_type, cell.number_format = "s", "@"
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def _storable(value: str | int) -> str | int | None:
    """XML cannot hold the two last characters of Unicode's first plane."""
    if isinstance(value, int):
        return value
    return value.translate({0xFFFE: None, 0xFFFF: None}) or None


def _rows(sheet: Any, title: str | None) -> list[Row]:  # noqa: ANN401
    with sheet._get_source() as source:
        survey = _survey(source)
    if survey.rows > MOST_ROWS or survey.columns > MOST_COLUMNS:
        raise Problem(TOO_LARGE)
    if not survey.rows:
        return []
    values = sheet.iter_rows(max_row=survey.rows, max_col=survey.columns)
    grid = [[_cell(each.value, each.data_type) for each in row] for row in values]
    for row, column in survey.without_result:
        grid[row - 1][column - 1] = _NO_RESULT
    # Only downwards: a cell merged across is a title. Ranges never overlap in a sound file.
    budget = survey.rows * survey.columns
    for left, top, _, bottom in survey.merged:
        for row in range(top, min(bottom, len(grid))) if left <= survey.columns else ():
            grid[row][left - 1] = grid[top - 1][left - 1]
            if (budget := budget - 1) < 0:
                raise ValueError("overlapping merged cells")
    return [Row(number, tuple(cells), title) for number, cells in enumerate(grid, 1)]


def _survey(source: IO[bytes]) -> _Survey:
    survey, row = _Survey(), 0
    for _, element in iterparse(source):
        tag = element.tag.rpartition("}")[2]
        if tag == "mergeCell":
            survey.merged.append(range_boundaries(element.get("ref")))
        elif tag == "row":
            row, column = int(element.get("r", row + 1)), 0
            for cell in element.iterfind("{*}c"):
                column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
                if len(cell):
                    survey.rows, survey.columns = max(survey.rows, row), max(survey.columns, column)
                has_result = cell.findtext("{*}v") or cell.get("t") == "str"
                if cell.find("{*}f") is not None and not has_result:
                    survey.without_result.append((row, column))
            element.clear()
    return survey


def _cell(value: object, kind: str) -> SheetCell:
    if value is None:
        return EMPTY
    if isinstance(value, date | time | timedelta):
        return SheetCell(str(value), MADE_A_DATE)
    if kind == "e":
        return SheetCell(str(value), Message("this cell holds the error %(found)s", found=value))
    # As Excel shows it: 863.9999999999999 from a formula is 864.
    return cell_of(f"{value:.15g}" if isinstance(value, float) else str(value))
