"""Reads machines and their weapons from a spreadsheet's rows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from app.formats.notation import words
from app.formats.notation.drafts import FieldValue, MachineDraft, Reading, WeaponDraft
from app.formats.notation.items import Items, read_items
from app.formats.notation.locations import Location, PassedOver
from app.formats.notation.values import number_in, read_value
from app.formats.problems import Problem, quoted
from app.formats.spreadsheets.cells import MADE_A_DATE, Header, Row, named_columns, read_header
from app.formats.text import fold, lookup_key
from app.locales.language import Message

# What each column may hold, besides ammo and MP. A bare number is the first of them.
_HOLDS = {
    "kind": ("effect", "method", "shape", "reach"),
    "range": ("range",),
    "damage": ("damage", "dice"),
    "cost": ("en",),
    "ab": ("ab",),
    "crit": ("crit",),
    "shots": ("shots",),
    "locks": ("locks",),
    "ammo": ("ammo",),
    "min_mp": ("min_mp",),
}
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf".*[0-9一二三四五六七八九十] ?月.*|(?:.*[^a-z])?{_MONTH}(?:[^a-z].*)?"
    r"|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?:[ t].*)?|[0-9]{1,2}/[0-9]{1,2}"
    r"|[3-6][0-9]{4}"  # a date's serial number, once its cell is made plain again
)

_TOTALS = {"合计", "总计", "小计", "平均", "平均值", "total", "totals", "sum", "average"}


def read_weapon(header: Header, row: Row) -> WeaponDraft | None:
    columns = {key: header.columns[key] for key in words.WEAPON_COLUMNS if key in header.columns}
    filled = {key: at for key, at in columns.items() if not words.is_none(row.cell(at).text)}
    if not filled:
        return None
    name = row.cell(columns["weapon"]).text if "weapon" in columns else ""
    if not name:
        location = row.location(columns.get("weapon", min(filled.values())))
        cause = Message("this row's weapon has no name: %(found)s", found=quoted(row.text))
        raise location.refusal(cause)
    locations = {
        item: row.location(columns[key]) for key in columns for item in _HOLDS.get(key, ())
    }
    items: Items = {}
    for key, index in filled.items():
        if key != "weapon":
            with row.location(index).locating_problems(header.caption(key)):
                text = row.cell(index).text.removeprefix("'")
                found = _items(key, text)
                if found.keys() & items.keys():
                    cause = Message("%(found)s repeats an item that is already given")
                    raise Problem(cause.fill(found=quoted(text)))
            items |= found
            locations |= dict.fromkeys(found, row.location(index))
    return WeaponDraft(name, row.location(columns["weapon"]), items, locations)


def _items(column: str, text: str) -> Items:
    if column == "range" and _DATE.fullmatch(fold(text[:40])):
        raise Problem(MADE_A_DATE)
    number = number_in(text)
    if number is not None and column != "kind":
        return {_HOLDS[column][0]: (1, number) if column == "range" else number}
    items = _with_header(column, text) or read_items(text)
    if not set(items) <= {*_HOLDS[column], *words.LIMITS}:
        raise Problem(Message("%(found)s does not belong in this column", found=quoted(text)))
    return items


def _with_header(column: str, text: str) -> Items | None:
    """`4发` and `120+` can be read only together with their column's header."""
    with suppress(Problem):
        return read_items(f"{words.LIMITS[column][0]} {text}") if column in words.LIMITS else None
    return None


def read_sheets(sheets: Iterable[Iterable[Row]]) -> Reading:
    reading = Reading([])
    for sheet in sheets:
        unread, *tables = _divided_at_headers(sheet)
        for first, *rows in tables:
            if all(row.hidden for row in rows):
                unread += [first, *rows]
                continue
            header = read_header(first)
            shown, hidden = _shown_and_hidden(header, rows)
            _read_table(header, [row for row in shown if not _is_total(header, row)], reading)
            unread += hidden + [row for row in shown if _is_total(header, row)]
        reading.passed_over.extend(_quoted_rows(unread))
    return reading


def _divided_at_headers(sheet: Iterable[Row]) -> list[list[Row]]:
    """The rows above the first table, then each table with its row of headers first."""
    parts: list[list[Row]] = [[]]
    for row in sheet:
        # A hidden row of headers does not take rows away from the table above it.
        may_start = not row.hidden or len(parts) == 1
        if may_start and named_columns(cell.text for cell in row.cells.values()):
            parts.append([row])
        elif row.cells:
            parts[-1].append(row)
    return parts


