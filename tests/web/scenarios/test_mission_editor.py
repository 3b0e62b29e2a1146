"""The editor's Mission tab, and the inspector's stance and portrait."""

from random import Random

import pytest

from tests.battle_files import battle_file
from tests.drivers.mission_forms import offers_in, words_in
from tests.drivers.scenarios import EditorDriver
from tests.every_effect import every_effect
from tests.missions import escort


def change(bench, address, value="", **fields):
    return bench.edit("mission", **{address: value}, **fields)


@pytest.fixture
def bench(campaign):
    return EditorDriver.imported(campaign, escort())


def test_a_new_scenario_has_destroy_all_for_each_side_as_sides_come(campaign):
    bench = EditorDriver.new(campaign)
    bench.add()
    assert "objectives" not in bench.file
    bench.add(pilot="stand-in", side="blue")
    assert [(each["winner"], each["when"]["side"]) for each in bench.file["objectives"]] == [
        ("blue", "red"),
        ("red", "blue"),
    ]
    bench.add(side="pirates")
    assert [each["winner"] for each in bench.file["objectives"]] == ["blue", "red", "pirates"]


def test_a_recipe_is_for_the_selected_units_opens_and_is_undone_at_once(campaign):
    bench = EditorDriver.imported(campaign, battle_file("AB..c"))
    before = bench.file

    answer = bench.edit("recipe", recipe="escort", selected="B")

    assert (answer["opened"], answer["selected"]) == ("objectives.0", [])
    assert bench.file["objectives"][0]["when"]["units"] == ["B"]
    assert bench.unit("B")["stance"] == "go"
    bench.edit("undo")
    assert bench.file == before


def test_units_are_picked_and_zones_painted_by_toggling(bench):
    change(bench, "objectives.0.when.units", ["A", "B"])
    change(bench, "objectives.0.when.units", "C")
    change(bench, "zones.0.cells", "4,0 5,0 99,0")
    change(bench, "zones.0.cells", "5,1 3,3")
    assert bench.file["objectives"][0]["when"]["units"] == ["B", "A"]
    assert bench.file["zones"]["exit"]["cells"] == [[4, 0], [5, 0]]


def test_a_unit_that_is_picked_to_be_brought_in_is_hidden(bench):
    change(bench, "triggers.2.then.0.units", "d")
    assert bench.unit("d")["hidden"]


@pytest.mark.parametrize(
    ("address", "value", "cause"),
    [
        ("triggers.2.when.round", "soon", "must be a whole number"),
        ("triggers.2.when.round", "", "must be a whole number"),
        ("triggers.2.name", "escape", "another trigger is also named"),
        ("triggers.9.remove", "", "no longer in the mission"),
        ("triggers.0.then.0.origin", "x", "cannot be read"),
        ("zones.0.cells", "here", "cannot be read"),
    ],
)
def test_a_bad_value_is_refused_at_its_blank(bench, address, value, cause):
    before = bench.file
    answer = bench.send("mission", **{address: value})
    assert answer.status_code == 422
    assert cause in answer.json()["errors"][address]
    assert bench.file == before


def test_a_trigger_keeps_its_labels_until_it_is_renamed(campaign):
    file, labels = escort(), {"en": "Pincer", "zh": "夹击"}
    file["triggers"][2] = file["triggers"][2] | {"labels": labels}
    bench = EditorDriver.imported(campaign, file)
    assert "Named by Pincer" in words_in(
        bench.get("selection", params={"selected": "e"}).json()["html"], "inspector"
    )
    assert bench.send("mission", **{"triggers.1.name": "Pincer"}).status_code == 422

    change(bench, "triggers.2.name", "Pincer")
    assert ">Pincer</b>" in change(bench, "triggers.2.when.round", "4")["html"]
    assert bench.file["triggers"][2]["labels"] == labels

    change(bench, "triggers.2.name", "Trap")
    renamed = bench.file["triggers"][2]
    assert (renamed["name"], "labels" in renamed) == ("Trap", False)


