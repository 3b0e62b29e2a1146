"""Reads and applies the editor's edits to the map, its picture, the title, briefing and rules."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from pydantic import Field, TypeAdapter

from app.campaign.scenarios import edits
from app.campaign.scenarios.assets import CampaignAssets
from app.formats.documents import validate
from app.formats.house_rules import Switches
from app.formats.overrides import LONGEST_SIDE
from app.formats.problems import Problem, quoted
from app.formats.scenario import Backdrop, BackdropEntry, Scenario
from app.locales.language import Message
from app.rules.board import Board, Cell, CustomTerrain, Terrain
from app.rules.refusals import Refusal
from app.views.refusals import refusal_message
from app.web.incoming.form_models import FormModel, Name, Number, Prose, read_form
from app.web.incoming.forms import NOT_A_CHOICE, TypedForm
from app.web.incoming.switch_form import read_switches
from app.web.terrains.palette import palette

BACKDROP_FIELDS = {"x": "left", "y": "top", "width": "across", "height": "down"}

_BACKDROP = TypeAdapter(BackdropEntry)


class MapSize(FormModel):
    width: Number = Field(ge=1, le=LONGEST_SIDE)
    height: Number = Field(ge=1, le=LONGEST_SIDE)
    terrain: Terrain  # of the new cells


class Title(FormModel):
    title: Name = ""


class Description(Title):
    briefing: Prose = ""


def custom_choices(board: Board, assets: CampaignAssets) -> dict[str, CustomTerrain]:
    """By their value in the `terrain` field. Its prefix keeps a name apart from a base's sign."""
    return {f"custom:{name}": each for name, each in palette(board, assets.terrains).items()}


def brush(form: TypedForm, scenario: Scenario, assets: CampaignAssets) -> Scenario:
    return _paint(form, scenario, assets, _cells(form))


def rectangle(form: TypedForm, scenario: Scenario, assets: CampaignAssets) -> Scenario:
    cells = _cells(form)
    return _paint(form, scenario, assets, edits.rectangle(cells[0], cells[-1]))


def fill(form: TypedForm, scenario: Scenario, assets: CampaignAssets) -> Scenario:
    return _paint(form, scenario, assets, edits.region(scenario.board, _cells(form)[0]))


def resize(form: TypedForm, scenario: Scenario) -> Scenario:
    size = read_form(form, MapSize)
    return edits.resized(scenario, size.width, size.height, size.terrain) if size else scenario


def describe(form: TypedForm, scenario: Scenario) -> Scenario:
    """Sets the title or the briefing. The new text replaces its translations too."""
    typed = read_form(form, Description)
    if typed and "title" in form:
        scenario = replace(scenario, title=typed.title, labels=())
    if typed and "briefing" in form:
        staging = replace(scenario.staging, briefing=typed.briefing, briefings=())
        scenario = replace(scenario, staging=staging)
    return scenario


def set_picture(form: TypedForm, scenario: Scenario) -> Scenario:
    """Stretches the picture over the whole map, or removes it if the form has none."""
    whole = Backdrop(form["picture"], 0, 0, scenario.board.width, scenario.board.height)
    return _with_backdrop(scenario, whole if form["picture"] else None)


def align_picture(form: TypedForm, scenario: Scenario) -> Scenario:
    if scenario.staging.backdrop is None:
        return scenario
    backdrop = scenario.staging.backdrop
    entry: dict[str, object] = {"picture": backdrop.picture}
    for key, field in BACKDROP_FIELDS.items():
        entry[key] = _decimal(form, field) if field in form else getattr(backdrop, key)
    try:
        return _with_backdrop(scenario, validate(_BACKDROP, entry).backdrop())
    except Problem as problem:
        form.refuse(BACKDROP_FIELDS[str(problem.place[0])], problem.cause)
        return scenario


def _paint(
    form: TypedForm, scenario: Scenario, assets: CampaignAssets, cells: Iterable[Cell]
) -> Scenario:
    choices = {base.value: base for base in Terrain} | custom_choices(scenario.board, assets)
    if form["terrain"] not in choices:
        form.refuse("terrain", NOT_A_CHOICE)
        return scenario
    try:
        return edits.painted(scenario, cells, choices[form["terrain"]])
    except Refusal as refusal:
        raise Problem(refusal_message(refusal)) from None


def _with_backdrop(scenario: Scenario, backdrop: Backdrop | None) -> Scenario:
    return replace(scenario, staging=replace(scenario.staging, backdrop=backdrop))


def _cells(form: TypedForm) -> list[Cell]:
    """Reads the `cells` field, which is written as `3,4 3,5`."""
    if not re.fullmatch(r"[0-9]{1,3},[0-9]{1,3}( [0-9]{1,3},[0-9]{1,3})*", form["cells"]):
        raise Problem(Message("this is missing or cannot be read"), ["cells"])
    return [(int(x), int(y)) for x, y in (cell.split(",") for cell in form["cells"].split())]


def _decimal(form: TypedForm, field: str) -> float:
    plain = unicodedata.normalize("NFKC", form[field]).strip().replace("−", "-").replace("。", ".")
    if re.fullmatch(r"[+-]?([0-9]{1,9}\.?[0-9]*|\.[0-9]+)", plain):
        return round(float(plain), 2)
    form.refuse(field, Message("must be a number, not %(found)s", found=quoted(form[field])))
    return 1


def set_rules(form: TypedForm, scenario: Scenario) -> Scenario:
    """Changes only the switches that were sent. One that is sent blank follows the campaign."""
    switches = read_switches(form)
    if switches is None:
        return scenario
    kept = {key: value for key, value in scenario.rules.items() if key not in form}
    return replace(scenario, rules=cast(Switches, kept) | switches)
