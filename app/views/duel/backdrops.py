"""The scenery behind a battle scene. Each name is drawn in static/art/effects.svg."""

from collections.abc import Sequence

from app.rules.board import Terrain
from app.rules.machines import Environment
from app.rules.units import Mode
from app.views.scene import Scene

_PLAIN = {Terrain.WATER: "water", Terrain.SKY: "sky", Terrain.SPACE: "space"}
# By a custom terrain's base and look.
_LOOKS = {
    (Terrain.GROUND, "forest"): "forest",
    (Terrain.GROUND, "city"): "city",
    (Terrain.GROUND, "building"): "city",
    (Terrain.SPACE, "colony_floor"): "base",
    (Terrain.GROUND, "hills"): "mountain",
    (Terrain.GROUND, "fort"): "base",
    (Terrain.GROUND, "repair_base"): "base",
    (Terrain.GROUND, "debris"): "ruins",
    (Terrain.SPACE, "asteroids"): "asteroids",
    (Terrain.SPACE, "debris"): "asteroids",
}


def backdrop_of(scene: Scene, units: Sequence[str]) -> str:
    """The terrain of the first of these units whose place is known."""
    if all(scene.units[unit].environment is Environment.AIR for unit in units):
        return "sky"
    for unit in filter(None, map(scene.state.battle.units.get, units)):
        if cell := unit.at or unit.last_at:
            terrain = scene.board.terrain(cell)
            if terrain is Terrain.WATER and unit.mode is Mode.WALK:
                return "underwater"
            custom = scene.board.custom_terrain(cell)
            look = custom.look if custom else None
            return _LOOKS.get((terrain, look or ""), _PLAIN.get(terrain, "ground"))
    return "ground"