def test_removing_a_unit_shows_what_named_it(bench):
    shown = bench.get("selection", params={"selected": "e"}).json()["html"]
    assert "Named by ambush" in words_in(shown, "inspector")

    after = bench.edit("remove", unit="e")["html"]

    assert "so check them: ambush" in words_in(after, "opened")
    assert "A unit has yet to be chosen. ambush" in words_in(after, "findings")
    assert "A unit has yet to be chosen." in bench.get("export").text


def test_removing_a_zone_shows_what_named_it_and_clears_stances(bench):
    bench.edit("change", unit="B", stance="go:exit")
    after = change(bench, "zones.0.remove")["html"]
    assert "so check them: escape Pilot B" in words_in(after, "opened")
    change(bench, "triggers.1.when.in", "minefield")
    assert "stance" not in bench.unit("B")


def test_a_stance_must_name_something_that_is_there(bench):
    bench.edit("change", unit="d", stance="hunt:B")
    bench.edit("change", unit="d", stance="guard:e")
    assert bench.send("change", unit="d", stance="go:nowhere").status_code == 422
    assert {"stance": "guard", "ward": "e"}.items() <= bench.unit("d").items()
    assert "target" not in bench.unit("d")


def test_a_unit_is_offered_friends_to_guard_and_enemies_to_hunt(bench):
    shown = words_in(bench.get("selection", params={"selected": "A"}).json()["html"], "inspector")
    assert shown.count("Follow the mission") == 1
    assert all(each in shown for each in ("Guard Pilot B", "Hunt Pilot d"))
    assert not any(each in shown for each in ("Guard Pilot d", "Hunt Pilot B"))


def test_a_modifiers_conditions_are_added_and_removed_one_by_one(bench):
    row = "triggers.2.then.1.modifiers.0"
    change(bench, "triggers.2.then.add", "impose")
    for choice in "method:melee", "method:shooting", "morale:high", "mercy:False", "hp_up_to":
        change(bench, f"{row}.only_when", choice)
    change(bench, f"{row}.when.hp_up_to", "30")
    html = change(bench, f"{row}.only_when", "morale:high", opened="triggers.2")["html"]

    [modifier] = bench.file["triggers"][2]["then"][1]["modifiers"]
    assert modifier["when"] == {"method": "shooting", "mercy": False, "hp_up_to": 30}
    assert "when countering" in words_in(html, "opened")
    assert "when evading" not in words_in(html, "opened")  # AB never counts then.
    for choice in "reaction:evade", "nonsense":
        assert bench.send("mission", **{f"{row}.only_when": choice}).status_code == 422


def test_a_portrait_is_only_for_the_selected_unit_and_can_be_undone(campaign):
    bench = EditorDriver.new(campaign)
    one, _ = bench.add(2)

    def faces():
        file = bench.file
        return [file["pilots"][unit["pilot"]].get("face") for unit in file["units"]]

    bench.edit("change", unit=one, face="rival")
    assert faces() == ["rival", None]
    bench.edit("undo")
    assert faces() == [None, None]


def test_a_machine_that_an_effect_names_goes_into_the_file(bench):
    change(bench, "triggers.2.then.add", "refit")
    change(bench, "triggers.2.then.1.unit", "A")
    change(bench, "triggers.2.then.1.machine", "shipped-gouf")
    file = bench.file
    assert "Gouf" in file["machines"][file["triggers"][2]["then"][1]["machine"]]["name"]


@pytest.mark.parametrize("opened", ["objectives.1", "triggers.0"])
def test_whatever_a_form_offers_is_accepted_and_drawn(campaign, opened):
    bench, random = EditorDriver.imported(campaign, every_effect()), Random(opened)
    html = bench.get("selection", params={"opened": opened}).json()["html"]
    for _ in range(25):
        inside = [offer for offer in offers_in(html) if offer[0].count(".") > 2]
        address, values = random.choice(inside)
        html = change(bench, address, random.choice(values), opened=opened)["html"]
