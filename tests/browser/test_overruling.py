import pytest
from playwright.sync_api import expect

from app.locales.language import Language
from tests.battle_files import STRIKE, battle_file
from tests.browser.dashboard import Dashboard
from tests.browser.seats import DESKTOP, PHONE, on_both_devices

FIELD = """
    .......s
    .Ab...~~
    .Dc...~~
    ........"""


class Evening:
    def __init__(self, campaign, new_seat, device, language):
        self.api, self.ann, self.bo = campaign.gm, campaign.join("Ann"), campaign.join("Bo")
        hidden = {"hidden": True, "wave": "Second wave"}
        owners = {"A": {"owner": self.ann.id}, "D": {"owner": self.bo.id}}
        self.id = campaign.start(battle_file(FIELD, order="ADbc", s=hidden, **owners))
        self.player = new_seat().sit(self.ann, self.id)
        self.seat = new_seat(device, language).sit(self.api, self.id)
        self.gm = Dashboard(self.seat)

    def unit(self, unit):
        return self.api.view(self.id)["units"][unit]


@pytest.fixture
def evening(campaign, new_seat):
    return Evening(campaign, new_seat, DESKTOP, Language.EN)


@on_both_devices
def test_figures_are_typed_over_for_one_unit_or_several_and_undone(campaign, new_seat, device):
    evening = Evening(campaign, new_seat, *device)
    gm, page = evening.gm, evening.seat.page
    evening.seat.photograph("dashboard")
    gm.type_over("A", "hp", "-120")
    expect(gm.row("A").locator('[data-figure="hp"]')).to_have_value("744")
    expect(evening.player.log).to_contain_text("The GM sets the HP of Pilot A: 864 → 744.")

    gm.select("b", "c")
    page.locator('#several [name="mp"]').fill("＋５０")
    evening.seat.photograph("dashboard-selection")
    gm.do("Apply")
    assert [evening.unit(unit)["mp"] for unit in "Abc"] == [100, 150, 150]

    gm.do("Undo")
    expect(evening.player.log.locator(".undone")).to_have_count(2)
    line = evening.seat.open_tab("log").locator("li", has_text="744")
    gm.steps(line.get_by_role("button").click)
    assert evening.unit("A")["hp"] == 864
    evening.seat.photograph("log-undone")


def test_a_push_leaves_what_is_being_typed_and_what_is_ticked(evening):
    evening.gm.select("b")
    other = evening.gm.row("b")
    evening.gm.row("c").locator('[data-figure="hp"]').fill("12")
    evening.gm.steps(lambda: evening.api.do(evening.id, "set", units=["b", "c"], hp=500))

    expect(other.locator('[data-figure="hp"]')).to_have_value("500")
    expect(other.locator("[data-select]")).to_be_checked()
    evening.gm.steps(lambda: evening.seat.page.keyboard.type("3\n"))
    assert evening.unit("c")["hp"] == 123


def test_a_step_reaches_idle_consoles_and_the_gms_list_without_a_request(campaign, new_seat):
    evening, asked = Evening(campaign, new_seat, DESKTOP, Language.EN), []
    evening.gm.select("b")
    expect(evening.seat.page.locator('[data-pane="roster"][data-current]')).to_be_visible()
    for seat in evening.seat, evening.player:
        seat.page.on("request", lambda request: asked.append(request.url))

    evening.ann.do(evening.id, "end", unit="A")
    step = evening.api.do(evening.id, "set", units=["b"], hp=432)["step"]

    for seat in evening.seat, evening.player:
        seat.catch_up(step)
        expect(seat.console).to_contain_text("Pilot D")
    row = evening.seat.page.locator('tr[data-unit="b"]')
    expect(row.locator('[data-figure="hp"]')).to_have_value("432")
    expect(row.locator("[data-select]")).to_be_checked()
    assert [url for url in asked if "/static/" not in url] == []


