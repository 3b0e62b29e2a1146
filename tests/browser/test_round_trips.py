"""What a page does while the server's answers are held back, as a slow tunnel would hold them."""

from playwright.sync_api import expect

from scripts.filming import FREEZE_SCENES
from tests.browser.seats import middle_of

FIELD = "A.#.b... ........"
SHOCK = {"name": "shock", "method": "area", "shape": "ring", "reach": 1, "damage": 70, "en": 0}


class Tunnel:
    """Holds each request for the console until it is let through."""

    def __init__(self, seat):
        self.seat, self.held = seat, []
        seat.page.route("**/console?*", lambda route: self.held.append(route))

    def tap(self, x, y):
        with self.seat.page.expect_request("**/console?*"):
            self.seat.tap_without_waiting(x, y)

    def request(self, number):
        while len(self.held) <= number:
            self.seat.page.wait_for_timeout(10)  # Playwright hands over a route only inside a call.
        return self.held[number]

    def answer(self, number):
        with self.seat.page.expect_event("requestfinished"):
            self.request(number).continue_()


def drawn_move(seat):
    path = seat.page.locator("#under .path.line:not([hidden])").get_attribute("points").split()
    ghost = seat.page.locator("#over .ghost:not([hidden])").get_attribute("transform")
    return path, ghost.replace(",", " ")


def test_move_and_attack_waits_for_one_answer_and_the_command(game):
    game = game(FIELD, b={"machine": {"hp": 9000}})
    game.gm_does("side_orders", side="red", reaction="evade")
    player, tunnel = game.player, Tunnel(game.player)

    tunnel.tap(3, 0)
    at_once = drawn_move(player)
    tunnel.tap(4, 0)
    expect(player.page.locator("#over .tapped")).to_have_attribute("x", str(4 * 54))
    tunnel.answer(1)
    player.settle()
    expect(player.gold).to_contain_text("D1")
    expect(player.gold).to_contain_text("Pilot b")
    assert drawn_move(player) == at_once

    tunnel.answer(0)  # It is out of date, and must change nothing.
    player.commit()
    assert (game.unit("A")["at"], len(game.logged("reacted"))) == ([3, 0], 1)
    assert len(tunnel.held) == 2


def test_a_move_that_is_only_previewed_cannot_be_confirmed_and_goes_if_it_is_lost(desktop_game):
    game = desktop_game(FIELD)
    player = game.player
    player.tap(1, 0)
    planned, tunnel = drawn_move(player), Tunnel(player)

    tunnel.tap(1, 1)
    assert drawn_move(player) != planned
    player.page.mouse.click(**middle_of(player.gold))
    expect(player.page.locator("#notice")).to_contain_text("Not sent")
    tunnel.request(0).abort()
    player.settle()
    assert drawn_move(player) == planned
    player.commit()
    assert game.unit("A")["at"] == [1, 0]


def test_a_tap_on_a_cell_that_has_since_been_taken_away_says_why_and_keeps_the_plan(desktop_game):
    game = desktop_game(FIELD)
    player = game.player
    player.tap(1, 0)
    planned, tunnel = drawn_move(player), Tunnel(player)

    tunnel.tap(3, 0)
    game.gm.do(game.id, "set", units=["b"], at=[2, 1])
    expect(player.token("b")).to_have_attribute("data-at", "2,1")
    player.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    tunnel.answer(0)
    expect(player.console).to_contain_text("Too far, or the way is blocked.")
    assert drawn_move(player) == planned


def test_more_taps_than_one_request_holds_all_count(desktop_game):
    player = desktop_game(FIELD).player
    tunnel = Tunnel(player)
    for cell in (1, 0), (0, 1), (1, 1), (2, 1), (3, 0), (4, 0):
        player.tap_without_waiting(*cell)
    tunnel.answer(3)
    tunnel.answer(4)
    expect(player.gold).to_contain_text("Move to D1 and attack Pilot b")


def test_each_decision_comes_with_its_frame(game):
    game = game("Ab.. ....", order="bA", A={"machine": {"hp": 9000}})
    player = game.player
    player.tap(1, 0)  # An open sheet gives way to a decision.
    tunnel = Tunnel(player)

    game.gm_does("attack", unit="b", weapon="hawk", targets=["A"])
    expect(player.console.get_by_role("radio", checked=True)).to_be_visible()
    player.commit()
    assert (0, 1) in player.lit_cells()
    assert tunnel.held == []


def test_by_post_a_turn_comes_with_its_frame_unless_it_is_being_planned(desktop_game):
    game = desktop_game(FIELD, order="bA")
    player = game.player
    game.gm_does("pace", pace="post")
    player.tap(1, 1)
    game.gm_does("end", unit="b")
    expect(player.gold).to_have_text("Move to B2")
    player.end_turn()

    tunnel = Tunnel(player)
    game.gm_does("end", unit="b")
    expect(player.console.locator(".head")).to_contain_text("Your turn")
    assert tunnel.held == []


def test_the_answer_to_a_tap_does_not_give_a_scene_away(game_on, new_seat):
    player = new_seat(scenes=True)
    player.context.add_init_script(FREEZE_SCENES)
    game = game_on(player, "bA.c", order="bcA", b={"machine": {"weapons": [SHOCK]}})
    expect(player.page.locator("#scenes")).to_have_attribute("data-loaded", "")
    step, tunnel = player.step, Tunnel(player)

    tunnel.tap(1, 0)
    game.gm.do(game.id, "area_attack", unit="b", weapon="shock")
    expect(player.page.locator(".duel-overlay")).to_be_visible()
    tunnel.answer(0)
    player.wait_for_socket()
    assert player.step == step
    player.page.keyboard.press("Escape")
    tunnel.answer(1)
    expect(player.console).to_contain_text("794")