def _shown_and_hidden(header: Header, rows: Iterable[Row]) -> tuple[list[Row], list[Row]]:
    """A row without a name is hidden with its machine, or its weapon would go to another."""
    shown: list[Row] = []
    hidden: list[Row] = []
    name = last_shown = ""
    for row in rows:
        own_name = row.cell(header.columns["name"]).text
        name = own_name or name
        if own_name and not row.hidden:
            last_shown = own_name
        (hidden if row.hidden or name != last_shown else shown).append(row)
    return shown, hidden


def _is_total(header: Header, row: Row) -> bool:
    """A machine that is called `Total` would also have a weapon or an environment."""
    texts = {key: row.cell(index).text for key, index in header.columns.items()}
    is_machine = texts.get("weapon") or texts.get("suited")
    return lookup_key(texts["name"]).rstrip(":") in _TOTALS and not is_machine


def _read_table(header: Header, rows: Sequence[Row], reading: Reading) -> None:
    for draft in _drafts(header, rows):
        if draft.fields or draft.weapons:
            reading.add(draft)
        else:  # a heading or a footnote
            reading.passed_over.append(PassedOver(draft.location, draft.name))
    reading.passed_over.extend([*header.remarks(), *_quoted_columns(header, rows)])


def _quoted_columns(header: Header, rows: Iterable[Row]) -> Iterator[PassedOver]:
    """Each column that is not read, with or without a header, and every value in it."""
    columns: dict[int, list[Row]] = defaultdict(list)
    known = set(header.columns.values())
    for row in (header.row, *rows):
        for index in row.cells.keys() - known:
            columns[index].append(row)
    for index, filled in sorted(columns.items()):
        caption = header.row.cell(index).text
        values = dict.fromkeys(row.cell(index).text for row in filled if row is not header.row)
        text = ": ".join(filter(None, [caption, " / ".join(values)]))
        yield PassedOver(filled[0].location(index), text)


def _quoted_rows(rows: Iterable[Row]) -> Iterator[PassedOver]:
    """Rows that follow each other are quoted together."""
    in_order = enumerate(sorted(rows, key=lambda row: row.number))
    for _, pairs in groupby(in_order, lambda pair: (pair[1].number - pair[0], pair[1].hidden)):
        run = [row for _, row in pairs]
        location = run[0].location(min(run[0].cells))
        if run[0].hidden:
            location = Location(Message("%(place)s (hidden)", place=location.name))
        yield PassedOver(location, " / ".join(row.text for row in run))


def _drafts(header: Header, rows: Iterable[Row]) -> Iterable[MachineDraft]:
    drafts: dict[str, MachineDraft] = {}
    draft, column = None, header.columns["name"]
    for row in rows:
        _check_cells(header, row)
        if row.cells.keys().isdisjoint(header.columns.values()):
            continue
        if name := row.cell(column).text:
            locations = {figure: row.location(header.columns[figure]) for figure in words.FIGURES}
            draft = drafts.setdefault(
                name, MachineDraft(name, row.location(column), locations=locations)
            )
        if draft is None:
            cause = Message("this row's machine has no name: %(found)s", found=quoted(row.text))
            raise row.location(column).refusal(cause)
        _add_fields(draft, header, row)
        if weapon := read_weapon(header, row):
            draft.weapons.append(weapon)
    return drafts.values()


def _check_cells(header: Header, row: Row) -> None:
    for key, index in header.columns.items():
        if error := row.cell(index).error:
            raise row.location(index).refusal(error, header.caption(key))
    # In a text, a stray comma pushes every later cell into the wrong column.
    if header.row.width is not None and (last := max(row.cells)) >= header.row.width:
        cause = Message("this row has more cells than there are headers: %(found)s")
        raise row.location(last).refusal(cause.fill(found=quoted(row.cell(last).text)))


def _add_fields(draft: MachineDraft, header: Header, row: Row) -> None:
    for key in words.FIELDS:
        if key not in header.columns or not (text := row.cell(header.columns[key]).listed):
            continue
        location, label = row.location(header.columns[key]), header.caption(key)
        with location.locating_problems(label):
            given = FieldValue(read_value(key, text), location, label)
        earlier = draft.fields.setdefault(key, given)
        if earlier.value != given.value:
            cause = Message("this differs from %(place)s, which is the same machine's")
            raise location.refusal(cause.fill(place=earlier.location.name), label)
