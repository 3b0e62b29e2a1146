"""What every page owes its reader: their language, their text as text, and a way back."""

from playwright.sync_api import expect

from app.locales.language import Language
from tests.battle_files import HAWK, battle_file
from tests.browser.seats import PHONE

TRAP = "<img src=x onerror=alert(1)>\"'&%s{{7*7}}"


def test_the_switch_changes_the_language_and_keeps_the_page(desktop_game):
    page = desktop_game("A.b").player.page
    battle = page.url
    page.get_by_role("link", name="中文").click()
    expect(page.locator("#other-way-out")).to_have_text("结束回合")
    assert page.url == battle


def test_names_stay_text_wherever_they_are_shown(campaign, new_seat):
    member = campaign.join(TRAP)
    trapped = {"id": TRAP, "side": TRAP, "owner": member.id, "pilot": {"name": TRAP}}
    trapped["machine"] = {"name": TRAP, "weapons": [HAWK | {"name": TRAP}]}
    battle = campaign.start(battle_file("Ab", A=trapped) | {"title": TRAP})
    player = new_seat().sit(member, battle)
    player.tap(1, 0)
    player.commit()
    player.catch_up(campaign.gm.do(battle, "evade", unit="b")["step"])
    player.tap(0, 0)
    for region in "#sheet h3", "#order", "#people", "#log summary", ".brand":
        expect(player.page.locator(region)).to_contain_text(TRAP)
    expect(player.open_tab("roster")).to_contain_text(TRAP)
    expect(player.page.locator("img")).to_have_count(0)


def test_a_refusal_is_shown_in_the_players_language(game_on, new_seat):
    game = game_on(new_seat(PHONE, Language.ZH), "A..b")
    stale = new_seat(PHONE, Language.ZH)
    stale.page.route_web_socket("**/socket*", lambda socket: None)
    stale.context.add_cookies(game.player.context.cookies())
    stale.page.goto(game.player.page.url)
    game.player.end_turn()

    stale.press(stale.page.locator("#other-way-out"))
    expect(stale.page.locator("#notice")).to_have_text("这个决定已经做过了。")
    expect(stale.console.locator(".waiting")).to_be_visible()
    assert game.view["acting"] == ["b"]


def test_a_socket_that_goes_silent_is_noticed_and_the_page_catches_up(desktop_game, new_seat):
    game = desktop_game("A...b", order="bA")
    sleeper = new_seat()
    sleeper.page.clock.install()
    sockets = []

    def deaf_at_first(socket):
        sockets.append(socket)
        if len(sockets) > 1:
            socket.connect_to_server()

    sleeper.page.route_web_socket("**/socket*", deaf_at_first)
    sleeper.context.add_cookies(game.player.context.cookies())
    sleeper.page.goto(game.player.page.url)
    game.gm_does("move", unit="b", to=[2, 0])
    sleeper.page.clock.fast_forward(25_000)
    expect(sleeper.token("b")).to_have_attribute("data-at", "2,0")
    expect(sleeper.log.get_by_text("moves to C1")).to_have_count(1)
    expect(sleeper.page.locator("#offline")).to_be_hidden()


def test_plain_http_under_another_name_plays_copies_and_asks_no_other_host(campaign, new_seat):
    member = campaign.join("Mei")
    battle = campaign.start(battle_file("A..b", A={"owner": member.id}))
    site = f"http://table.test:{campaign.server.port}"
    player, asked = new_seat(PHONE), []
    player.page.on("request", lambda request: asked.append(request.url))
    player.page.goto(f"{site}/seat/{member.token}/?from=groupmessage")
    player.press(player.page.locator(".confirm"))
    player.press(player.page.get_by_role("link", name="Enter the battle"))
    player.wait_for_socket()
    player.end_turn()

    player.page.evaluate("addEventListener('copy', ({ target }) => (window.copied = target.value))")
    player.press(player.button("Copy a reminder for the chat"))
    assert player.page.evaluate("copied") == f"@GM Your turn: Pilot b, round 1. {site}/b/{battle}"
    assert all(url.startswith(f"{site}/") for url in asked)


def test_the_log_pages_back_and_links_its_terms_to_the_rules(desktop_game):
    game = desktop_game("Ab")
    game.gm.do(game.id, "attack", unit="A", weapon="hawk", targets=["b"])
    game.gm.do(game.id, "evade", unit="b")
    for turn in range(60):
        game.gm.do(game.id, "end", unit="bA"[turn % 2])
    player = game.player
    player.page.reload()
    expect(player.log.locator("summary")).to_have_count(0)
    player.press(player.button("Show earlier"))
    player.press(player.log.locator("summary"))
    player.photograph("working")
    with player.page.expect_popup() as opened:
        player.log.get_by_role("link", name="AC", exact=True).click()
    expect(opened.value.locator(":target")).to_have_id("rule-5-4")
