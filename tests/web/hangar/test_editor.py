import html
import re
from dataclasses import replace

import pytest

from app.campaign.hangar import HangarMachine
from app.content.catalogue import shipped_machines
from app.rules.dice import Pool
from app.rules.labels import label
from app.rules.weapons import AreaWeapon, Weapon
from app.web.hangar.form import row_of
from tests.drivers.forms import form_in
from tests.drivers.hangars import ZAKU, HangarDriver

HAWK, GRENADE, GUN, BAZOOKA = map(row_of, ZAKU.weapons)
RIFLE = {"name": "Rifle", "method": "shooting", "effect": "beam", "dice": "30d12", "en": "9"}
RIFLE |= {"nearest": "2", "furthest": "5"}


def row(key, **values):
    return {f"{key}-{field}": value for field, value in values.items()}


def faults(answer):
    marks = re.findall(r'id="([\w-]+)-error">.*?</svg>(.*?)</p>', answer.text, re.DOTALL)
    return {field: html.unescape(cause) for field, cause in marks}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_saving_an_untouched_form_changes_no_shipped_machine(campaign, language):
    bay = HangarDriver(campaign, language)
    for sheet in shipped_machines().values():
        kept = {"damage": 7, "captured_in": "b", "notes": "a", "gm_notes": "b"}
        assert bay.edit(bay.park(sheet, **kept)) == HangarMachine(sheet, **kept)


def test_a_machine_is_designed_from_nothing_in_full_width_signs_and_saved_once(bay):
    form = form_in(bay.get("hangar/new"), "editor")
    form |= {"name": " 试作机 ", "hp": "１，２００", "en": "90", "attack": "１８", "defense": "17"}
    form |= {"mobility": "20", "move": "6", "ground": "", "air": "half_suited", "size": "large"}
    form |= {"weak_points": ["B1", "D4"], "abilities": "smoke", "other_abilities": "Digs\r\n\r\n"}
    form |= {"silhouette": "ace", "paint": "red", "standing": "secret", "weapon": ["a", "b"]}
    form |= row("a", **RIFLE | {"dice": "３０Ｄ１２", "ab": "－２", "reach": "does not apply"})
    form |= row("b", name="Ray", method="area", shape="line", reach=6, damage=400, en=50, dice="?")

    assert [bay.post("hangar/new", form).status_code for _ in range(2)] == [303, 303]

    [made] = bay.machines.values()
    sheet = made.sheet
    assert (sheet.name, sheet.hp, sheet.attack, made.standing) == ("试作机", 1200, 18, "secret")
    assert (sheet.suited, sheet.half_suited) == (("space",), ("air",))
    assert (sheet.weak_points, sheet.abilities) == (((1, 0),), ("smoke", "Digs"))
    assert sheet.weapons == (
        Weapon("Rifle", "beam", "shooting", (2, 5), Pool(30, 12), 9, ab=-2),
        AreaWeapon("Ray", "line", 6, 400, 50),
    )


def test_every_fault_is_marked_at_once_and_all_that_was_typed_comes_back(bay):
    machine = bay.park()
    typed = bay.form(machine) | {"name": [""], "hp": ["lots"], "defense": ["0"], "move": [""]}
    typed |= row(HAWK, dice=["35d7"], crit=["21"]) | row(GRENADE, name=["Heat hawk"], nearest=[""])
    typed |= row(GUN, nearest=["5"]) | row(BAZOOKA, method=["area"], shape=["blast"])
    typed |= {"other_abilities": ["x" * 501]}

    answer = bay.send(machine, form=typed)

    assert answer.status_code == 422
    assert faults(answer) == {
        "name": "must not be empty",
        "hp": 'must be a whole number, not "lots"',
        "defense": "must be at least 1, not 0",
        "move": "this is required",
        "other_abilities": "must be at most 500 characters long",
        f"{HAWK}-dice": "d7 is off the ladder d6, d8, d10, d12, d14, d16, d18, d20",
        f"{HAWK}-crit": "must be at most 20, not 21",
        f"{GRENADE}-name": 'another weapon is also named "Heat hawk"',
        f"{GRENADE}-nearest": "this is required",
        f"{GUN}-nearest": "the shorter distance comes first",
        f"{BAZOOKA}-reach": "this is required",
        f"{BAZOOKA}-damage": "this is required",
    }
    assert form_in(answer, "editor") == typed
    assert bay.machines[machine].sheet == ZAKU