@on_both_devices
def test_units_are_placed_painted_round_added_and_revealed(campaign, new_seat, device):
    evening = Evening(campaign, new_seat, *device)
    gm, seat, player = evening.gm, evening.seat, evening.player
    gm.select("b")
    gm.press("Place")
    gm.tap(4, 3)
    expect(player.token("b")).to_have_attribute("data-at", "4,3")

    ground = player.page.locator("#ground").inner_html()
    gm.press("Terrain")
    seat.page.get_by_label(seat.says("Sky"), exact=True).check()
    seat.page.locator('[name="rectangle"]').check()
    seat.tap(3, 2)
    seat.photograph("painting")
    gm.tap(4, 3)
    gm.press("Done")
    assert evening.api.view(evening.id)["map"][2:] == ["...^^.~~", "...^^..."]
    expect(player.log).to_contain_text("The GM repaints D3 … E4: Sky.")
    assert player.page.locator("#ground").inner_html() != ground

    seat.open_tab("console")
    seat.photograph("reminder")
    gm.do("Move to safety at %(cell)s", cell="F4")

    gm.press("Add", "#gm-bar")
    seat.tap(4, 0)
    gm.dialog.locator("#count").fill("many")
    gm.press("Add", "#dialog")
    expect(gm.dialog.locator("#count")).to_have_attribute("aria-invalid", "true")
    seat.photograph("adding")
    gm.dialog.locator("#count").fill("2")
    gm.do("Add", "#dialog")
    expect(gm.dialog).to_be_hidden()
    expect(player.page.locator("#tokens .token")).to_have_count(6)

    seat.open_tab("roster")
    gm.do("Reveal")
    expect(player.token("s")).to_be_visible()


def test_a_turn_is_lent_paused_and_an_open_attack_cancelled(evening):
    gm, seat, player = evening.gm, evening.seat, evening.player
    lend = seat.page.get_by_label(seat.says("Lend %(unit)s to another player", unit="Pilot D"))
    gm.steps(lambda: lend.select_option(label="Ann"))
    assert evening.unit("D")["owner"] == evening.ann.id
    assert (
        "Pilot D was lent while you were away" in evening.bo.visitor().get(f"/b/{evening.id}").text
    )

    seat.open_tab("log")
    gm.do("Undo only this")
    assert evening.unit("D")["owner"] == evening.bo.id

    gm.do("Pause")
    expect(player.page.locator("#paused")).to_be_visible()
    player.photograph("paused")
    gm.do("Resume")
    expect(player.page.locator("#paused")).to_be_hidden()

    gm.steps(lambda: evening.ann.do(evening.id, **STRIKE))
    gm.select("b")
    gm.choose("more", "Surrender")
    expect(player.log).to_contain_text("is cancelled at no cost")
    expect(player.token("b")).to_have_count(0)


def test_a_modifier_shows_in_the_odds_until_a_mask_hides_them(evening):
    gm, seat, player = evening.gm, evening.seat, evening.player
    gm.press("Modifier")
    gm.dialog.locator("#name").fill("Minovsky particles")
    gm.dialog.locator("#m1-changes").select_option("ab")
    gm.dialog.locator("#m1-by").fill("−2")
    gm.dialog.get_by_label(seat.says("Blue")).check()
    seat.photograph("modifier")
    gm.do("Apply", "#dialog")
    player.tap(2, 1)
    expect(player.console.locator(".matchup")).to_contain_text("Minovsky particles")

    gm.select("b")
    gm.choose("more", "Mask the sheet")
    expect(player.console).to_contain_text("the odds are unknown")
    expect(player.console.locator(".matchup")).to_contain_text("Unscathed")
    player.commit()
    evening.api.do(evening.id, "counter", unit="b", weapon="hawk")
    evening.api.do(evening.id, "decline", unit="c")
    player.log.locator("summary").first.click()
    player.page.locator("#order").get_by_role("button", name="Pilot b").click()
    expect(player.console).to_contain_text("Its sheet is masked")
    player.photograph("masked")
    seat.photograph("in-force")


