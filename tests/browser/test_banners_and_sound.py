from playwright.sync_api import expect

from tests.browser.seats import PHONE

# Audio starts only inside a tap, as in Safari.
SAFARI = """
    window.notes = 0;
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
    localStorage.sound = "true";
    window.AudioContext = class extends AudioContext {
      tapped = false;
      get state() { return this.tapped ? "running" : "suspended"; }
      async resume() { this.tapped ||= ["touchend", "click"].includes(window.event?.type); }
    };
"""
SHOW = """async ([file, name, data]) => {
    const page = document.querySelector('script[src$="/battle.js"]').src;
    const show = (await import(new URL(`battle/${file}.js`, page)))[name];
    window.cut = new AbortController();
    window.gone = show(data, { signal: cut.signal });
}"""


def test_the_first_tap_after_a_page_load_unlocks_the_chime(game_on, new_seat):
    player = new_seat(PHONE)
    player.context.add_init_script(SAFARI)
    game = game_on(player, "A..b", order="Ab")
    assert player.page.evaluate("notes") == 0

    player.press(player.page.get_by_label("Menu"))
    game.gm_does("end", unit="A")
    before = player.page.evaluate("notes")
    game.gm_does("end", unit="b")

    assert player.page.evaluate("notes") >= before + 2


def test_a_line_stays_text_and_goes_at_a_tap_and_a_banner_can_be_cut_short(game):
    player = game("A..b").player
    page, text = player.page, "<b>Halt!</b> " * 30
    line = {"name": "<i>Fei</i>", "text": text, "portrait": {"face": "ace"}}
    page.evaluate(SHOW, ["dialogue", "showLine", line])
    box = page.locator(".dialogue")
    expect(box).to_have_text(f"<i>Fei</i>{text}")
    box.tap()
    assert box.count() == 0

    page.evaluate(SHOW, ["banners", "showBanner", {"banner": "victory", "title": "<b>Won</b>"}])
    expect(page.locator(".banner-victory")).to_have_text("<b>Won</b>")
    page.evaluate("cut.abort(), gone")
    assert page.locator(".banner-victory").count() == 0
