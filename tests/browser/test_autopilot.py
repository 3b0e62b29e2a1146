import pytest
from playwright.sync_api import expect

from app.locales.language import Language
from tests.battle_files import battle_file, sturdy
from tests.browser.seats import PHONE
from tests.servers import Server, next_frame


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"), autopilot_pace="0.05")
    yield server
    server.close()


def test_one_player_fights_it_to_the_end(campaign, new_seat):
    ann = campaign.join("Ann")
    tireless = {"en": 9000}
    grunt = {"hp": 100, "machine": tireless, "pilot": {"named": False}}
    hero = {"owner": ann.id, "machine": tireless | {"hp": 90_000}, "pilot": {"melee": 20}}
    battle = campaign.start(battle_file("A.........b  ..........c", A=hero, b=grunt, c=grunt))
    campaign.gm.do(battle, "side_autopilot", side="red", on=True)
    player = new_seat().sit(ann, battle)

    def decided(view):
        return all(view["units"][unit]["hp"] <= 0 for unit in "bc")

    def up_to_ann(stream, after):
        return next_frame(
            stream, lambda view: view.get("step", 0) > after and (view["prompts"] or decided(view))
        )

    with ann.stream(battle) as stream:
        view = up_to_ann(stream, 0)
        while not decided(view):
            player.catch_up(view["step"])
            if view["acting"]:
                player.press(player.page.locator("#suggest"))
                player.photograph("autopilot-suggestion")
            else:
                player.choose("radio", "Evade")
            expect(player.page.locator(".changing")).to_have_count(0)
            player.press(player.gold)
            view = up_to_ann(stream, view["step"])

    assert "finished" not in [event["kind"] for event in ann.log(battle)]
    gm = new_seat().sit(campaign.gm, battle)
    gm.commit(gm.button("Finish: %(side)s wins", side="Blue"))
    expect(player.console).to_contain_text("Blue wins")


def test_a_player_steps_away_and_takes_over_again(game):
    game = game("A...........b")
    player = game.player
    player.open_drawer("more")
    player.press(player.button("Autopilot"))
    expect(player.log).to_contain_text("F1")
    player.catch_up(game.view["step"])
    player.photograph("autopilot-stepped-away")
    player.commit(player.button("Take over"))
    assert game.view["autopilot"]["units"] == []


def test_a_player_steps_away_without_waiting_for_their_turn(game_on, new_seat):
    game = game_on(new_seat(PHONE, Language.ZH), "A...b", order="bA")
    switch = game.player.open_tab("roster").get_by_role("switch")
    game.player.press(switch)
    expect(switch).to_be_checked()
    assert game.view["autopilot"]["units"] == ["A"]


def test_the_gm_switches_it_on_undoes_and_goes_on(campaign, new_seat):
    battle = campaign.start(sturdy(battle_file("a...B  c....", order="aBc")))
    gm = new_seat().sit(campaign.gm, battle)
    units = gm.open_tab("roster")
    units.locator('[data-unit="c"] [data-select]').check()
    units.locator("#menu-autopilot").select_option(label=gm.says("Hold position"))
    expect(units.locator('[data-unit="c"] .stance')).to_have_text(gm.says("Hold position"))
    gm.press(units.locator('[data-unit="a"]').get_by_role("switch"))
    expect(gm.page.locator("#console.reaction")).to_be_attached()
    gm.photograph("autopilot-units")
    gm.open_tab("gm_table")
    gm.press(gm.button("Undo").first)
    expect(gm.page.locator("#halted")).to_be_visible()
    gm.photograph("autopilot-halted")
    gm.press(gm.button("Go on"))
    expect(gm.page.locator("#halted")).to_be_hidden()
    expect(gm.page.locator("#console.reaction")).to_be_attached()


def test_one_click_starts_the_first_battle_with_it_flying_the_grunts(campaign, new_seat):
    gm = new_seat().visit(campaign.gm, f"/c/{campaign.id}")
    gm.press(gm.button("Start this battle"))
    gm.wait_for_socket()
    view = campaign.gm.view(gm.page.url.rpartition("/")[2])
    assert view["autopilot"]["units"] == ["zaku1", "zaku2", "zaku3", "dopp1", "dopp2"]


def test_a_new_campaign_offers_a_battle_alone(campaign, new_seat):
    gm = new_seat(PHONE, Language.ZH).visit(campaign.gm, f"/c/{campaign.id}")
    gm.page.locator("#alone").scroll_into_view_if_needed()
    gm.photograph("autopilot-alone")
    gm.press(gm.page.locator("#alone > form button"))
    gm.press(gm.page.locator("#solo-briefing .confirm"))  # Until then, no grunt takes its turn.
    expect(gm.gold).to_be_visible()
    view = campaign.gm.view(gm.page.url.rpartition("/")[2])
    assert view["autopilot"]["units"] == ["zaku1", "zaku2", "zaku3"]


def test_the_line_up_asks_how_hard_it_is(campaign, new_seat):
    gm = new_seat(PHONE, Language.ZH).visit(
        campaign.gm, f"/c/{campaign.id}/scenarios/first-sortie/line-up"
    )
    gm.photograph("autopilot-line-up")
    gm.press(gm.button("How hard is this?"))
    expect(gm.page.locator("#in-words")).to_be_visible(timeout=120_000)
    expect(gm.page.locator("#chances")).to_be_hidden()
    gm.press(gm.page.locator("#study-fold summary"))
    expect(gm.page.locator("#fates tbody tr")).to_have_count(9)
    gm.photograph("difficulty-running")
    gm.press(gm.button("Cancel"))
    expect(gm.button("Start again")).to_be_visible()
    expect(gm.page.locator("#chances")).to_be_visible()
