"""On the shortest phone the board comes first, and a decision needs no scrolling."""

import pytest
from playwright.sync_api import expect

from app.locales.language import Language
from tests.battle_files import GUN, HAWK, battle_file
from tests.browser.seats import PHONE, SHORTEST

HALF = SHORTEST["height"] / 2
ARMED = {"machine": {"weapons": [HAWK, GUN | {"range": [1, 4], "locks": 2}]}}


@pytest.fixture
def phone(new_seat):
    def new(language=Language.EN):
        seat = new_seat(PHONE, language, reduced_motion="reduce")
        seat.page.set_viewport_size(SHORTEST)
        return seat

    return new


def board_height(seat):
    return seat.page.locator("#viewport").bounding_box()["height"]


def assert_all_in_sight(seat, selector):
    controls = seat.page.locator(selector).locator("visible=true").all()
    assert controls
    for control in controls:
        expect(control).to_be_in_viewport(ratio=1)
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    return [control.bounding_box() for control in controls]


@pytest.mark.parametrize(("role", "language"), [("player", Language.ZH), ("gm", Language.EN)])
def test_a_turn_and_a_reaction_fit(campaign, phone, role, language):
    member = campaign.join("Mei") if role == "player" else campaign.gm
    own = ARMED | {"owner": member.id if role == "player" else None, "hp": 200}
    file = battle_file("A.c~ B..~", order="ABc", A=own, B=own, c=ARMED | {"hp": 50})
    battle = campaign.start(file)
    seat = phone(language).sit(member, battle)

    for cell in (1, 0), (2, 0):
        seat.tap(*cell)
        assert board_height(seat) >= HALF
        row = assert_all_in_sight(seat, ".action-row .button")
        assert len({box["y"] for box in row}) == 1
    assert_all_in_sight(seat, "#confirm, #toggle-mercy")
    seat.photograph(f"{role}-turn")

    seat.press(seat.page.locator("#other-way-out"))
    expect(seat.console.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert campaign.gm.view(battle)["step"] == 1
    seat.commit()
    campaign.gm.do(battle, "move", unit="B", to=[2, 1])
    # Seen first, or the console would stay with B and ask about it before A.
    seat.catch_up(campaign.gm.do(battle, "end", unit="B")["step"])
    strike = campaign.gm.do(battle, "attack", unit="c", weapon="gun", targets=["A", "B"])
    seat.catch_up(strike["step"])

    seat.choose("radio", "Counter")
    assert len(assert_all_in_sight(seat, ".fighter, .choice, .counters .chip, #confirm")) == 8
    assert seat.page.locator("#console-body").evaluate("b => b.scrollHeight <= b.clientHeight")
    expect(seat.console.locator(".choice > :is(b, .key-figure):visible")).to_have_count(6)
    seat.photograph(f"{role}-reaction")
    seat.open_drawer("details")
    expect(seat.console.locator(".plot:visible")).to_have_count(3)

    seat.commit()
    reacted = (each for each in campaign.gm.log(battle) if each["kind"] == "reacted")
    assert {each["unit"]: each["reaction"] for each in reacted} == {"A": "counter", "B": "shield"}


def test_news_and_chat_leave_the_fighters_in_sight(campaign, game_on, phone):
    game = game_on(phone(), "....... " * 14 + "...Ab..", order="bA")
    player = game.player
    game.gm_does("attack", unit="b", weapon="hawk", targets=["A"])
    player.commit()
    campaign.say(game.gm, "Your turn, Mei.")

    board = player.page.locator("#viewport").bounding_box()
    assert board["height"] >= HALF
    for news in player.page.locator("#ticker"), player.page.locator("#overheard"):
        expect(news).to_be_visible()
        box = news.bounding_box()
        assert box["y"] >= board["y"] + board["height"] or box["y"] + box["height"] <= board["y"]
    for unit in "Ab":
        expect(player.token(unit)).to_be_in_viewport(ratio=0.8)
    player.press(player.page.locator("#ticker"))
    expect(player.log).to_be_visible()


def test_the_view_follows_whoever_acts_unless_it_has_just_been_moved(game_on, phone):
    player = phone()
    player.page.clock.install()
    game = game_on(player, f"A{'.' * 20}b{'.' * 20}C{'.' * 20}d")
    player.end_turn()
    expect(player.token("b")).to_be_in_viewport(ratio=0.8)
    game.gm_does("end", unit="b")
    expect(player.token("C")).to_be_in_viewport(ratio=0.8)

    player.page.locator("#viewport").dispatch_event("touchmove", {"touches": []})
    game.gm_does("end", unit="C")
    expect(player.page.locator("#finder")).to_have_text("Pilot d")
    expect(player.token("C")).to_be_in_viewport(ratio=0.8)

    player.page.clock.fast_forward(5000)
    game.gm_does("move", unit="d", to=[62, 0])
    expect(player.token("d")).to_be_in_viewport(ratio=0.8)


@pytest.mark.parametrize("order", ["ASb", "bSA"])
def test_a_docked_player_opens_the_battle_on_their_ship(campaign, phone, order):
    mei, sea = campaign.join("Mei"), "." * 40
    picture = f"Ab{sea} " + f"..{sea} " * 20 + f"{sea[4:]}S..... " + f"..{sea} " * 5
    file = battle_file(picture, order=order, A={"owner": mei.id}, S={"machine": {"size": "ship"}})
    del file["units"][0]["at"]
    file["units"][0]["aboard"] = "S"

    seat = phone().sit(mei, campaign.start(file))

    seat.photograph(f"docked-{order}")
    launch_cells = seat.page.locator("#under .tile").all()
    assert bool(launch_cells) == order.startswith("A")
    for each in seat.token("S"), *launch_cells:
        expect(each).to_be_in_viewport(ratio=0.8)


@pytest.mark.parametrize("language", Language)
def test_a_line_of_dialogue_leaves_the_reactions_picture_uncovered(game_on, phone, language):
    game = game_on(phone(language), "Ab", order="bA")
    page = game.player.page
    game.gm_does("attack", unit="b", weapon="hawk", targets=["A"])
    game.gm_does(
        "say", unit="b", text="Stand aside, all of you. The courier is mine, and so is the mail."
    )

    expect(page.locator(".dialogue")).to_be_in_viewport(ratio=1)
    picture, line = (page.locator(each).bounding_box() for each in ("#face-off", ".dialogue"))
    game.player.photograph("line-and-reaction")
    assert picture["y"] + picture["height"] <= line["y"]
    assert picture["height"] > 2 * line["height"]
