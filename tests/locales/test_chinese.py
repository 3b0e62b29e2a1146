"""The Chinese keeps to one term for one thing, and to one way of setting it."""

import re
from pathlib import Path

import pytest

from app.locales.language import Language, Message
from scripts.catalogs import NAMES, stored

ROOT = Path(__file__).parents[2]
HAN = "[\u4e00-\u9fff]"
# Each term, and what is not to be said for it.
TERMS = {
    "关卡": "剧本",
    "母舰": "战舰",
    "座位": "席位",
    "主页": "首页",
    "服主": "主机",
    "悄悄话": "私聊",
    "爆炸": "击毁|击爆",
    "未登场": "隐藏单位",
    "数据不明": "遮蔽",
    "MAP武器": "MAP 武器|地图炮",
    "概率": "几率",
    "掷骰": "投骰|投掷",
    "重骰": "重掷",
}


@pytest.fixture(scope="module")
def lines():
    """Of the catalogs, the shipped content and the guides."""
    files = [*(ROOT / "app" / "content").rglob("*.json"), *(ROOT / "docs").glob("*.zh.md")]
    written = [line for file in files for line in file.read_text("utf-8").splitlines()]
    return written + [each.string for name in NAMES for each in stored(name) if each.id]


@pytest.mark.parametrize("term", TERMS)
def test_one_thing_has_one_term(lines, term):
    assert [line for line in lines if re.search(TERMS[term], line)] == []


def test_no_limit_suits_ammo_and_counters_as_well_as_time():
    assert Message("No limit").say(Language.ZH) == "不限"


def test_punctuation_is_full_width_and_abbreviations_stand_apart(lines):
    abbreviation = "(GM|HP|EN|MP|AB|AC|DC)"
    badly_set = rf"{HAN}[,;?!]|[「」]|{HAN}{abbreviation}|{abbreviation}{HAN}"
    assert [line for line in lines if re.search(badly_set, line)] == []
