"""Whatever page is open, it tells of a new battle and of an upgrade, and keeps what is typed."""

from playwright.sync_api import expect

from app.locales.language import Language
from tests.battle_files import battle_file
from tests.browser.editor import Editor
from tests.browser.seats import PHONE

UPGRADED = 4003


def test_a_new_battle_calls_from_every_kind_of_page(campaign, new_seat):
    mei, seat, home = campaign.join("Mei"), new_seat(PHONE, Language.ZH), f"/c/{campaign.id}"
    old, call = campaign.start(battle_file("Ab")), seat.page.locator("#new-battle a")
    for path, field in {
        home: "#chat-text",
        f"/b/{old}": None,
        f"/b/{old}/replay": None,
        f"/b/{old}/result": None,
        f"{home}/pilots/new": "#name",
        f"{home}/journal": "textarea",
    }.items():
        seat.visit(mei, path)
        if field:
            seat.page.fill(field, "半句话")
        expect(call).to_have_count(0)

        battle = campaign.start(battle_file("Ab") | {"title": "Saltgate"})

        expect(call).to_have_attribute("href", f"/b/{battle}")
        expect(call).to_be_in_viewport()
        seat.photograph(f"called-{path.rpartition('/')[2]}")
        if field:
            expect(seat.page.locator(field)).to_have_value("半句话")
            expect(seat.page.locator(field)).to_be_focused()
    seat.press(seat.page.locator("#new-battle label"))
    expect(call).to_be_hidden()
    strip = seat.page.locator("#underway a")
    expect(strip).to_have_attribute("href", f"/b/{battle}")
    campaign.gm.do(battle, "finish", winner="blue")
    expect(strip).to_have_count(0)


class Upgrade:
    """Tells a page what a newer server would, until it has been loaded again."""

    def __init__(self, seat):
        self._page, self._sockets, self._due = seat.page, [], False
        seat.page.route_web_socket("**/socket*", self._connect)
        seat.page.on("request", self._note)

    def happen(self):
        while not self._sockets:
            self._page.wait_for_timeout(20)
        self._due = True
        self._sockets.pop().close(code=UPGRADED)

    def _note(self, request):
        if request.is_navigation_request():
            self._sockets, self._due = [], False

    def _connect(self, socket):
        if self._due:
            socket.close(code=UPGRADED)
        else:
            socket.connect_to_server()
            self._sockets.append(socket)


def test_an_upgrade_waits_for_an_editor_with_unsaved_rows_and_for_a_refused_form(
    campaign, new_seat
):
    seat = new_seat(PHONE, Language.ZH)
    upgrade, page = Upgrade(seat), seat.page
    seat.visit(campaign.gm, f"/c/{campaign.id}/hangar/new")
    seat.press(page.locator('[data-do="add"]'))
    weapon = page.locator('#weapons li [name$="-name"]').last
    weapon.fill("热能斧")

    for _ in "typed", "refused":
        upgrade.happen()
        expect(page.locator("#upgraded")).to_be_visible()
        expect(page.locator("#offline")).to_be_hidden()
        expect(weapon).to_have_value("热能斧")
        seat.photograph("upgraded")
        with page.expect_navigation():
            page.locator("#editor").evaluate(
                "form => (form.noValidate = true, form.requestSubmit())"
            )
        expect(page.locator(".refusal")).to_be_visible()


def test_the_scenario_editor_reloads_for_an_upgrade_once_its_edit_is_saved(campaign, new_seat):
    seat = new_seat()
    upgrade = Upgrade(seat)
    editor = Editor.new(seat, campaign)
    [unit] = editor.add(1, "Zaku II")
    seat.page.fill("#hp", "123")

    upgrade.happen()

    expect(seat.page.locator("#upgraded")).to_be_visible()
    with seat.page.expect_navigation():
        seat.page.locator("#hp").blur()
    editor.opened().select(unit)
    expect(seat.page.locator("#hp")).to_have_value("123")
