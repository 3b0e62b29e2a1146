"""A campaign's life, by clicking: a pilot, a machine, a capture, a restart and a second server."""

from playwright.sync_api import expect

from app.locales.language import Language
from tests.browser.seats import PHONE, cell_of

# Its area weapon needs no roll, reaches the whole first map, and just disables a Zaku II.
STAT_BLOCK = """\
雷鸣
HP：1200 EN：110
攻击力：18 防御力：17 机动力：20 移动力：6
适应：宇宙，地上
光束剑：光束格斗，1格，40D10，EN10
电磁脉冲：MAP周围12格，伤害900，EN60
"""


def test_a_campaign_lasts_through_two_battles_a_restart_and_a_move(start_server, new_seat):
    server = start_server()
    gm, mei = new_seat(), new_seat(PHONE, Language.ZH)
    found_and_join(server, gm, mei)
    paste_a_machine(gm)
    build_a_pilot(mei)

    gm.follow("Set up this battle")
    start_from_the_line_up(gm, mei)
    pass_until_called(gm, mei)
    mei.pick_weapon("电磁脉冲")
    mei.commit()
    gm.catch_up(mei.step)
    gm.commit(gm.open_tab("gm_table").get_by_role("button", name="Blue wins"))  # Dopps or no Dopps
    confirm_the_result(gm, "Three in one blow")
    expect(gm.page.locator(".prizes .machine-card")).to_have_count(3)

    server.restart()
    mei.follow("Result and awards")
    expect(mei.page.locator(".outcome.won")).to_contain_text("Three in one blow")
    spend_the_award_and_change_machines(mei)

    gm.follow("Campaign home")
    gm.follow("Choose a battle")
    gm.press(gm.page.locator("#shipped").get_by_role("link", name="First Sortie"))
    start_from_the_line_up(gm, mei)
    pass_until_called(gm, mei)
    expect(mei.console.locator(".head")).to_contain_text("扎古２")
    moved_to = move(mei)

    file = export(gm)
    server.kill()
    gm, mei = new_seat(), new_seat(PHONE, Language.ZH)
    arrive(start_server(), file, gm, mei)
    expect(mei.page.locator("#history")).to_contain_text("Three in one blow")
    expect(mei.page.locator("#hangar .captured")).to_have_count(3)
    mei.photograph("home-imported")
    for seat in gm, mei:
        seat.follow("Enter the battle")
        seat.wait_for_socket()
    assert place_of_the_squad(mei) == moved_to
    pass_until_called(gm, mei)
    mei.end_turn()
    gm.catch_up(mei.step)
    gm.commit(gm.open_tab("gm_table").get_by_role("button", name="Red wins"))
    confirm_the_result(gm, "Fell back")

    mei.follow("Result and awards")
    expect(mei.page.locator(".outcome.lost")).to_contain_text("Fell back")
    mei.follow("Spend %(name)s's award", name="林")
    expect(mei.page.locator("#shooting")).to_have_value("15")
    expect(mei.page.locator("#points-left")).to_have_text("2")
    expect(mei.page.locator(".record dd")).to_have_text(["2", "3", "3"])


def found_and_join(server, gm, mei):
    gm.page.goto(server.host_link)
    gm.page.get_by_label("Campaign name").fill("Ashen Tide")
    gm.press(gm.button("Create campaign"))
    mei.page.goto(gm.page.get_by_role("textbox", name="Invite link").input_value())
    mei.page.get_by_label(mei.says("Your name")).fill("小雨")
    mei.press(mei.button("Take a seat"))


def paste_a_machine(gm):
    gm.follow("Paste a stat block")
    gm.page.locator("#text").fill(STAT_BLOCK)
    gm.press(gm.button("Save as Ours"))
    gm.follow("Home")
    expect(gm.page.locator("#hangar")).to_contain_text("雷鸣")


def build_a_pilot(mei):
    """With 2 points left, where the next of shooting costs 4."""
    mei.follow("Build your pilot")
    mei.page.locator("#name").fill("林")
    mei.page.locator("#machine").select_option(label="雷鸣")
    mei.page.locator("#shooting").fill("14")
    mei.page.locator("#evasion").fill("8")
    expect(mei.page.locator("#points-left")).to_have_text("2")
    expect(mei.page.locator("#shooting-up")).to_be_disabled()
    save_and_go_home(mei)


def spend_the_award_and_change_machines(mei):
    mei.follow("Spend %(name)s's award", name="林")
    mei.press(mei.page.locator("#shooting-up"))
    expect(mei.page.locator("#points-left")).to_have_text("0")
    mei.page.locator("#machine").select_option(index=2)
    save_and_go_home(mei)
    expect(mei.page.locator("#hangar .captured").first).to_contain_text("林")


def save_and_go_home(mei):
    mei.press(mei.button("Save"))
    expect(mei.page.locator(".pilot-card")).to_contain_text("林")
    mei.follow("Home")


def start_from_the_line_up(gm, mei):
    """She flies alone, and nothing moves by itself."""
    for row in 2, 3, 4:
        gm.page.locator(f"#who-{row}").select_option(label="Nobody")
        expect(gm.page.locator(".seats .vacant")).to_have_count(row - 1)
    gm.page.locator("#autopilot").uncheck()
    gm.press(gm.button("Start this battle"))
    mei.follow("Enter the battle")
    for seat in gm, mei:
        seat.wait_for_socket()


def pass_until_called(gm, mei):
    """Initiative is rolled, so the GM's grunts stand still until it is her turn."""
    while not mei.console.get_attribute("data-called"):
        gm.catch_up(mei.step)
        gm.end_turn()
        mei.catch_up(gm.step)


def place_of_the_squad(mei):
    return cell_of(mei.page.locator("#tokens .livery-0").get_attribute("data-at"))


def move(mei):
    x, y = place_of_the_squad(mei)
    mei.tap(x + 1, y)
    mei.end_turn()
    assert place_of_the_squad(mei) == (x + 1, y)
    return x + 1, y


def confirm_the_result(gm, line):
    gm.follow("Result and awards")
    gm.page.get_by_label("A line for the history").fill(line)
    gm.press(gm.button("Confirm the result"))
    expect(gm.page.locator(".outcome")).to_contain_text(line)


def export(gm):
    gm.press(gm.page.locator(".brand"))
    gm.follow("Members")
    gm.follow("Campaign settings and export")
    with gm.page.expect_download() as download:
        gm.follow("Export the campaign")
    return download.value.path()


def arrive(server, file, gm, mei):
    gm.page.goto(server.host_link)
    gm.page.locator("#import [type=file]").set_input_files(file)
    gm.press(gm.button("Import"))
    mei.page.goto(gm.page.get_by_role("textbox", name="A personal link for 小雨").input_value())
    mei.press(mei.button("Continue as %(name)s", name="小雨"))
    gm.follow("Home")
