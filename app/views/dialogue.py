"""The lines of a story, which static/js/battle/dialogue.js shows."""

from typing import Literal, NotRequired, TypedDict

from app.rules.labels import label
from app.table.overrides.events import Said
from app.table.viewer import Viewer
from app.views.objectives import own_side
from app.views.portraits import Portrait
from app.views.units import UnitView, UnitViews


class Line(TypedDict):
    kind: Literal["line"]
    text: str
    name: str  # empty for narration
    portrait: NotRequired[Portrait]
    livery: NotRequired[int]
    mirrored: NotRequired[bool]  # for the other side


def line_of(said: Said, units: UnitViews, viewer: Viewer) -> Line:
    language = viewer.language
    name = speaker_of(said, units, language)
    line = Line(kind="line", text=label(said.text, said.texts, language), name=name)
    if said.unit is not None:
        unit, own = units[said.unit], own_side(units, viewer)
        line["portrait"], line["livery"] = unit.portrait, max(0, unit.side.livery)
        line["mirrored"] = unit.side.id != own if own else unit.side.livery > 0
    return line


def speaker_of(said: Said, units: UnitViews, language: str) -> str:
    """Empty for narration."""
    if said.name:
        return label(said.name, said.labels, language)
    return "" if said.unit is None else _pilot_name(units[said.unit], language)


def _pilot_name(unit: UnitView, language: str) -> str:
    """A ship goes by its own name, but it is the captain who speaks."""
    if unit.pilot.named and not unit.goes_by_pilot:
        return label(unit.pilot.name, unit.pilot.labels, language)
    return unit.name
