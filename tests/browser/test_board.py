"""Looking around, and what a push may and may not do."""

from playwright.sync_api import expect

from app.locales.language import Language
from tests.browser.seats import PHONE

WIDE = " ".join(["A.B....c" + "." * 32, *["." * 40] * 29])


def view_of(seat):
    return seat.page.locator("#layers").bounding_box()


def test_a_unit_shows_its_sheet_and_how_far_it_can_move_and_strike(game):
    game = game("A....b.... ..........", order="bA", b={"machine": {"move": 1}, "mp": 200})
    player = game.player
    player.tap(5, 0)
    expect(player.page.locator("#sheet")).to_contain_text("35d10")
    expect(player.page.locator("#sheet")).to_contain_text(player.says("Super strike"))
    assert player.lit_cells() == {(4, 0), (6, 0), (5, 1)}
    assert player.page.locator("#under .in-range").get_attribute("d")
    player.photograph("sheet")


def test_a_push_keeps_the_plan_the_open_panels_and_the_view(game):
    game = game(WIDE, B={"owner": None})
    player = game.player
    player.tap(3, 1)
    player.open_drawer("more")
    player.press(player.button("Sheet"))
    before = view_of(player)

    game.gm_does("move", unit="B", to=[6, 0])
    game.gm_does("attack", unit="B", weapon="hawk", targets=["c"])
    expect(player.gold).to_be_disabled()
    game.gm_does("evade", unit="c")

    expect(player.gold).to_have_text(player.says("Move to %(cell)s", cell="D2"))
    expect(player.page.locator("#sheet")).to_be_visible()
    assert view_of(player) == before


def test_a_plan_that_stops_being_legal_is_dropped(desktop_game):
    game = desktop_game("A.B....c", B={"owner": None})
    game.player.tap(3, 0)
    game.gm_does("move", unit="B", to=[3, 0])
    expect(game.player.gold).to_be_disabled()
    expect(game.player.page.locator(".ghost")).to_have_count(0)


def test_the_mouse_zooms_and_pans_without_picking(desktop_game):
    player = desktop_game(WIDE).player
    start = view_of(player)
    player.page.mouse.move(400, 300)
    player.page.mouse.wheel(0, -400)
    expect(player.page.locator("#layers")).not_to_have_css("width", f"{start['width']:g}px")
    zoomed = view_of(player)
    player.page.mouse.down()
    player.page.mouse.move(300, 250, steps=5)
    player.page.mouse.up()
    assert zoomed["width"] > start["width"]
    assert round(zoomed["x"] - view_of(player)["x"]) == 100
    expect(player.page.locator("#commit .why, .ghost")).to_have_count(0)


def test_fingers_pan_and_pinch_and_a_button_finds_the_way_back(game_on, new_seat):
    player = game_on(new_seat(PHONE, Language.ZH), WIDE).player
    touch = player.context.new_cdp_session(player.page)

    def gesture(*frames):
        for index, points in enumerate([*frames, []]):
            kind = "touchStart" if index == 0 else "touchMove" if points else "touchEnd"
            if not points:
                player.page.wait_for_timeout(
                    200
                )  # A finger that rests before it lifts flings nothing.
            fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    start = view_of(player)
    gesture(*([(160 - apart, 200), (200 + apart, 200)] for apart in range(0, 50, 10)))
    assert view_of(player)["width"] > start["width"] * 1.5
    gesture(*([(x, 220)] for x in range(320, 40, -40)))
    expect(player.page.locator("#finder")).to_be_visible()
    player.photograph("finder")
    expect(player.token("A")).not_to_be_in_viewport()
    player.press(player.page.locator("#finder"))
    expect(player.token("A")).to_be_in_viewport()

    player.page.locator("#viewport").evaluate("view => view.scrollTo(900, 900)")
    player.press(player.page.locator("#fit"))
    expect(player.page.locator("#layers")).to_be_in_viewport(ratio=1)


def test_a_turn_and_a_reaction_are_played_by_keyboard_alone(desktop_game):
    game = desktop_game("A...b")
    player = game.player

    def keys(*names):
        for name in names:
            expect(player.page.locator(".changing")).to_have_count(0)
            player.page.keyboard.press(name)
            player.settle()

    keys("b", "ArrowRight", "ArrowRight", "ArrowRight", "Enter", "ArrowRight", "Enter")
    expect(player.page.locator("#cursor-says")).to_contain_text("E1 Pilot b")
    keys("c", "Enter")
    player.catch_up(3)
    game.gm_does("evade", unit="b")
    game.gm_does("attack", unit="b", weapon="hawk", targets=["A"])
    keys("b", "c", "Shift+Tab", "Shift+Tab", "Enter", "c", "Enter")
    player.catch_up(6)
    assert game.unit("A")["at"] == [3, 0]
    assert game.logged("reacted")[1]["reaction"] == "evade"


def test_everyone_sees_a_ping(game, new_seat):
    game = game("A...b")
    gm = new_seat().sit(game.gm, game.id)
    game.player.press(game.player.page.locator("#ping"))
    game.player.tap(2, 0)
    expect(gm.page.locator("#effects .pinger")).to_have_text("Mei")
    expect(game.player.page.locator(".ghost")).to_have_count(0)


def test_a_token_slides_and_an_explosion_shows_unless_motion_is_reduced(game_on, new_seat):
    record = """
        window.shown = [];
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...args) {
            shown.push("slide");
            return animate.apply(this, args);
        };
        addEventListener("animationend", (event) => shown.push(event.animationName), true);
    """
    ring = {"name": "ring", "method": "area", "shape": "ring", "reach": 1, "damage": 999, "en": 0}
    seen = {}
    for motion in "no-preference", "reduce":
        seat = new_seat(reduced_motion=motion)
        seat.context.add_init_script(record)
        game = game_on(seat, "Ab..c", order="cbA", b={"machine": {"weapons": [ring]}})
        game.gm_does("move", unit="c", to=[3, 0])
        game.gm.do(game.id, "area_attack", unit="b", weapon="ring")
        expect(seat.page.locator("#effects .hit")).to_have_text("−999")
        expect(seat.page.locator("#effects .effect")).to_have_count(0)
        seen[motion] = set(seat.page.evaluate("shown"))
    assert seen == {"no-preference": {"slide", "fade", "rise", "burst"}, "reduce": {"fade"}}
