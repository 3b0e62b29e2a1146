"""Ammo, the MP that a weapon needs, and regeneration, as people write them."""

from dataclasses import replace

import pytest

from app.formats.notation.regeneration import regenerations_of
from app.formats.stat_blocks.writer import write_stat_block
from app.locales.language import Language
from tests.feats import modifier
from tests.formats.machines.examples import (
    HERON,
    HERON_TEXT,
    SWORD,
    passed_over,
    read,
    refusal,
    swapped,
)

AMMO = [
    *(
        "弹数4",
        "弹数：４",
        "彈數4",
        "弹数4发",
        "弹药×4",
        "残弹 4",
        "弹数4/4",
        "（弹数4）",
        "4发弹药",
    ),
    *("ammo 4", "Ammo: 4", "AMMO x4", "4 ammo", "ammunition=4"),
]
MIN_MP = [
    *("需要MP120", "需要 ＭＰ １２０", "气力120", "氣力：120", "必要気力120", "气力120以上"),
    *("MP≥120", "MP120+", "需120MP", "120气力", "MP需求120", "需要情绪值120"),
    *("min MP 120", "Min. MP: 120", "minimum mp 120", "needs MP 120", "requires 120 MP"),
    *("MP >= 120", "morale 120+", "Will 120"),
]


def sword_with(items):
    return swapped(HERON_TEXT, "EN9，", f"EN9，{items}，")


def table(headers, cells, cost="9"):
    return (
        f"机体,HP,EN,攻击力,防御力,机动力,移动力,武器,种类,射程,伤害,消耗EN,{headers}\n"
        f"苍鹭,1250,90,17,15,19,6,热剑,实体格斗,1,100D10,{cost},{cells}\n"
    )


def first_weapon(text):
    return read(text)[0].weapons[0]


@pytest.mark.parametrize(
    ("items", "limits"),
    [
        *((text, {"ammo": 4}) for text in AMMO),
        *((text, {"min_mp": 120}) for text in MIN_MP),
        ("弹数∞", {}),
        *((text, {"ammo": 100}) for text in ("100发弹药", "100弹数", "100 ammo")),
        ("弹数4/3连发", {"ammo": 4, "shots": 3}),
        ("ammo 4 min MP 120 +2 AB", {"ammo": 4, "min_mp": 120, "ab": 2}),
    ],
)
def test_a_stat_block_reads_them(items, limits):
    assert first_weapon(sword_with(items)) == replace(SWORD, **limits)


def test_ammo_on_a_line_of_its_own_belongs_to_the_weapon_above():
    weapons = read(swapped(HERON_TEXT, "飞刃：", "（弹数8）\n飞刃："))[0].weapons
    assert [weapon.ammo for weapon in weapons[:3]] == [None, 8, None]


@pytest.mark.parametrize(
    ("items", "cause"),
    [
        ("MP120", '"MP120" cannot be read'),
        ("4发", '"4发" cannot be read'),
        ("弹数2/4", '"弹数2/4" cannot be read'),
        ("弹数4，ammo 5", '"ammo 5" repeats an item that is already given'),
        ("弹数0", "the ammo: must be at least 1, not 0"),
        ("气力250", "the MP needed: must be at most 200, not 250"),
    ],
)
def test_what_is_unclear_or_impossible_is_refused(items, cause):
    assert refusal(sword_with(items)) == f"line 11: 热剑: {cause}"


def test_ammo_may_stand_in_place_of_the_cost():
    expected = replace(SWORD, en=0, ammo=4)
    assert first_weapon(swapped(HERON_TEXT, "EN9，", "弹数4，")) == expected
    assert first_weapon(table("AB", "", cost="弹数4")) == expected


@pytest.mark.parametrize("line", ["气力：100", "分身：气力130，EN10"])
def test_a_pilots_or_an_abilitys_mp_makes_no_weapon(line):
    text = swapped(HERON_TEXT, "热剑：", f"{line}\n热剑：")
    assert (read(text), passed_over(text)) == ([HERON], [("line 11", line)])


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("弹数,需要MP", "4,120"),
        ("Ammo,Min MP", "ammo 4,min MP 120"),
        ("彈藥,氣力", "4发,120+"),
        ("残弹,必要气力", "弹数4,≥120"),
    ],
)
def test_a_spreadsheet_reads_them(headers, cells):
    assert first_weapon(table(headers, cells)) == replace(SWORD, ammo=4, min_mp=120)


@pytest.mark.parametrize(("headers", "cells"), [("弹数,气力", "∞,-"), ("Memo", "4")])
def test_a_spreadsheet_may_say_that_there_is_no_limit(headers, cells):
    assert first_weapon(table(headers, cells)) == SWORD


@pytest.mark.parametrize(
    "text", [table("弹数", "0"), table("弹数", "many"), table("弹数", "5", cost="弹数4")]
)
def test_a_bad_cell_is_named(text):
    assert refusal(text).startswith("line 2, cell M2: ")


@pytest.mark.parametrize(
    ("language", "ending"),
    [(Language.EN, "EN 9, ammo 4, min MP 120"), (Language.ZH, "ＥＮ９，弹数４，需要ＭＰ１２０")],
)
def test_they_are_written_last(language, ending):
    machine = replace(HERON, weapons=(replace(SWORD, ammo=4, min_mp=120),))
    assert write_stat_block(machine, language).endswith(ending)


HP, EN = (modifier(stat, 10, percent=True) for stat in ("hp_per_round", "en_per_round"))


@pytest.mark.parametrize(
    ("text", "modifiers"),
    [
        ("Regenerates 10%", [HP]),
        ("HP regen (10%)", [HP]),
        ("Recovers 10% of max EN each turn", [EN]),
        ("regenerates 50 HP/round", [modifier("hp_per_round", 50)]),
        ("每回合回复10%HP", [HP]),
        ("每輪恢復１０％的ＥＮ", [EN]),
        ("HP回复10%", [HP]),
        ("每回合回复HP和EN10%", [HP, EN]),
        ("Repairs 10% HP", []),
        ("回复10%HP", []),
        ("每回合回复相邻友军10%HP", []),
        ("Regenerates 10% in water", []),
        ("Regenerates 10% HP and 20% EN", []),
        ("Regenerates 0%", []),
        ("HP回复（小）", []),
    ],
)
def test_an_ability_regenerates_only_if_it_says_just_how_much(text, modifiers):
    machines = read(swapped(HERON_TEXT, "热源探测", text))
    feats = regenerations_of(machines).values()
    assert machines[0].abilities == (text,)
    assert [each for feat in feats for each in feat.modifiers] == modifiers
