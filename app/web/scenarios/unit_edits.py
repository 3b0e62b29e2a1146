"""Reads and applies the editor's edits to units. The form's `unit` fields say which units."""

from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from app.campaign.scenarios import edits
from app.campaign.scenarios.assets import CampaignAssets
from app.campaign.scenarios.edits import GRUNT, STAND_IN, STAND_IN_KEY
from app.campaign.scenarios.line_up import seats_wanted
from app.campaign.scenarios.missions.clauses import stance_fields
from app.content.catalogue import DEFAULT_MACHINE, DEFAULT_SEAT_MACHINE, shipped_machines
from app.formats.overrides import LONGEST_SIDE, MOST_UNITS
from app.formats.scenario import Scenario, UnitEntry
from app.rules.board import Board, Cell, Direction
from app.rules.machines import Machine, Size
from app.rules.morale import MOST_MP
from app.rules.pilots import Face, Pilot
from app.rules.units import DESTROYED_AT, Mode
from app.views.names import side_named
from app.web.incoming.form_models import ALLOWED, FormModel, Name, Number, read_form
from app.web.incoming.forms import NOT_A_CHOICE, TypedForm, revision_of

_GENERIC_PILOTS = {"grunt": GRUNT, STAND_IN_KEY: STAND_IN}

# The editor sends a checkbox whenever it changes, and empty if it was cleared.
Switch = Annotated[bool | None, BeforeValidator(bool)]


class UnitChanges(FormModel):
    """The inspector's controls. Each sets the field of `UnitEntry` that has its name."""

    owner: Annotated[str, ALLOWED] | None = None
    mode: Mode | None = None
    facing: Direction = Direction.EAST
    hp: Annotated[Number, ALLOWED] | None = None
    en: Annotated[Number, ALLOWED] | None = None
    mp: Number | None = Field(None, ge=0, le=MOST_MP)
    seat: Switch = False
    masked: Switch = False
    hidden: Switch = False
    wave: Name | None = None
    min_players: Number | None = Field(None, ge=1, le=100)
    max_players: Number | None = Field(None, ge=1, le=100)


class ChosenFace(FormModel):
    face: Face | None = None


class NewUnits(FormModel):
    count: Number = Field(ge=1, le=MOST_UNITS)
    # The part of the map that the GM is looking at.
    view_left: Number = Field(0, ge=0, le=LONGEST_SIDE)
    view_top: Number = Field(0, ge=0, le=LONGEST_SIDE)
    view_right: Number = Field(LONGEST_SIDE, ge=0, le=LONGEST_SIDE)
    view_bottom: Number = Field(LONGEST_SIDE, ge=0, le=LONGEST_SIDE)


class Move(FormModel):
    dx: Number = Field(ge=-LONGEST_SIDE, le=LONGEST_SIDE)
    dy: Number = Field(ge=-LONGEST_SIDE, le=LONGEST_SIDE)


class PlaceInOrder(FormModel):
    place: Annotated[Number, ALLOWED]


class ListedSide(FormModel):
    side: Name


class TypedSide(FormModel):
    side_name: Name


def machine_groups(scenario: Scenario, assets: CampaignAssets) -> dict[str, Mapping[str, Machine]]:
    hangar = {key: machine.sheet for key, machine in assets.hangar.items()}
    catalogue = {f"shipped-{key}": sheet for key, sheet in shipped_machines().items()}
    used = {piece.machine: scenario.machines[piece.machine] for piece in scenario.pieces}
    used |= scenario.starting_mission.sheets.machines
    own = {key: sheet for key, sheet in used.items() if key not in hangar | catalogue}
    squad = {key: sheet for key, sheet in hangar.items() if assets.is_ours(key)}
    others = {key: sheet for key, sheet in hangar.items() if key not in squad}
    return {"scenario": own, "hangar": others, "squad": squad, "catalogue": catalogue}


def usual_machine(scenario: Scenario, assets: CampaignAssets) -> str:
    """The default for a new unit: the last grunt's machine, but never one of the squad's."""
    grunts = (piece.machine for piece in scenario.pieces if not scenario.pilots[piece.pilot].named)
    return [f"shipped-{DEFAULT_MACHINE}", *(key for key in grunts if not assets.is_ours(key))][-1]


