"""Making a mission by pointing, in the editor and during play."""

import pytest
from playwright.sync_api import expect

from tests.browser.editor import Editor
from tests.browser.seats import on_both_devices
from tests.missions import escort

NAMES = {"en": ("Zaku II", "Gouf"), "zh": ("扎古２", "老虎")}
# A list that is chosen from takes a click to open it and one to choose, and a field takes one.
COUNT_CLICKS = """() => {
  window.clicks = 0;
  addEventListener("pointerdown", () => clicks++, true);
  const cost = (field) => (field.matches("select") ? 2 : field.matches(".field"));
  addEventListener("change", ({target}) => (clicks += cost(target)), true);
}"""


def blank(editor, address):
    return editor.page.locator(f'[id="at-{address}"]')


def fill(editor, address, text):
    blank(editor, address).fill(text)
    blank(editor, address).blur()
    editor.saved()


def recipe(editor, name):
    editor.open_tab("mission")
    editor.press(f'[data-recipe="{name}"]')


@pytest.mark.journey
@on_both_devices
def test_an_escort_with_a_wave_and_a_rival_takes_under_40_clicks(campaign, new_seat, device):
    """From an empty map, with the units that it needs."""
    campaign.join("Mei")
    seat = new_seat(*device)
    zaku, gouf = NAMES[seat.language]
    editor = Editor.new(seat, campaign, width=10, height=6)
    editor.page.evaluate(COUNT_CLICKS)

    def add(count, **choices):
        editor.open_tab("units")
        for field, value in choices.items():
            editor.page.select_option(f"#new_{field}", **value)
        editor.page.fill("#count", str(count))
        seat.press(seat.button("Add to the map"))
        return editor.selected()

    editor.press("#seating button")
    trucks = add(2, side={"value": "blue"})
    recipe(editor, "escort")
    seat.photograph("mission-objective")
    editor.press('#mission-list [data-opens="zones.0"]')
    editor.drag((9, 4), (9, 5))
    seat.photograph("mission-zone")
    [rival] = add(1, side={"value": "red"}, machine={"label": gouf})
    recipe(editor, "rival")
    fill(editor, "triggers.1.then.0.text", "Another day.")
    seat.photograph("mission-rival")
    *wave, guard = add(3, machine={"label": zaku})
    recipe(editor, "reinforcements")
    editor.press('[data-point="units"]')
    editor.drag(editor.place_of(guard))
    seat.photograph("mission-picking")
    editor.press("#stop-pointing")
    fill(editor, "triggers.2.when.any.0.round", "4")

    assert editor.page.evaluate("clicks") < 40
    seat.photograph("mission-whole", whole=True)
    file = editor.page.request.get(f"{editor.page.url}/file").json()
    assert file["objectives"][0]["when"]["units"] == trucks
    assert [9, 5] in file["zones"]["Exit"]["cells"]
    _, breaking_off, arriving = file["triggers"]
    assert breaking_off["then"][0] == {"do": "say", "unit": rival, "text": "Another day."}
    assert arriving["when"]["any"][0] == {"round": 4}
    assert arriving["then"] == [{"do": "bring_in", "units": wave}]
    editor.start()


def test_the_gm_adds_a_trigger_during_play(campaign, new_seat):
    battle, seat = campaign.start(escort()), new_seat()
    seat.visit(campaign.gm, f"/b/{battle}/mission")
    editor = Editor(seat).opened()

    editor.press('[data-sends="triggers.add"]')
    editor.press("#apply")
    expect(editor.page.get_by_text("put right what is marked in red")).to_be_visible()
    blank(editor, "triggers.3.then.add").select_option("leave")
    expect(editor.page.locator("#pointing")).to_be_visible()
    editor.drag((0, 3))
    fill(editor, "triggers.3.when.round", "1")
    seat.photograph("mission-in-battle")
    editor.page.locator("#apply").click()

    editor.page.wait_for_url(f"**/b/{battle}")
    assert campaign.gm.view(battle)["units"]["d"]["status"] == "retreated"
