"""A spreadsheet's cells, rows and row of headers, the same for CSV and XLSX."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from app.formats.columns import column_name
from app.formats.notation import words
from app.formats.notation.locations import Location, PassedOver
from app.formats.problems import quoted
from app.formats.text import composed, fold, lookup_key
from app.locales.language import Message

MOST_ROWS = 20_000
MOST_COLUMNS = 100

MADE_A_DATE = Message(
    "Excel has turned this into a date. Set the cell's format to text, and write a range as 2~4"
)
TOO_LARGE = Message(
    "a sheet may have at most %(rows)s rows and %(columns)s columns",
    rows=MOST_ROWS,
    columns=MOST_COLUMNS,
)

_COLUMNS = words.meanings(words.COLUMNS)
_FEWEST_HEADERS = 4
_NO_MISSPELLINGS = {"memo"}  # It is close to `ammo`.
_ASIDE = re.compile(r"\([^()]*+\)|[:*]")


@dataclass(frozen=True, slots=True)
class SheetCell:
    text: str
    error: Message | None = None  # refused only if its column is read
    listed: str = ""  # the text with its lines as the items of a list


EMPTY = SheetCell("")


def cell_of(value: str) -> SheetCell:
    lines = [line for line in map(composed, value.splitlines()) if line]
    return SheetCell(" ".join(lines), listed="; ".join(lines)) if lines else EMPTY


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: dict[int, SheetCell]  # the filled ones, by column from 0
    sheet: str | None = None  # if there are several
    line: int | None = None  # in a text
    width: int | None = None  # in a text, counting its empty cells
    hidden: bool = False

    @property
    def text(self) -> str:
        return ", ".join(self.cells[column].text for column in sorted(self.cells))

    def cell(self, column: int) -> SheetCell:
        return self.cells.get(column, EMPTY)

    def location(self, column: int) -> Location:
        cell = f"{column_name(column)}{self.number}"
        if self.sheet is not None:
            return Location(Message("sheet %(sheet)s, cell %(cell)s", sheet=self.sheet, cell=cell))
        if self.line is not None:
            name = Message("line %(line)s, cell %(cell)s", line=self.line, cell=cell)
            return Location(name, self.line)
        return Location(Message("cell %(cell)s", cell=cell))


@dataclass(frozen=True, slots=True)
class Header:
    row: Row
    columns: dict[str, int]

    def caption(self, key: str) -> str:
        return self.row.cell(self.columns[key]).text

    def remarks(self) -> Iterator[PassedOver]:
        """What a known header adds in brackets, such as the `(×10)` of `Damage (×10)`."""
        for key, index in self.columns.items():
            if (start := fold(self.caption(key)).find("(")) >= 0:
                yield PassedOver(self.row.location(index), self.caption(key)[start:])

    @property
    def others(self) -> list[int]:
        """The columns with unknown headers, such as notes."""
        known = self.columns.values()
        return [index for index in self.row.cells if index not in known]


def named_columns(texts: Iterable[str]) -> set[str]:
    """The keys of the known headers, or none if they are too few to be a row of headers."""
    keys = {key for text in texts if (key := _COLUMNS.get(_word(text)))}
    return keys if len(keys) >= _FEWEST_HEADERS else set()


def read_header(row: Row) -> Header:
    header = Header(row, {})
    for index, cell in sorted(row.cells.items()):
        key = _COLUMNS.get(_word(cell.text))
        if key in header.columns:
            first = row.location(header.columns[key]).name
            cause = Message("this is already given in %(place)s", place=first)
            raise row.location(index).refusal(cause, cell.text)
        if key:
            header.columns[key] = index
    _refuse_misspelling(header)
    for key in ("name", *words.FIGURES):
        if key not in header.columns:
            spellings = " / ".join(dict.fromkeys(words.COLUMNS[key][:2]))
            cause = Message("this row of headers has no column %(header)s", header=spellings)
            raise row.location(0).refusal(cause)
    return header


def _refuse_misspelling(header: Header) -> None:
    """Passing over a column headed `Shot` would silently make every burst a single shot."""
    absent = {
        lookup_key(word): word
        for key, spellings in words.COLUMNS.items()
        for word in spellings[:2]
        if key not in header.columns
    }
    for index in header.others:
        text = header.row.cell(index).text
        if _word(text) in _NO_MISSPELLINGS:
            continue
        for like in get_close_matches(_word(text), absent, n=1, cutoff=0.75):
            cause = Message("%(found)s is no known header; did you mean %(header)s?")
            raise header.row.location(index).refusal(
                cause.fill(found=quoted(text), header=absent[like])
            )


def _word(text: str) -> str:
    return lookup_key(_ASIDE.sub("", fold(text[:60])))