def test_the_gm_views_the_battle_as_a_player_and_can_do_nothing_there(campaign, new_seat):
    evening = Evening(campaign, new_seat, DESKTOP, Language.EN)
    with evening.seat.context.expect_page() as opened:
        evening.seat.open_tab("gm_table").get_by_role("link", name="Ann").click()
    preview = opened.value
    expect(preview.locator("#previewing")).to_have_text("You see what Ann sees.")

    evening.api.do(evening.id, "set", units=["s", "b"], hp=77)
    expect(preview.locator("#log li")).to_have_count(2)
    expect(preview.locator("#console")).to_have_attribute("data-step", "2")
    expect(preview.locator("#tokens .token")).to_have_count(4)
    preview.locator("#other-way-out").click()
    expect(preview.locator("#notice")).to_contain_text("only a preview")
    assert evening.api.view(evening.id)["step"] == 2


def test_typing_goes_on_in_a_row_that_a_push_moves_or_changes(evening):
    gm, keyboard = evening.gm, evening.seat.page.keyboard
    gm.row("A").locator('[data-figure="hp"]').click()
    gm.steps(lambda: evening.api.do(evening.id, "set", units=["A"], hp=500))
    keyboard.type("-1")
    gm.steps(lambda: evening.api.do(evening.id, "reorder", units=["A"], before="c"))
    keyboard.type("2")
    gm.steps(lambda: evening.api.do(evening.id, "reorder", units=["A"], before="D"))
    gm.steps(lambda: keyboard.type("0\n"))
    assert evening.unit("A")["hp"] == 380


def test_a_side_is_selected_without_its_fallen_or_hidden_and_a_wave_is_removed(evening):
    gm, page = evening.gm, evening.seat.page
    gm.steps(lambda: evening.api.do(evening.id, "set", units=["c"], hp=0))
    evening.seat.open_tab("roster")
    gm.press("Red", ".dashboard")
    expect(page.locator("tr:has([data-select]:checked)")).to_have_attribute("data-unit", "b")

    page.get_by_role("button", name="Second wave").click()
    gm.choose("more", "Remove hidden units")
    assert "s" not in evening.api.view(evening.id)["units"]
    gm.do("Undo")
    expect(evening.seat.token("s")).to_have_count(1)


def test_undo_spares_a_move_that_has_not_reached_the_gms_page(campaign, new_seat):
    battle, seat = campaign.start(battle_file("A..b")), new_seat()
    campaign.gm.do(battle, "set", units=["b"], hp=500)
    seat.page.route_web_socket("**/socket*", lambda socket: None)
    seat.visit(campaign.gm, f"/b/{battle}")
    moved = campaign.gm.do(battle, "move", unit="A", to=[1, 0])

    seat.button("Undo").first.click()

    expect(seat.page.locator("#notice")).to_contain_text("Somebody has just acted")
    assert campaign.gm.view(battle) == moved


def test_the_line_of_an_absent_player_leaves_room_for_the_name(campaign, new_seat):
    evening = Evening(campaign, new_seat, PHONE, Language.ZH)
    line = evening.seat.console.locator(".waiting li", has_text="Pilot D")
    assert line.bounding_box()["height"] < 80


def test_the_units_show_even_if_the_first_frame_outruns_a_script(campaign, new_seat):
    ann, seat, held = campaign.join("Ann"), new_seat(), []
    battle = campaign.start(battle_file("A.b", A={"owner": ann.id}))
    seat.context.request.post(f"{campaign.server.url}/seat/{campaign.gm.token}", max_redirects=0)
    seat.page.route("**/js/gm.js", lambda route: held.append(route))
    seat.page.goto(f"{campaign.server.url}/b/{battle}", wait_until="commit")
    seat.wait_for_socket()
    held[0].continue_()

    expect(seat.page.locator(".dashboard tbody tr")).to_have_count(2)
