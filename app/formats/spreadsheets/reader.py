"""Machines from a spreadsheet's rows."""

from collections.abc import Iterable, Iterator

from app.formats.notation import words
from app.formats.notation.drafts import Given, MachineDraft, Reading
from app.formats.notation.spots import Spot
from app.formats.notation.values import read_value
from app.formats.spreadsheets.cells import Row
from app.formats.spreadsheets.headers import Header, named_columns, read_header
from app.formats.spreadsheets.weapons import read_weapon
from app.locales.language import Message


def read_sheets(sheets: Iterable[Iterable[Row]]) -> Reading:
    reading = Reading([])
    for sheet in sheets:
        for header, rows in _tables(sheet, reading.passed_over):
            for index in header.others:
                reading.passed_over.append((header.row.spot(index), header.row.cell(index).text))
            for draft in _drafts(header, rows):
                if draft.fields or draft.weapons:
                    reading.machines.append(draft.machine())
                else:  # a heading or a footnote
                    reading.passed_over.append((draft.spot, draft.name))
    return reading


def _tables(
    sheet: Iterable[Row], passed_over: list[tuple[Spot, str]]
) -> Iterator[tuple[Header, list[Row]]]:
    """Each row of headers, with the rows under it."""
    tables: list[list[Row]] = []
    for row in sheet:
        filled = {index: cell.text for index, cell in enumerate(row.cells) if cell.text}
        if named_columns(filled.values()):
            tables.append([row])
        elif filled and tables:
            tables[-1].append(row)
        elif filled:
            passed_over.append((row.spot(min(filled)), " ".join(filled.values())))
    for first, *rows in tables:
        if rows:
            yield read_header(first), rows


def _drafts(header: Header, rows: Iterable[Row]) -> Iterable[MachineDraft]:
    drafts: dict[str, MachineDraft] = {}
    draft, column = None, header.columns["name"]
    for row in rows:
        _check_cells(header, row)
        if not any(row.cell(index).text for index in header.columns.values()):
            continue
        if name := row.cell(column).text:
            spots = {figure: row.spot(header.columns[figure]) for figure in words.FIGURES}
            draft = drafts.setdefault(name, MachineDraft(name, row.spot(column), spots=spots))
        if draft is None:
            raise row.spot(column).refusal(Message("this row's machine has no name"))
        _add_fields(draft, header, row)
        if weapon := read_weapon(header, row):
            draft.weapons.append(weapon)
    return drafts.values()


def _check_cells(header: Header, row: Row) -> None:
    for key, index in header.columns.items():
        if fault := row.cell(index).fault:
            raise row.spot(index).refusal(fault, header.caption(key))
    # In a text, a stray comma pushes every later cell into the wrong column.
    for index in range(header.width, len(row.cells)) if row.line else ():
        if index >= len(header.row.cells) and row.cell(index).text:
            cause = Message("this row has more cells than there are headers")
            raise row.spot(index).refusal(cause)


def _add_fields(draft: MachineDraft, header: Header, row: Row) -> None:
    for key in words.FIELDS:
        if key not in header.columns or not (text := row.cell(header.columns[key]).listed):
            continue
        spot, label = row.spot(header.columns[key]), header.caption(key)
        with spot.blamed(label):
            given = Given(read_value(key, text), spot, label)
        earlier = draft.fields.setdefault(key, given)
        if earlier.value != given.value:
            cause = Message("this differs from %(place)s, which is the same machine's")
            raise spot.refusal(cause.fill(place=earlier.spot.name), label)
