"""Battle scenes together with the view, the banners and the story, on a phone."""

import pytest
from playwright.sync_api import expect

from scripts.filming import FREEZE_SCENES
from tests.battle_files import battle_file
from tests.browser.seats import PHONE, SHORTEST
from tests.browser.test_duel import SHOCKER, loaded

FAR = "." * 20
IN_SIGHT_DURING_ITS_SCENE = """() =>
    document.querySelector(".duel-overlay")?.textContent.includes("shock")
    && document.querySelector('#tokens [data-unit="c"]').getBoundingClientRect().right < innerWidth
"""


@pytest.fixture
def seat(new_seat):
    seat = new_seat(PHONE, scenes=True, reduced_motion="reduce")
    seat.page.set_viewport_size(SHORTEST)
    seat.context.add_init_script(FREEZE_SCENES)
    seat.page.clock.install()
    return seat


def stop_the_clock(seat):
    """Banners, lines and stills then stay until they are tapped."""
    seat.page.clock.pause_at(seat.page.evaluate("Date.now()") / 1000 + 5)


def test_the_view_stays_with_a_scene_while_later_steps_wait(game_on, seat):
    with seat.page.expect_websocket() as opened:
        game = game_on(seat, f"A{FAR}bC{FAR}d", order="bdAC", b=SHOCKER)
    scene, socket = loaded(seat), opened.value
    stop_the_clock(seat)
    seat.page.locator("#viewport").evaluate("view => view.scrollTo(0, 0)")

    game.gm.do(game.id, "area_attack", unit="b", weapon="shock")
    expect(scene).to_be_visible()
    expect(seat.token("b")).to_be_in_viewport(ratio=0.8)
    expect(seat.page.locator('[data-pane="console"]')).to_contain_class("outdated")
    with socket.expect_event("framereceived", lambda frame: '"slide"' in frame):
        game.gm.do(game.id, "move", unit="d", to=[42, 0])
    expect(seat.token("b")).to_be_in_viewport(ratio=0.8)

    scene.tap()
    expect(seat.token("d")).to_be_in_viewport(ratio=0.8)
    expect(seat.page.locator(".outdated")).to_have_count(0)


def test_the_view_goes_on_to_the_scene_that_follows_the_players_own(game_on, seat):
    with seat.page.expect_websocket() as opened:
        game = game_on(seat, f"Ab{FAR}cD", order="AcbD", c=SHOCKER)
    game.gm_does("side_orders", side="red", reaction="evade")
    scene, socket = loaded(seat), opened.value
    seat.tap(1, 0)
    stop_the_clock(seat)
    seat.press(seat.gold)
    expect(scene).to_contain_text("hawk")
    with socket.expect_event("framereceived", lambda frame: '"area"' in frame):
        game.gm.do(game.id, "area_attack", unit="c", weapon="shock")

    seat.page.clock.resume()
    seat.page.wait_for_function(IN_SIGHT_DURING_ITS_SCENE)


def test_the_view_goes_to_where_a_move_ends(game_on, seat):
    game = game_on(seat, f"b{FAR}A", order="bA", b={"machine": {"move": 15}})
    stop_the_clock(seat)
    game.gm.do(game.id, "move", unit="b", to=[10, 0])
    expect(seat.token("b")).to_have_attribute("data-at", "10,0")
    expect(seat.token("b")).to_be_in_viewport(ratio=0.8)


def test_a_question_clears_the_rounds_banner_and_is_set_where_the_fight_is(game_on, seat):
    in_space = {"under": "*"}
    game = game_on(seat, "bA", order="bA", b=in_space, A=in_space)
    game.gm_does("end", unit="b")
    stop_the_clock(seat)
    game.gm.do(game.id, "end", unit="A")
    expect(seat.page.locator(".banner-round")).to_be_visible()

    game.gm.do(game.id, "attack", unit="b", weapon="hawk", targets=["A"])
    expect(seat.page.locator(".banner")).to_have_count(0)
    seat.page.clock.resume()
    expect(seat.page.locator(".face-off.over-space")).to_be_visible()


def test_last_words_come_before_the_ending_which_fills_the_screen(campaign, seat):
    member = campaign.join("Mei")
    then = [{"do": "say", "unit": "b", "text": "I yield."}, {"do": "finish", "winner": "blue"}]
    file = battle_file("Ab", A={"owner": member.id})
    battle = campaign.start(
        file | {"triggers": [{"name": "end", "when": {"round": 9}, "then": then}]}
    )
    loaded(seat.sit(member, battle))
    stop_the_clock(seat)

    campaign.gm.do(battle, "fire_trigger", trigger="end")
    expect(seat.page.locator(".dialogue")).to_contain_text("I yield.")
    assert seat.page.locator("#table").get_attribute("data-step") == "1"
    seat.page.locator(".dialogue").tap()
    assert seat.page.locator(".banner-victory").bounding_box() == {"x": 0, "y": 0, **SHORTEST}
