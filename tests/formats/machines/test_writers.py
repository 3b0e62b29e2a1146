"""Whatever is written reads back as itself."""

from contextlib import suppress
from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from app.content.catalogue import shipped_machines
from app.formats.machines import editable_text, write_json
from app.formats.notation.phrases import in_language
from app.formats.problems import Problem
from app.formats.spreadsheets.writer import write_csv, write_xlsx
from app.formats.stat_blocks.writer import write_stat_block, write_stat_blocks
from app.locales.language import Language
from app.rules.dice import LADDER, Pool
from app.rules.machines import SPANS, Environment, Machine, Size
from app.rules.weapons import AreaWeapon, Effect, Method, Shape, Weapon
from tests.formats.machines.examples import HERON, POST, SWORD, TABLE, WHALE, read
from tests.fuzzing import examples

WRITERS = {
    "text": write_stat_blocks,
    "csv": write_csv,
    "xlsx": write_xlsx,
    "json": lambda machines, _: write_json(machines),
}


def texts(*pieces):
    words = st.sampled_from(["Gun", "炮", "２", "90", "EN", "HP", "MAP", "光束", "無", *pieces])
    parts = st.lists(words | st.just(" "), min_size=1, max_size=5)
    return parts.map(lambda parts: "".join(parts).strip()).filter(lambda text: text not in "無")


FIGURE, DISTANCE, COUNT = st.integers(1, 10**6), st.integers(0, 1000), st.integers(1, 100)
RANGE = st.tuples(DISTANCE, DISTANCE).map(sorted).map(tuple)
PLACES = st.lists(st.sampled_from(Environment), unique=True).map(tuple)
WEAPON_NAME = texts("a:b", "a-", "=a", "'", '"', "(a)", "a,")
LIMITS = {"ammo": st.none() | st.integers(1, 999), "min_mp": st.none() | st.integers(0, 200)}
AREA = {"name": WEAPON_NAME, "reach": DISTANCE, "damage": FIGURE, "en": FIGURE, **LIMITS}
WEAPON = st.one_of(
    st.builds(
        Weapon,
        *(WEAPON_NAME, st.sampled_from(Effect), st.sampled_from(Method), RANGE),
        *(st.builds(Pool, st.integers(1, 1000), st.sampled_from(LADDER)), FIGURE),
        *(st.integers(-1000, 1000), st.integers(1, 20), COUNT, COUNT),
        **LIMITS,
    ),
    st.builds(AreaWeapon, shape=st.sampled_from([Shape.LINE, Shape.RING]), **AREA),
    st.builds(AreaWeapon, shape=st.just(Shape.BLAST), range=RANGE, **AREA),
)


@st.composite
def machines(draw):
    size = draw(st.sampled_from(Size))
    offset = st.integers(0, SPANS[size] - 1)
    return Machine(
        draw(texts(*"：:。,-=+@'\"#()[{", "3d6", "武器")),
        *(draw(FIGURE) for _ in range(5)),
        draw(DISTANCE),
        suited=draw(PLACES),
        weapons=tuple(draw(st.lists(WEAPON, max_size=3, unique_by=lambda weapon: weapon.name))),
        half_suited=draw(PLACES),
        size=size,
        shield=draw(st.booleans()),
        weak_points=tuple(draw(st.lists(st.tuples(offset, offset), max_size=3))),
        life_support=draw(st.booleans()),
        abilities=tuple(draw(st.lists(texts(*"，,、:。=-()“”", "盾牌", "3d6"), max_size=3))),
    )


@pytest.mark.parametrize("writer", WRITERS)
@examples(30)
@given(
    st.lists(machines(), min_size=1, max_size=3, unique_by=lambda m: m.name),
    st.sampled_from(Language),
)
def test_any_machines_come_back(writer, hangar, language):
    assert read(WRITERS[writer](hangar, language)) == hangar


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("writer", ["text", "csv", "xlsx"])
def test_the_shipped_machines_come_back_by_their_labels(writer, language):
    shipped = shipped_machines().values()
    expected = [
        replace(in_language(each, language), silhouette=None, paint=None) for each in shipped
    ]
    assert read(WRITERS[writer](shipped, language)) == expected


def test_chinese_is_written_as_the_games_own_text_is():
    assert write_stat_block(HERON, Language.ZH).split("\n")[:3] == ["苍鹭２", "", "ＨＰ：１２５０"]
    assert write_stat_block(HERON, Language.ZH).split("\n")[-5:-1] == [
        "特殊能力：盾牌，热源探测",
        "",
        "热剑：实体格斗，１格，１００Ｄ１０，ＥＮ９",
        "速射炮：实体射击，１～３格，９Ｄ８，ＥＮ６，ＡＢ－２，１９ＣＨ，３连发",
    ]


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@SUM(A1)", "＝A1", "'=A1"])
def test_no_text_becomes_a_formula(name):
    machine = replace(HERON, name=name, weapons=(replace(SWORD, name=name),))
    text, book = write_csv([machine], Language.EN), write_xlsx([machine], Language.EN)
    assert text.count(f"'{name},") == 2
    row = load_workbook(BytesIO(book)).active[2]
    assert [cell.data_type for cell in row if cell.value == name] == ["s", "s"]
    assert read(text) == read(book) == [machine]


@pytest.mark.parametrize("writer", ["text", "csv"])
def test_described_abilities_neither_fall_apart_nor_run_together(writer):
    machine = replace(HERON, abilities=("Once a round, EN: 5", "a (b", "c) d", "shield"))
    assert read(WRITERS[writer]([machine], Language.EN)) == [machine]


def test_a_range_is_written_so_that_excel_makes_no_date_of_it():
    assert ",2~6," in write_csv([HERON], Language.EN)


def test_namesakes_stay_two_machines_in_a_spreadsheet():
    assert read(write_csv([WHALE, WHALE], Language.ZH)) == [WHALE, replace(WHALE, name="白鲸 (2)")]


@pytest.mark.parametrize(("weapon", "start"), [("Axe", "苍鹭２\nHP: 1250"), ("[b]", "Machine,HP")])
def test_a_workbook_is_edited_as_stat_blocks_unless_they_would_change_it(weapon, start):
    machine = replace(HERON, weapons=(replace(SWORD, name=weapon),))
    text, _ = editable_text(write_xlsx([machine], Language.EN), Language.EN)
    assert text.startswith(start)
    assert read(text) == [machine]


SOURCES = [POST.encode(), TABLE.encode(), write_json([HERON]).encode(), b""]
JUNK = st.binary(max_size=6) | st.text('：:,\n"([-9dEN格MAP ', max_size=6).map(str.encode)


@examples(200)
@given(st.sampled_from(SOURCES), st.lists(st.tuples(st.integers(0, 900), st.integers(0, 30), JUNK)))
def test_damaged_input_is_read_or_refused_but_never_crashes(source, damage):
    for at, length, junk in damage:
        text = source.decode(errors="surrogateescape")
        head, tail = (
            part.encode(errors="surrogateescape") for part in (text[:at], text[at + length :])
        )
        source = head + junk + tail
    with suppress(Problem):
        assert read(source)
