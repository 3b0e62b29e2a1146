"""On a phone the log is behind a tab, so what matters is told where the player is looking."""

from playwright.sync_api import expect

from tests.browser.seats import PHONE


def test_an_arrival_and_an_undo_are_told_under_the_board(game_on, new_seat):
    game = game_on(new_seat(PHONE), "Ab..s", s={"hidden": True})
    ticker = game.player.page.locator("#ticker")
    game.gm_does("reveal", unit="s")
    expect(ticker).to_have_text("Pilot s arrives at E1.")
    game.gm_does("undo")
    expect(ticker).to_contain_text("The GM goes back")


def test_a_button_leads_to_each_newcomer_that_is_out_of_sight(game_on, new_seat):
    hidden = {"hidden": True}
    game = game_on(new_seat(PHONE), f"Ab.r{'.' * 15}s{'.' * 15}t", r=hidden, s=hidden, t=hidden)
    player, button = game.player, game.player.page.locator("#newcomers")
    game.gm_does("reveal", unit="r")
    expect(button).to_be_hidden()
    game.gm_does("reveal", unit="s")
    expect(button).to_be_visible()
    game.gm_does("undo")
    expect(button).to_be_hidden()

    game.gm_does("bring_in", units=["s", "t"])
    expect(player.token("A")).to_be_in_viewport()
    for unit in "st":
        player.press(button)
        expect(player.token(unit)).to_be_in_viewport()
    expect(button).to_be_hidden()


def test_a_player_is_told_when_no_enemy_is_left_and_not_of_the_hidden_ones(game_on, new_seat):
    game = game_on(new_seat(PHONE), "Ab..s", s={"hidden": True})
    console = game.player.console
    expect(console).not_to_contain_text("still in action")
    game.gm_does("set", units=["b"], hp=0)
    expect(console).to_contain_text("Only Blue is still in action. The GM decides")
    expect(console).not_to_contain_text("Pilot s")


def test_a_waiting_player_reads_the_log_without_opening_it(game_on, new_seat):
    game = game_on(new_seat(PHONE), "A..b", order="bA")
    game.gm_does("move", unit="b", to=[2, 0])
    expect(game.player.log.get_by_text("moves to C1")).to_be_in_viewport()
    expect(game.player.console.get_by_text("taking a turn")).to_be_in_viewport()
    game.gm_does("end", unit="b")
    expect(game.player.log).to_be_hidden()


def test_a_sheet_that_was_read_while_waiting_gives_way_to_a_question(game_on, new_seat):
    game = game_on(new_seat(PHONE), "Ab", order="bA")
    game.player.tap(1, 0)
    expect(game.player.console.locator(".sheet")).to_be_visible()
    game.gm_does("attack", unit="b", weapon="hawk", targets=["A"])
    expect(game.player.console.get_by_role("radio", checked=True)).to_be_in_viewport()
    expect(game.player.console.locator(".sheet")).to_have_count(0)


def test_a_target_that_is_tapped_before_the_move_gets_its_forecast_after_it(game_on, new_seat):
    player = game_on(new_seat(PHONE), "A.....b").player
    player.tap(6, 0)
    expect(player.console.get_by_text("Gold dots mark the cells")).to_be_in_viewport()
    player.tap(5, 0)
    player.open_drawer("details")
    expect(player.console.get_by_text("Evades")).to_be_in_viewport()
