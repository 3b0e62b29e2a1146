"""The battle scene, and what it holds back while it plays."""

import pytest
from playwright.sync_api import expect

from app.locales.language import Language
from scripts.filming import FREEZE_SCENES
from tests.browser.seats import PHONE

SHOCK = {"name": "shock", "method": "area", "shape": "ring", "reach": 1, "damage": 70, "en": 0}
SHOCKER = {"machine": {"weapons": [SHOCK]}}


def loaded(seat):
    expect(seat.page.locator("#scenes")).to_have_attribute("data-loaded", "")
    return seat.page.locator(".duel-overlay")


@pytest.fixture
def seat(new_seat):
    seat = new_seat(PHONE, Language.ZH, scenes=True)
    seat.context.add_init_script(FREEZE_SCENES)
    return seat


@pytest.mark.journey
def test_nothing_gives_the_result_away_until_a_tap_or_a_question_ends_the_scene(game_on, seat):
    game = game_on(seat, "bAd .c.", order="bcdA", b=SHOCKER, c=SHOCKER)
    scene, token = loaded(seat), seat.token("A").locator("title")

    step = game.gm.do(game.id, "area_attack", unit="b", weapon="shock")["step"]
    expect(scene).to_contain_text("−70")
    game.gm.do(game.id, "pause", paused=True)
    game.gm.do(game.id, "pause", paused=False)
    expect(token).to_contain_text("864")
    expect(seat.log).not_to_contain_text("shock")
    assert seat.step == step - 1
    scene.tap()
    expect(scene).to_have_count(0)
    seat.catch_up(step + 2)
    expect(token).to_contain_text("794")
    expect(seat.log.locator("summary", has_text="shock")).to_have_count(1)

    game.gm.do(game.id, "area_attack", unit="c", weapon="shock")
    expect(scene).to_be_visible()
    game.gm_does("attack", unit="d", weapon="hawk", targets=["A"])
    expect(scene).to_have_count(0)
    expect(token).to_contain_text("724")


def test_a_players_own_attack_does_not_show_in_the_console_first(game_on, seat):
    game = game_on(seat, "Ab")
    game.gm_does("side_orders", side="red", reaction="evade")
    scene, step = loaded(seat), seat.step
    seat.page.clock.install()
    seat.tap(1, 0)
    seat.press(seat.gold)
    expect(scene).to_be_visible()
    seat.page.clock.run_for(2000)  # The console would be fetched by now, had no frame come.
    seat.settle()
    assert seat.step == step
    seat.page.keyboard.press("Escape")
    seat.catch_up(game.view["step"])


def test_a_console_that_was_on_its_way_does_not_give_the_result_away(game_on, seat):
    game = game_on(seat, "bA", order="bA", b=SHOCKER)
    seat.tap(1, 0)  # With a sheet open, each frame makes the page fetch the console.
    scene, step, delayed = loaded(seat), seat.step, []
    seat.page.route("**/console?*", lambda route: delayed.append(route), times=1)
    with seat.page.expect_request("**/console?*"):
        game.gm.do(game.id, "set", units=["b"], en="-1")
    game.gm.do(game.id, "area_attack", unit="b", weapon="shock")
    expect(scene).to_be_visible()
    delayed[0].continue_()
    seat.settle()
    assert seat.step == step


def test_with_reduced_motion_a_scene_is_a_still_and_the_choice_to_have_none_is_kept(
    game_on, new_seat
):
    seat = new_seat(scenes=True, reduced_motion="reduce")
    game = game_on(seat, "bAc", order="bcA", b=SHOCKER, c=SHOCKER)
    loaded(seat)
    seat.page.evaluate("""() => {
        window.rates = [];
        new MutationObserver(() => {
            const scene = document.querySelector(".duel-overlay");
            const playing = scene?.getAnimations({ subtree: true });
            if (playing) rates.push([...new Set(playing.map((each) => each.playbackRate))]);
        }).observe(document.querySelector("main"), { childList: true });
    }""")
    game.gm_does("area_attack", unit="b", weapon="shock")
    assert seat.page.evaluate("rates") == [[0]]

    seat.press(seat.page.get_by_label("Menu"))
    seat.page.get_by_label("Battle scenes").select_option("off")
    game.gm_does("area_attack", unit="c", weapon="shock")
    assert seat.page.evaluate("rates") == [[0]]
    seat.page.reload()
    expect(seat.page.locator("#scenes")).to_have_value("off")


def test_a_share_link_plays_the_scene_on_a_step_forward(game_on, new_seat, seat):
    game = game_on(new_seat(), "bA", order="bA", b=SHOCKER)
    game.gm.do(game.id, "area_attack", unit="b", weapon="shock")
    game.gm.do(game.id, "finish", winner="red")
    gm = game.player.visit(game.gm, f"/b/{game.id}/share")
    gm.press(gm.button("Make a link"))
    seat.page.goto(gm.page.get_by_role("textbox", name="Link to the replay").input_value())
    scene = loaded(seat)

    seat.press(seat.button("Next step"))
    expect(scene).to_contain_text("−70")
    expect(seat.token("A").locator("title")).to_contain_text("864")
    seat.press(seat.button("Skip"))
    expect(seat.token("A").locator("title")).to_contain_text("794")
    expect(seat.page.locator("#count")).to_have_text("2 / 3")