def seats_machine(scenario: Scenario) -> str:
    """The default for a new seat. A pilot with no machine flies it, so it is not the enemy's."""
    return [f"shipped-{DEFAULT_SEAT_MACHINE}", *(seat.machine for seat in scenario.seat_pieces)][-1]


def pilot_groups(scenario: Scenario, assets: CampaignAssets) -> dict[str, Mapping[str, Pilot]]:
    campaign = {key: pilot.sheet for key, pilot in assets.pilots.items()}
    used = {piece.pilot: scenario.pilots[piece.pilot] for piece in scenario.pieces}
    used |= scenario.starting_mission.sheets.pilots
    own = {key: sheet for key, sheet in used.items() if key not in campaign | _GENERIC_PILOTS}
    return {"anyone": _GENERIC_PILOTS, "scenario": own, "campaign": campaign}


def _with_machine(
    form: TypedForm, field: str, scenario: Scenario, assets: CampaignAssets
) -> Scenario:
    key = form[field]
    for group in (scenario.machines, *machine_groups(scenario, assets).values()):
        if key in group:
            return replace(scenario, machines={**scenario.machines, key: group[key]})
    form.refuse(field, NOT_A_CHOICE)
    return scenario


def _with_pilot(
    form: TypedForm, field: str, scenario: Scenario, assets: CampaignAssets
) -> Scenario:
    key = form[field]
    for group in (scenario.pilots, *pilot_groups(scenario, assets).values()):
        if key in group:
            return replace(scenario, pilots={**scenario.pilots, key: group[key]})
    form.refuse(field, NOT_A_CHOICE)
    return scenario


def add(form: TypedForm, scenario: Scenario, assets: CampaignAssets) -> Scenario:
    scenario = _with_pilot(
        form, "new_pilot", _with_machine(form, "new_machine", scenario, assets), assets
    )
    new, side = read_form(form, NewUnits), _side(form, "new_")
    if new is None or form.errors:
        return scenario
    model = UnitEntry(
        id="",
        side=side,
        machine=form["new_machine"],
        pilot=form["new_pilot"],
        owner=assets.owner_of(form["new_pilot"]),
        seat=form["new_pilot"] == edits.STAND_IN_KEY,
    )
    return edits.added(scenario, model, new.count, _starting_cell(scenario.board, new, side))


def _starting_cell(board: Board, new: NewUnits, side: str) -> Cell:
    """A cell in the GM's view: left for blue, right for red, and central for other sides."""
    right, bottom = min(board.width, new.view_right), min(board.height, new.view_bottom)
    quarters = {"blue": 1, "red": 3}.get(side, 2)
    x = new.view_left + (right - new.view_left) * quarters // 4
    y = (new.view_top + bottom) // 2
    return min(x, board.width - 1), min(y, board.height - 1)


def add_seats(form: TypedForm, scenario: Scenario, assets: CampaignAssets) -> Scenario:
    """Adds as many seats as the players still lack, so asking again adds none."""
    wanted = seats_wanted(scenario, assets)
    form.set("count", wanted)
    form.set("new_pilot", edits.STAND_IN_KEY)
    return add(form, scenario, assets) if wanted else scenario


def move(form: TypedForm, scenario: Scenario, _assets: CampaignAssets) -> Scenario:
    by = read_form(form, Move)
    return edits.moved(scenario, _selected(form, scenario), (by.dx, by.dy)) if by else scenario


def duplicate(form: TypedForm, scenario: Scenario, _assets: CampaignAssets) -> Scenario:
    return edits.duplicated(scenario, _selected(form, scenario))


def remove(form: TypedForm, scenario: Scenario, _assets: CampaignAssets) -> Scenario:
    return edits.removed(scenario, _selected(form, scenario))


