"""No text vanishes: it is read into a machine, refused, or quoted as passed over."""

import csv
from io import BytesIO, StringIO

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.comments import Comment

from app.formats.machines import reading_of, write_json
from app.formats.problems import Problem
from tests.formats.machines.examples import (
    HERON,
    HERON_TEXT,
    POST,
    TABLE,
    WHALE,
    passed_over,
    read,
    swapped,
)
from tests.fuzzing import examples

ROWS = list(csv.reader(StringIO(TABLE)))
MARK = "731"  # is in no example
DATA = st.sampled_from(
    [
        *("{}", "装甲：{}", "Armor {}", "弹数{}", "（{}）", "（AB+{}）", "【命中{}】", "武器：{}"),
        *("盾牌（{}）", "大型机体：{}", "母舰×{}", "步枪：射程1～{}", "备注：{}", "机体：{}"),
        *("[del]{}[/del]", "[collapse={}][/collapse]", "- {}", "武器{}", "它重{}吨。", "尺寸：{}"),
    ]
).map(lambda pattern: pattern.format(MARK))
GLUE = st.sampled_from(["", " ", "，", "/", "\n", "\n\n"])


def assert_mark_survives(data):
    try:
        reading = reading_of(data)
    except Problem:
        assume(False)  # A refusal loses nothing, and does not count as one of the examples.
    quoted = [each.text for each in reading.passed_over]
    assert MARK in write_json(reading.machines) or any(MARK in text for text in quoted)


@examples(300)
@given(st.integers(0, POST.count("\n")), st.booleans(), DATA, GLUE)
@pytest.mark.slow
def test_data_anywhere_in_a_post(number, in_front, data, glue):
    lines = POST.split("\n")
    lines[number] = glue.join([data, lines[number]] if in_front else [lines[number], data])
    assert_mark_survives("\n".join(lines).encode())


@st.composite
def tables(draw):
    """With a title above, a spare row of headers below, and data in or after one cell."""
    rows = [[*row, "", ""] for row in [[""] * 20, *ROWS, [""] * 20, ROWS[0]]]
    rows[1][20] = draw(st.sampled_from(["", "命中"]))
    row, column = draw(st.integers(0, len(rows) - 1)), draw(st.integers(0, 21))
    rows[row][column] += draw(GLUE) + draw(DATA)
    return rows


@examples(200)
@given(tables(), st.sampled_from(",;\t"))
@pytest.mark.slow
def test_data_anywhere_in_a_csv(rows, delimiter):
    text = StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    assert_mark_survives(text.getvalue().encode())


@examples(60)
@given(tables(), st.sets(st.integers(1, 10), max_size=3), st.sampled_from(["cell", "comment"]))
@pytest.mark.slow
def test_data_anywhere_in_a_workbook(rows, hidden, kept_as):
    book, saved = Workbook(), BytesIO()
    for row in rows:
        book.active.append([text or None for text in row])
    for number in hidden:
        book.active.row_dimensions[number].hidden = True
    for row in book.active.rows if kept_as == "comment" else ():
        for cell in row:
            if MARK in (cell.value or ""):
                cell.comment, cell.value = Comment(cell.value, "Mei"), None
    book.save(saved)
    assert_mark_survives(saved.getvalue())


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("热剑：", "装甲：50\n武器：\n-----\n热剑：", [("line 11", "装甲：50")]),
        ("飞刃：", "选装武器：\n飞刃：", [("line 13", "选装武器：")]),
        ("盾牌", "盾牌（伤害减半）", [("line 10", "（伤害减半）")]),
        ("苍鹭２", "苍鹭２　尺寸：M", [("line 1", "尺寸：M")]),
        ("飞刃：", "（EN3）\n飞刃：", [("line 13", "（EN3）")]),
        ("飞刃：", "（冷却2回合）\n飞刃：", [("line 13", "（冷却2回合）")]),
        ("飞刃：", "瞄具：威力+10\n飞刃：", [("line 13", "瞄具：威力+10")]),
        ("EN：90", "EN：[del]80[/del] 90", [("line 3", "80")]),
        ("飞刃：", "[s]旧\n[b]炮[/b][/s]\n飞刃：", [("line 13", "旧"), ("line 14", "炮")]),
        ("HP：1250", "[collapse=改修前]HP：1250[/collapse]", [("line 2", "改修前")]),
    ],
)
def test_what_a_post_passes_over(old, new, expected):
    text = swapped(HERON_TEXT, old, new)
    assert (read(text), passed_over(text)) == ([HERON], expected)


def test_prose_is_told_from_what_may_be_a_machines_data():
    text = f"写在前面\n共有2台。\n\n{HERON_TEXT}涂装：白\n\n弹数：8\n\n谢谢"
    marks = {each.text: each.is_prose for each in reading_of(text.encode()).passed_over}
    assert [text for text in marks if not marks[text]] == ["涂装：白", "弹数：8"]
    assert [text for text in marks if marks[text]] == ["写在前面", "共有2台。", "谢谢"]


@pytest.mark.parametrize(
    ("header", "expected"),
    [("命中", ("line 1, cell U1", "命中: -2 / +5")), ("", ("line 2, cell U2", "-2 / +5"))],
)
def test_a_column_that_is_not_read_is_quoted_with_its_values(header, expected):
    extras = [header, "-2", "", "+5", "-2", "", ""]
    text = "\n".join(map(",".join, zip(TABLE.splitlines(), extras, strict=True)))
    assert (read(text), passed_over(text)) == ([HERON, WHALE], [expected])


def test_a_remark_in_a_header_or_on_an_ability_is_quoted():
    text = swapped(TABLE, "伤害", "伤害（×10）", "盾牌", "盾牌（左臂）")
    assert read(text) == [HERON, WHALE]
    assert passed_over(text) == [("line 2, cell J2", "（左臂）"), ("line 1, cell O1", "（×10）")]


def test_plain_input_passes_over_nothing():
    assert passed_over(POST) == passed_over(f"sep=,\n{TABLE}") == []


def test_the_rest_of_a_json_file_is_quoted():
    text = f'{{"machines": {write_json([HERON])}, "pilots": ["阿岚"]}}'
    assert passed_over(text) == [('key "pilots"', '["阿岚"]')]
