import re

import httpx

from app.resources import STATIC

ANY_ELEMENT_AFTER_HAS = re.compile(
    r":has\([^{}]*\)[^{},]*[ >~+](?:\*[^{},]*|:not\([^{} ]*\) ?)[,{]"
)


def test_no_rule_makes_chromium_restyle_the_whole_board_after_each_step():
    """One `:has()` rule that ends in `*` or a bare `:not()` widens what all others invalidate."""
    sheets = {sheet.name: sheet.read_text("utf-8") for sheet in STATIC.glob("css/**/*.css")}
    assert "board.css" in sheets
    assert [rule for css in sheets.values() for rule in ANY_ELEMENT_AFTER_HAS.findall(css)] == []


def test_sheets_are_joined_in_order_and_each_only_once(server):
    def get(names):
        return httpx.get(f"{server.url}/static/any/css/{names}.css", trust_env=False)

    joined = get("zones+campaign/dice+zones")
    sheets = (STATIC / "css/zones.css", STATIC / "css/campaign/dice.css")
    assert joined.content == b"".join(sheet.read_bytes() for sheet in sheets)
    assert joined.headers["content-type"].startswith("text/css")
    assert [get(names).status_code for names in ("zones+nothing", "zones+")] == [404, 404]
