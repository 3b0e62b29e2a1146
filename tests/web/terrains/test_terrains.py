from string import ascii_letters

import pytest

from app.content.catalogue import shipped_terrains
from app.formats.writing import terrain_document
from tests.battle_files import battle_file, standoff
from tests.drivers.archives import exported, imported
from tests.drivers.forms import form_in
from tests.drivers.scenarios import EditorDriver

FOREST = terrain_document(shipped_terrains()["forest"])
MARSH = {"name_en": "Marsh", "move_cost": 3, "m1-changes": "ac", "m1-by": "-2"}


class TerrainDriver:
    """The GM at the terrain pages."""

    def __init__(self, campaign):
        self.visitor, self.address = campaign.gm.visitor(), f"/c/{campaign.id}/terrains"

    @property
    def page(self):
        return self.visitor.get(self.address).text

    def form(self, key):
        return form_in(self.visitor.get(f"{self.address}/{key}"), "terrain")

    def post(self, path, form=None):
        return self.visitor.post(f"{self.address}/{path}", data=form)

    def send(self, key, **changes):
        return self.post(key, self.form(key) | changes)

    def save(self, key="new", **changes):
        answer = self.send(key, **changes)
        assert answer.status_code == 303, answer.text
        return answer.headers["location"].partition("#terrain-")[2]


@pytest.fixture
def desk(campaign):
    return TerrainDriver(campaign)


def painted(campaign, name):
    editor = EditorDriver.imported(campaign, battle_file("A..b"))
    editor.edit("brush", cells="1,0", terrain=f"custom:{name}")
    return editor


def terrain_in(editor):
    file = editor.file
    return file["terrains"][file["map"][0][1]]


def test_a_scenario_follows_its_terrain_through_a_rename_and_keeps_it_when_deleted(campaign, desk):
    key = desk.save(**MARSH)
    editor = painted(campaign, "Marsh")
    assert [each["by"] for each in terrain_in(editor)["modifiers"]] == [-2]
    desk.save(key, name_en="Bog", name_zh="沼泽", move_cost=4)
    desk.post(f"{key}/delete")
    assert terrain_in(editor)["labels"] == {"en": "Bog", "zh": "沼泽"}
    assert terrain_in(editor)["move_cost"] == 4
    desk.save(name_en="Marsh", move_cost=9)
    assert terrain_in(editor)["move_cost"] == 4


def test_a_shipped_terrain_can_be_edited_and_reset_but_not_deleted(campaign, desk):
    desk.save("forest")
    assert "Sortie's, edited" not in desk.page
    desk.save("forest", move_cost=5)
    editor = painted(campaign, "Forest")
    assert "Sortie's, edited" in desk.page
    assert terrain_in(editor) == FOREST | {"move_cost": 5}
    assert desk.post("forest/delete").status_code == 404
    desk.post("forest/restore")
    assert "Sortie's, edited" not in desk.page
    assert terrain_in(editor) == FOREST


def test_a_files_own_forest_is_not_replaced_by_the_shipped_one(campaign):
    own = FOREST | {"move_cost": 7}
    editor = EditorDriver.imported(campaign, battle_file("A..b") | {"terrains": {"f": own}})
    editor.edit("brush", cells="1,0", terrain="custom:Forest")
    assert terrain_in(editor) == own


def test_a_battle_keeps_its_own_terrain_and_is_offered_new_ones(campaign, desk):
    battle = campaign.start(standoff())
    campaign.gm.do(battle, "paint", cells=[[0, 0]], terrain=FOREST)
    desk.save("forest", move_cost=8)
    desk.save(**MARSH)
    offered = campaign.gm.visitor().get(f"/b/{battle}/terrains").text
    assert "Move cost 3" in offered
    assert "Move cost 8" not in offered
    assert list(campaign.gm.view(battle)["terrains"].values()) == [FOREST]
    assert "The GM repaints A1: Forest." in campaign.gm.visitor().get(f"/b/{battle}").text


def test_a_player_learns_nothing_of_a_terrain_that_is_not_on_the_map(campaign):
    lava = {"l": {"name": "Lava", "base": "."}}
    battle, player = campaign.start(standoff() | {"terrains": lava}), campaign.join("Mei")
    assert player.view(battle)["terrains"] == {}
    assert "Lava" not in player.visitor().get(f"/b/{battle}").text


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"name_en": " "}, "name_en"),
        ({"name_en": "forest"}, "name_en"),
        ({"name_zh": "森林"}, "name_zh"),
        ({"move_cost": 0}, "move_cost"),
        ({"look": "lava"}, "look"),
        ({"m1-by": "0"}, "m1-by"),
    ],
)
def test_a_bad_value_is_marked_and_nothing_is_saved(desk, changes, field):
    answer = desk.send("new", **MARSH | changes)
    assert answer.status_code == 422
    assert f'id="{field}-error"' in answer.text
    assert "Marsh" not in desk.page


def test_a_blocked_terrain_drops_the_hidden_cost_and_modifiers(campaign, desk):
    desk.save(**MARSH, base="#")
    terrain = terrain_in(painted(campaign, "Marsh"))
    assert (terrain["move_cost"], terrain["modifiers"]) == (1, [])


def test_a_form_sent_twice_adds_one_and_a_stale_one_overwrites_nothing(desk):
    new, stale = desk.form("new") | MARSH, desk.form("forest")
    assert [desk.post("new", new).status_code for _ in range(2)] == [303, 303]
    assert desk.page.count("Marsh") == 1
    desk.save("forest", move_cost=5)
    assert desk.post("forest", stale | {"move_cost": 6}).status_code == 409


def test_a_deleted_terrain_is_restored_unless_its_name_is_taken(desk):
    first = desk.save(**MARSH)
    desk.post(f"{first}/delete")
    second = desk.save(name_en="Marsh")
    assert desk.post(f"{first}/restore").status_code == 409
    desk.save(second, name_en="Fen")
    assert desk.post(f"{first}/restore").status_code == 303
    assert desk.form(first)["move_cost"] == ["3"]


def test_an_export_carries_terrains(campaign, desk):
    desk.save(**MARSH)
    desk.save("forest", move_cost=5)
    copy = TerrainDriver(imported(campaign.server, exported(campaign)))
    assert "Marsh" in copy.page
    assert copy.form("forest")["move_cost"] == ["5"]


def test_the_editor_refuses_an_unknown_terrain_and_one_too_many(campaign):
    file = battle_file("A" + "." * 53 + "b")
    file["map"] = [f".{ascii_letters}.."]
    file["terrains"] = {sign: {"name": sign, "base": "."} for sign in ascii_letters}
    editor = EditorDriver.imported(campaign, file)
    assert "terrain" in editor.send("brush", cells="0,0", terrain="custom:Lava").json()["errors"]
    full = editor.send("brush", cells="0,0", terrain="custom:Forest")
    assert full.is_client_error
    assert "52 terrains" in full.text


def test_a_ship_is_turned_in_the_editor_and_in_battle(campaign):
    editor = EditorDriver.new(campaign, width=12)
    (ship,) = editor.add(machine="shipped-musai")
    editor.add(side="blue")
    assert "rotate(90 108 108)" in editor.edit("change", unit=ship, facing="north")["html"]
    battle = campaign.start(editor.file)
    assert campaign.gm.view(battle)["units"][ship]["facing"] == "north"
    campaign.gm.do(battle, "set", units=[ship], facing="west")
    page = campaign.gm.visitor().get(f"/b/{battle}").text
    assert "The GM sets the facing of" in page
    assert 'class="weak-point" transform="translate(162 162)"' in page
