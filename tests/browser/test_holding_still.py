"""The board never moves between the taps of a plan, whatever happens around it."""

from playwright.sync_api import expect

from tests.browser.seats import PHONE, on_both_devices

EMPTY_ROWS = "........ " * 24
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def board_place(seat):
    seat.page.evaluate(PAINTED)
    return seat.page.locator("#layers").bounding_box()


def view_height(seat):
    return seat.page.locator("#viewport").bounding_box()["height"]


def scroll_to(seat, top):
    seat.page.locator("#viewport").evaluate("(view, top) => view.scrollTo(0, top)", top)


def tap_and_see_it_stay(seat, *cells):
    """Aims every tap before the first, as a quick finger does."""
    box = board_place(seat)
    size = box["width"] / seat.page.locator(".columns span").count()
    press = seat.page.touchscreen.tap if seat.touch else seat.page.mouse.click
    for x, y in cells:
        press(box["x"] + (x + 0.5) * size, box["y"] + (y + 0.5) * size)
        seat.settle()
        assert board_place(seat) == box


def test_at_the_bottom_edge_as_the_news_goes_and_until_the_turn_is_over(game):
    game = game(f"{EMPTY_ROWS} A..b...c")
    player = game.player
    game.gm_does("set", units=["c"], hp=5)
    scroll_to(player, 9999)
    height = view_height(player)

    tap_and_see_it_stay(player, (2, 24), (3, 24))
    assert view_height(player) > height
    expect(player.gold).to_contain_text("Pilot b")

    player.commit()
    view, board = (player.page.locator(each).bounding_box() for each in ("#viewport", "#layers"))
    assert view["y"] + view["height"] - board["y"] - board["height"] < board["width"] / 8


def test_at_the_top_edge_as_a_tap_brings_the_console_back_and_the_header_shrinks(game):
    player = game("A..b....").player
    player.open_tab("log")
    top = player.page.locator("#viewport").bounding_box()["y"]

    tap_and_see_it_stay(player, (2, 0), (3, 0))
    assert player.page.locator("#viewport").bounding_box()["y"] < top
    expect(player.gold).to_contain_text("Pilot b")


def test_as_news_covers_the_tapped_row_but_not_once_a_forecast_covers_the_target(game_on, new_seat):
    player = new_seat(PHONE)
    game = game_on(player, f"{EMPTY_ROWS} A..b...c {EMPTY_ROWS}")
    player.token("A").evaluate("token => token.scrollIntoView({ block: 'end' })")

    tap_and_see_it_stay(player, (2, 24))
    height, place = view_height(player), board_place(player)
    game.gm_does("set", units=["c"], hp=5)
    assert board_place(player) == place
    assert view_height(player) < height

    player.token("b").evaluate("token => token.scrollIntoView({ block: 'end' })")
    player.tap(3, 24)
    assert board_place(player) != place
    expect(player.token("b")).to_be_in_viewport(ratio=0.8)


@on_both_devices
def test_as_a_tap_chooses_another_unit_at_the_edge_of_the_view(game_on, new_seat, device):
    player = new_seat(*device)
    game_on(player, f"A....... {EMPTY_ROWS * 2} ....B... {EMPTY_ROWS} c.......", order="ABc")
    player.token("B").evaluate("token => token.scrollIntoView({ block: 'end' })")

    tap_and_see_it_stay(player, (4, 49), (4, 48))
    expect(player.console).to_have_attribute("data-spotlight-unit", "B")
    expect(player.gold).to_contain_text("E49")
