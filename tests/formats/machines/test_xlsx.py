import csv
from datetime import date
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from app.locales.language import Language
from tests.formats.machines.examples import HERON, TABLE, WHALE, read, refusal, swapped

SHEET = "xl/worksheets/sheet1.xml"
ROWS = list(csv.reader(StringIO(TABLE)))


@pytest.fixture
def book():
    book = Workbook()
    for row in ROWS:
        book.active.append([int(text) if text.isdigit() else text or None for text in row])
    return book


def saved(book, *swaps, extra=b""):
    """With the first sheet's XML changed to what Excel writes and openpyxl does not."""
    plain, changed = BytesIO(), BytesIO()
    book.save(plain)
    with ZipFile(plain) as old, ZipFile(changed, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            text = old.read(name).decode()
            new.writestr(name, swapped(text, *swaps) if name == SHEET else text)
        new.writestr("xl/extra.xml", extra)
    return changed.getvalue()


def test_numbers_may_be_text_floats_or_formulas(book):
    book.active["C2"] = " ９０ "
    formula = ("<v>1250</v>", "<f>12.5*100</f><v>1249.9999999999998</v>")
    assert read(saved(book, *formula, "<v>4200</v>", "<v>4200.0</v>")) == [HERON, WHALE]


def test_a_merged_cell_counts_for_each_of_its_rows(book):
    book.active.insert_rows(1)
    book.active["A1"] = "机体一览"
    for cells in ("A1:T1", "A3:A5", "B3:B5", "G3:G8", "P7:P8"):
        book.active.merge_cells(cells)
    heron, whale = read(saved(book))
    assert heron == HERON
    assert (whale.move, [weapon.en for weapon in whale.weapons]) == (6, [70, 20, 20])


def test_every_sheet_that_is_not_hidden_is_read():
    book = Workbook()
    book.active.append(["Read me first"])
    for title, rows in {"甲": ROWS[1:4], "乙": ROWS[4:], "old": ROWS[1:]}.items():
        sheet = book.create_sheet(title)
        for row in [ROWS[0], *rows]:
            sheet.append(row)
    book["old"].sheet_state = "hidden"
    assert read(saved(book)) == [HERON, WHALE]
    book["乙"]["B2"] = "?"
    assert refusal(saved(book)).startswith('sheet "乙", cell B2: HP: must be a whole number')


def test_a_sheet_that_understates_its_size_loses_no_row(book):
    assert read(saved(book, 'ref="A1:T7"', 'ref="A1:B2"')) == [HERON, WHALE]


def test_a_range_that_became_a_date_is_called_that(book):
    book.active["N4"] = date(2026, 2, 6)
    assert refusal(saved(book)).startswith("cell N4: 射程: Excel has turned this into a date")
    assert refusal(saved(book), Language.ZH).startswith("单元格 N4：射程：Excel 把它变成了日期")


@pytest.mark.parametrize(
    ("value", "cause"), [("=1+1", "this formula has no stored result"), ("#REF!", "error #REF!")]
)
def test_a_cell_without_a_value_is_not_taken_for_empty(book, value, cause):
    book.active["Q2"] = value
    assert refusal(saved(book)).startswith("cell Q2: AB: ")
    assert cause in refusal(saved(book))


def test_a_file_made_to_exhaust_the_server_costs_nothing(book):
    assert refusal(saved(book, extra=bytes(21 * 2**20))) == "this unpacks to more than 20 MB"
    vast = '</sheetData><mergeCells><mergeCell ref="A8:XFD1048576"/></mergeCells>'
    assert read(saved(book, "</sheetData>", vast)) == [HERON, WHALE]
    entities = '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'
    assert refusal(saved(book, "<worksheet", entities)).startswith("this is damaged")
    book.active["A900000"] = "far"
    assert refusal(saved(book)).startswith("a sheet may have at most 20000 rows")


def test_other_files_are_told_what_to_become(book):
    assert refusal(saved(book)[:900]).startswith("this is damaged, or is no XLSX")
    assert refusal(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1").startswith("this is an old .xls file")
