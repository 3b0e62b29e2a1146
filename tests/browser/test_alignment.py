"""The battle page loads many style sheets, and none may restyle what belongs to another."""

from playwright.sync_api import expect


def test_a_roll_spans_the_log_and_a_cue_lines_up_with_the_console(desktop_game):
    game = desktop_game("Ab")
    game.gm_does("attack", unit="A", weapon="hawk", targets=["b"])
    game.gm_does("evade", unit="b")
    game.gm_does("set", units=["b"], hp=0)

    line = game.player.log.locator("li.roll").last
    assert line.locator("summary").bounding_box()["width"] == line.bounding_box()["width"]

    cue = game.player.console.locator(".block", has_text="Only Blue is still in action")
    other = game.player.console.locator("section.block").last
    margin = other.evaluate("block => getComputedStyle(block).paddingLeft")
    expect(cue).to_have_css("padding-left", margin)
