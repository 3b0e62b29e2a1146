"""The board as a picture shows it. Its font has no Chinese, so letters stand in for names."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count

from msgspec import structs

from app.formats.columns import column_name
from app.formats.mission import Zone
from app.views.scene import Scene
from app.views.units import UnitView

MOST_CELLS_UNCROPPED = 30  # a side
_MARGIN = 3  # cells around the units, on a map that is cropped


@dataclass(frozen=True, slots=True)
class PicturedBoard:
    units: list[UnitView]
    zones: dict[str, Zone]  # by the name that is drawn
    columns: range
    rows: range
    legend: dict[str, str]  # what each letter stands for


def pictured_board(scene: Scene) -> PicturedBoard:
    language = scene.state.viewer.language
    units = [unit for unit in scene.units.values() if unit.at]
    named = [(zone.labels.get(language, name), zone) for name, zone in scene.state.zones.items()]
    taken = {unit.name[:1].upper() for unit in units if _has_initial(unit)}
    letters, legend = _letters_besides(taken | {name for name, _ in named}), {}

    def letter_for(name: str) -> str:
        letter = next(letters)
        legend[letter] = name
        return letter

    def marked(unit: UnitView) -> UnitView:
        legible = not _has_initial(unit) or unit.name[:1].isascii()
        return unit if legible else structs.replace(unit, name=letter_for(unit.name))

    return PicturedBoard(
        units=[marked(unit) for unit in units],
        zones={
            name if name.isascii() else letter_for(name): replace(zone, labels={})
            for name, zone in named
            if zone.cells
        },
        columns=_shown(scene.board.width, _covered(units, 0)),
        rows=_shown(scene.board.height, _covered(units, 1)),
        legend=legend,
    )


def _has_initial(unit: UnitView) -> bool:
    return unit.goes_by_pilot and not unit.number


def _letters_besides(taken: set[str]) -> Iterator[str]:
    return (name for name in map(column_name, count()) if name not in taken)


def _covered(units: Iterable[UnitView], axis: int) -> list[int]:
    return [unit.at[axis] + step for unit in units if unit.at for step in range(unit.machine.span)]


def _shown(side: int, covered: list[int]) -> range:
    if side <= MOST_CELLS_UNCROPPED or not covered:
        return range(side)
    return range(max(0, min(covered) - _MARGIN), min(side, max(covered) + _MARGIN + 1))
