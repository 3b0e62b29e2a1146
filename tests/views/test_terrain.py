import re
from dataclasses import replace

import pytest

from app.content.catalogue import shipped_machines, shipped_terrains
from app.content.scenarios import shipped_scenarios
from app.locales.language import Language
from app.rules.board import STEPS, Board, CustomTerrain, Direction, Terrain
from app.rules.machines import Size
from app.views.drawing import outline, rotation, turning
from app.views.terrain import LOOKS, terrain_shapes
from app.web.rendering import Renderer

FOREST, ROAD, BUILDING = map(shipped_terrains().get, ("forest", "road", "building"))


@pytest.fixture(scope="module")
def macros():
    environment = Renderer(lambda *_, **__: "").environment(Language.EN)
    return lambda name: environment.get_template(f"parts/{name}.html").module


def test_every_look_has_a_drawing_and_a_shipped_terrain(macros):
    assert [*macros("terrain-art").DRAWINGS] == [*LOOKS]
    assert {key: each.look for key, each in shipped_terrains().items()} == {k: k for k in LOOKS}


@pytest.mark.parametrize("look", [None, "lava"])
def test_a_terrain_with_no_drawing_shows_its_initial(macros, look):
    tile = macros("terrain-art").tile(CustomTerrain("<Lava>", Terrain.GROUND, look=look))
    assert ">&lt;</text>" in tile


@pytest.mark.parametrize(
    ("key", "said"),
    [
        ("forest", "Move cost 2 · AC +2 · Damage taken −10% · Flyers are above it"),
        ("cloud", "AC +2 · AB −1 · Counts as air"),
        ("colony_floor", "Counts as space"),
        ("building", "Nothing can stop here or pass over"),
    ],
)
def test_a_terrain_says_what_it_does(macros, key, said):
    assert macros("terrain").effects(shipped_terrains()[key]).striptags() == said


def test_a_terrain_lies_on_its_base_but_a_building_replaces_the_peak():
    reef, wall = CustomTerrain("Reef", Terrain.WATER), CustomTerrain("Wall", Terrain.BLOCKED)
    board = Board((".....", ".rbw.", "....."), {"r": reef, "b": BUILDING, "w": wall, "f": FOREST})
    shapes = terrain_shapes(board)
    assert shapes.bases == {"~": outline([(1, 1)], 12), "#": outline([(3, 1)], 7)}
    assert [patch.terrain for patch in shapes.patches] == [reef, BUILDING, wall]


def test_the_second_terrain_with_one_drawing_is_lettered():
    jungle = CustomTerrain("Jungle", Terrain.GROUND, look="forest")
    patches = terrain_shapes(Board(("fj",), {"f": FOREST, "j": jungle})).patches
    assert [patch.lettered for patch in patches] == [False, True]


def test_a_road_has_a_centre_line_only_where_it_is_one_cell_wide():
    (patch,) = terrain_shapes(Board(("rrr", ".rr", "..r"), {"r": ROAD})).patches
    assert re.findall("M[^M]+", patch.centre_lines) == ["M27,27l54,0", "M135,81l0,54"]


@pytest.mark.parametrize(
    ("machine", "silhouette", "facing", "degrees"),
    [
        ("musai", "cruiser", Direction.WEST, 0),
        ("musai", "cruiser", Direction.NORTH, 90),
        ("gaw", "bomber", Direction.EAST, 90),
        ("musai", "base", Direction.SOUTH, 0),
        ("musai", "tank", Direction.SOUTH, 0),
        ("dopp", "flyer", Direction.WEST, 0),
    ],
)
def test_only_a_ship_seen_from_above_is_turned(machine, silhouette, facing, degrees):
    assert rotation(shipped_machines()[machine], silhouette, facing) == degrees


@pytest.mark.parametrize(
    ("silhouette", "facing", "transform"),
    [
        ("cruiser", Direction.EAST, "rotate(0 108 108)"),
        ("cruiser", Direction.SOUTH, "rotate(90 108 108)"),
        ("cruiser", Direction.WEST, "matrix(-1 0 0 1 216 0)"),
        ("base", Direction.SOUTH, "rotate(0 108 108)"),
    ],
)
def test_an_uploaded_ship_is_never_upside_down_nor_a_base_on_its_side(
    silhouette, facing, transform
):
    pictured = replace(shipped_machines()["musai"], picture="a" * 16)
    assert turning(pictured, silhouette, facing) == transform


def test_every_base_but_the_ground_has_a_sign_on_its_swatch(macros):
    swatches = {base: macros("terrain-art").base_swatch(base.value) for base in Terrain}
    assert [base for base, svg in swatches.items() if svg.count("<path") < 2] == [Terrain.GROUND]


def test_shipped_ships_face_their_enemy_and_have_their_weak_points_astern():
    battles = [shipped.scenario.battle for shipped in shipped_scenarios()]
    ships = [(b, unit) for b in battles for unit in b.on_board if unit.machine.size is Size.SHIP]
    assert ships
    for battle, ship in ships:
        (dx, dy), (x, y) = STEPS[ship.facing], ship.at
        enemies = [unit.at for unit in battle.on_board if unit.side != ship.side]
        assert sum((ex - x) * dx + (ey - y) * dy for ex, ey in enemies) > 0
        assert all(column == 0 for column, _ in ship.machine.weak_points)