@pytest.mark.parametrize("junk", ["", "-1", "1e9", "9" * 5000, "\0", "<b>%s{{7}}"], ids=range(6))
def test_junk_in_every_field_is_refused_with_the_form(bay, junk):
    machine = bay.park()
    form = bay.form(machine)
    for weapons in form["weapon"], junk:
        answer = bay.send(machine, {"weapon": weapons}, dict.fromkeys(form, junk))
        assert (answer.status_code, "standing" in faults(answer)) == (422, True)


def test_carried_damage_must_leave_the_machine_some_hp(bay):
    answer = bay.send(bay.park(damage=300), {"hp": "300"})
    assert faults(answer) == {"damage": "must be less than its HP"}


def test_a_renamed_weapon_keeps_its_key_and_only_what_is_renamed_loses_its_translation(bay):
    sheet = bay.edit(bay.park(), {"name": "Zaku Kai"} | row(GUN, name="120 mm")).sheet

    assert label(sheet.name, sheet.labels, "zh") == "Zaku Kai"
    names = [(each.name, label(each.name, each.labels, "zh")) for each in sheet.weapons]
    assert names[1:3] == [("grenade", "手雷"), ("gun", "120 mm")]


def test_a_form_is_read_in_the_language_that_it_was_filled_in(campaign, bay):
    machine = bay.park()
    chinese = HangarDriver(campaign, "zh").form(machine)
    assert bay.edit(machine, {"hp": "900"}, chinese).sheet == replace(ZAKU, hp=900)


def test_weapons_are_reordered_removed_and_added_without_taking_anothers_key(bay):
    changes = {"weapon": ["new", GUN, GRENADE, HAWK]} | row("new", **RIFLE | {"name": "gun"})
    changes |= row(GRENADE, removed="", dice="not read")

    added, *others = bay.edit(bay.park(), changes).sheet.weapons

    assert others == [ZAKU.weapons[2], ZAKU.weapons[0]]
    assert (added.name, label(added.name, added.labels, "en")) == ("weapon 1", "gun")


def test_a_second_editor_is_told_what_the_first_saved_and_keeps_their_new_weapon(bay):
    machine = bay.park()
    slow = bay.form(machine) | {"move": "9"}
    first = {"standing": "met", "weapon": [HAWK, GRENADE, GUN, "new"], "abilities": "smoke"}
    saved = bay.edit(machine, first | row("new", **RIFLE))

    answer = bay.send(machine, form=slow)

    assert (answer.status_code, bay.machines[machine]) == (409, saved)
    assert faults(answer) == {
        "standing": "Now saved: Met",
        "move": "Now saved: 5",
        "abilities": "Now saved: Smoke screen",
        "weapon": "Now saved: Heat hawk, Grenade, Machine gun, Rifle",
    }
    sheet = bay.edit(machine, form=form_in(answer, "editor")).sheet
    names = [label(each.name, each.labels, "en") for each in sheet.weapons]
    assert (sheet.move, names) == (9, ["Heat hawk", "Grenade", "Machine gun", "Bazooka", "Rifle"])


def test_a_form_outlives_the_deletion_of_its_machine(bay):
    machine = bay.park()
    form = bay.form(machine) | {"hp": "999"}
    bay.post(f"machines/{machine}/delete")

    answer = bay.send(machine, form=form)

    assert (answer.status_code, f'action="{bay.at("hangar/new")}"' in answer.text) == (409, True)
    bay.post("hangar/new", form_in(answer, "editor"))
    assert [each.sheet.hp for each in bay.machines.values()] == [999]


@pytest.mark.parametrize(
    ("dice", "said"),
    [("３５Ｄ１０", "average 192.5"), ("2d6", "average 7"), ("2d", "such as 35d10")],
)
def test_the_server_works_out_the_average_of_dice(bay, dice, said):
    assert bay.get("hangar/average", params={"dice": dice}).text == said


def test_the_notes_and_the_sheet_are_saved_side_by_side_without_a_conflict(campaign):
    bay = HangarDriver(campaign)
    zaku = bay.park()
    editor, notes = bay.form(zaku), form_in(bay.get(f"machines/{zaku}"), "notes-form")

    assert bay.post(f"machines/{zaku}/notes", notes | {"notes": "Dented"}).status_code == 303
    notes = form_in(bay.get(f"machines/{zaku}"), "notes-form")
    assert bay.edit(zaku, {"hp": 900}, editor).notes == "Dented"
    assert bay.post(f"machines/{zaku}/notes", notes | {"notes": "Mended"}).status_code == 303
    assert (bay.machines[zaku].sheet.hp, bay.machines[zaku].notes) == (900, "Mended")
