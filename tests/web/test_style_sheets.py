import re

from app.resources import STATIC

ANY_ELEMENT_AFTER_HAS = re.compile(r":has\([^{}]*\)[^{},]*[ >~+]\*[^{},]*[,{]")


def test_no_rule_makes_chromium_restyle_the_whole_board_after_each_step():
    """One `:has()` rule that ends in `*` widens what every other `:has()` rule invalidates."""
    sheets = {sheet.name: sheet.read_text("utf-8") for sheet in STATIC.glob("css/**/*.css")}
    assert "board.css" in sheets
    assert [rule for css in sheets.values() for rule in ANY_ELEMENT_AFTER_HAS.findall(css)] == []