def change(form: TypedForm, scenario: Scenario, assets: CampaignAssets) -> Scenario:
    """Changes only the fields that were sent. An empty one goes back to its default."""
    if "machine" in form:
        scenario = _with_machine(form, "machine", scenario, assets)
    if "pilot" in form:
        scenario = _with_pilot(form, "pilot", scenario, assets)
    if "place" in form and scenario.set_order:
        places = range(1, len(scenario.set_order) + 1)
        if typed := read_form(form, PlaceInOrder, allowed={"place": places}):
            scenario = edits.put_at(scenario, form.all("unit"), typed.place)
    if "face" in form and (chosen := read_form(form, ChosenFace)):
        scenario = _with_face(scenario, _selected(form, scenario), chosen.face, assets)
    changes = _changes(form, scenario, assets)
    if form.errors:
        return scenario
    scenario = edits.changed(
        scenario, [replace(piece, **changes) for piece in _selected(form, scenario)]
    )
    return _embark(form, scenario) if "aboard" in form else scenario


def _with_face(
    scenario: Scenario, pieces: list[UnitEntry], face: Face | None, assets: CampaignAssets
) -> Scenario:
    """Each gets a copy of its pilot's sheet, since other units, and an undo, need the old one.

    The campaign's pilots keep the portraits that they have in every battle.
    """
    pilots, changed = dict(scenario.pilots), []
    for piece in pieces:
        if not (piece.seat or assets.knows_pilot(piece.pilot)):
            sheet = replace(pilots[piece.pilot], face=face, portrait=None)
            same = (k for k, each in pilots.items() if each == sheet and not assets.knows_pilot(k))
            key = next(same, f"pilot-{revision_of(sheet)}")
            pilots[key] = sheet
            changed.append(replace(piece, pilot=key))
    return replace(scenario, pilots=pilots).with_pieces(changed)


def order(form: TypedForm, scenario: Scenario, _assets: CampaignAssets) -> Scenario:
    return edits.ordered(scenario) if form["ordered"] else replace(scenario, order=())


def _selected(form: TypedForm, scenario: Scenario) -> list[UnitEntry]:
    keys = set(form.all("unit"))
    return [piece for piece in scenario.pieces if piece.id in keys]


def _changes(form: TypedForm, scenario: Scenario, assets: CampaignAssets) -> dict[str, Any]:
    machines = [scenario.machines[piece.machine] for piece in _selected(form, scenario)]
    allowed: dict[str, Container[object]] = {
        "owner": (*assets.players, *assets.gms),
        "hp": range(DESTROYED_AT + 1, max((each.hp for each in machines), default=0) + 1),
        "en": range(max((each.en for each in machines), default=0) + 1),
    }
    changes: dict[str, Any] = {}
    if "machine" in form:
        changes |= {"machine": form["machine"], "hp": None, "en": None}
    if "pilot" in form:
        changes |= {"pilot": form["pilot"], "owner": assets.owner_of(form["pilot"])}
    if "side" in form or "side_name" in form:
        changes["side"] = _side(form)
    if "stance" in form:
        changes |= _stance(form, scenario)
    if "mode" in form and not form["mode"].strip():
        form.refuse("mode", NOT_A_CHOICE)
    if typed := read_form(form, UnitChanges, allowed=allowed):
        changes |= {field: value for field, value in typed if field in form}
    # Only a hidden unit belongs to a wave.
    if changes.get("wave"):
        changes["hidden"] = True
    elif changes.get("hidden") is False:
        changes["wave"] = None
    return changes


def _stance(form: TypedForm, scenario: Scenario) -> dict[str, Any]:
    fields = stance_fields(form["stance"])
    known = {"ward": scenario.listed, "target": scenario.listed, "zone": scenario.mission.zones}
    if any(fields[key] is not None and fields[key] not in known[key] for key in known):
        form.refuse("stance", NOT_A_CHOICE)
    return fields


def _embark(form: TypedForm, scenario: Scenario) -> Scenario:
    if not form["aboard"]:
        return edits.landed(scenario, _selected(form, scenario))
    ship = scenario.piece(form["aboard"])
    if ship is None or scenario.machines[ship.machine].size is not Size.SHIP:
        form.refuse("aboard", NOT_A_CHOICE)
        return scenario
    return edits.boarded(scenario, _selected(form, scenario), ship)


def _side(form: TypedForm, prefix: str = "") -> str:
    """The side chosen from the list, or else the one whose name was typed. Empty if refused."""
    if form[f"{prefix}side"]:
        listed = read_form(form, ListedSide, prefix=prefix)
        return listed.side if listed else ""
    typed = read_form(form, TypedSide, prefix=prefix)
    return side_named(typed.side_name) if typed else ""
