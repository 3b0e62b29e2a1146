"""On a phone the log is behind a tab, so what matters is told where the player is looking."""

from playwright.sync_api import expect

from tests.browser.seats import PHONE


def test_an_arrival_and_an_undo_are_told_over_the_board(game_on, new_seat):
    game = game_on(new_seat(PHONE), "Ab..s", s={"hidden": True})
    ticker = game.player.page.locator("#ticker")
    game.gm_does("reveal", unit="s")
    expect(ticker).to_have_text("Pilot s arrives at E1.")
    game.gm_does("undo")
    expect(ticker).to_contain_text("The GM goes back")


def test_a_player_is_told_when_no_enemy_is_left_and_not_of_the_hidden_ones(game_on, new_seat):
    game = game_on(new_seat(PHONE), "Ab..s", s={"hidden": True})
    console = game.player.console
    expect(console).not_to_contain_text("still in action")
    game.gm_does("set", units=["b"], hp=0)
    expect(console).to_contain_text("Only Blue is still in action. The GM decides")
    expect(console).not_to_contain_text("Pilot s")
