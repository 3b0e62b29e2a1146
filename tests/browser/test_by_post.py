from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.seats import on_both_devices

PICTURE = """
    ........
    .A..b...
    ........
    ......c."""
TOUGH = {"machine": {"hp": 9000}}


def look(player, name):
    player.photograph(name)
    found = Axe().run(player.page, options={"reporter": "no-passes"})
    assert not found.violations_count, found.generate_report()


@on_both_devices
def test_a_player_queues_a_turn_leaves_and_comes_back_to_watch_it(game_on, new_seat, device):
    game = game_on(new_seat(*device), PICTURE, order="bcA", A=TOUGH, b=TOUGH)
    player, page = game.player, game.player.page
    with page.expect_response("**/visit"):
        game.gm_does("pace", pace="post")

    player.tap(3, 1)
    player.tap(4, 1)
    look(player, "planning-ahead")
    player.commit()
    look(player, "queued")
    player.commit(page.locator("#queued button"))
    assert game.view["queued"] == {}
    player.tap(4, 1)
    player.commit()
    assert game.view["queued"]["A"]["commands"][0]["targets"] == ["b"]

    battle = page.url
    page.goto("about:blank")
    game.gm.do(game.id, "side_orders", side="red", reaction="counter", cover="never")
    for _ in range(2):
        game.gm.do(game.id, "attack", unit="b", weapon="gun", targets=["A"])
        game.gm.do(game.id, "end", unit="c")
    page.goto(battle)
    expect(page.locator(".absence")).to_be_visible()
    look(player, "since-your-last-visit")

    player.button("Watch what happened").click()
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "true")
    page.locator("#speed").select_option("4")
    page.wait_for_url(battle, timeout=30_000)
    player.wait_for_socket()
    expect(page.locator(".absence")).to_have_count(0)
    expect(page.locator(".deadline")).to_be_visible()
    look(player, "time-left")


def test_a_tab_that_was_hidden_is_told_what_it_missed(game):
    def set_hidden(hidden):
        page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    game = game(PICTURE, order="bcA", A=TOUGH)
    page = game.player.page
    with page.expect_response("**/visit"):
        game.gm_does("pace", pace="post")
    set_hidden(True)
    game.gm_does("attack", unit="b", weapon="gun", targets=["A"])

    set_hidden(False)

    expect(page.locator(".absence")).to_be_visible()
    with page.expect_response("**/visit"):
        game.player.button("Go to the board").click()
    page.reload()
    expect(page.locator(".absence")).to_have_count(0)
