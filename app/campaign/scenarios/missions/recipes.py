"""Recipes: the objectives, triggers and zones of a common kind of mission, added together.

Each is for the units that the GM has selected, or else guesses them.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from app.campaign.scenarios.missions import guesses
from app.campaign.scenarios.missions.additions import (
    HOLD,
    SURVIVE,
    name_fields,
    text_fields,
    with_objective,
    with_trigger,
    with_zone,
)
from app.campaign.scenarios.missions.clauses import NEW_MODIFIER, NOT_UNDERSTOOD
from app.campaign.scenarios.missions.destroy_all import (
    GONE,
    first_destroy_all,
    sides_of,
    with_destroy_all,
)
from app.formats.documents import Document
from app.formats.drafts import UNCHOSEN
from app.formats.mission import MATCHING
from app.formats.problems import Problem
from app.formats.scenario import Scenario, UnitEntry
from app.formats.stances import Stance
from app.locales.language import Language, Message
from app.rules.board import Cell

_USUAL_ROUND = 6
_FALLEN = ["disabled", "destroyed"]
_GET_AWAY = {"do": "leave", "units": MATCHING, "how": "retreated"}


class Builder:
    """A scenario while a recipe is added to it."""

    def __init__(self, scenario: Scenario, units: Sequence[str], language: Language) -> None:
        self.scenario, self.language = scenario, language
        self.units = [key for key in dict.fromkeys(units) if key in scenario.listed]
        self.ours, self.theirs, *_ = sides_of(scenario)
        self.first = ""  # the address of the first objective or trigger that was added

    def selected_or(self, guess: list[str]) -> list[str]:
        if not (self.units or guess):
            raise Problem(Message("Select the units that it is about, then choose it again."))
        return self.units or guess

    def pieces(self, keys: Sequence[str]) -> list[UnitEntry]:
        return [piece for piece in self.scenario.pieces if piece.id in keys]

    def objective(self, winner: str, text: Message, when: Document) -> None:
        index = first_destroy_all(self.scenario)
        fields = {"winner": winner, "when": when, **text_fields(text)}
        mission = with_objective(self.scenario.mission, index, fields)
        self.scenario = replace(self.scenario, mission=mission)
        self.first = self.first or f"objectives.{index}"

    def trigger(
        self, name: Message, when: Document, *then: Document, every: str | None = None
    ) -> None:
        fields = {"when": when, "then": then, "every": every}
        mission = with_trigger(self.scenario.mission, name.say(self.language), fields)
        self.scenario = replace(self.scenario, mission=mission)
        self.first = self.first or f"triggers.{len(mission.triggers) - 1}"

    def zone(self, name: Message, cells: Sequence[Cell]) -> str:
        mission, key = with_zone(self.scenario.mission, name, cells)
        self.scenario = replace(self.scenario, mission=mission)
        return key

    def exit_for(self, who: Document, pieces: Sequence[UnitEntry]) -> str:
        """A zone in which those units leave the battle."""
        zone = self.zone(Message("Exit"), guesses.far_edge(self.scenario, pieces))
        self.trigger(Message("Reaching the exit"), who | {"in": zone}, _GET_AWAY, every="unit")
        return zone


def _destroy_all(new: Builder) -> None:
    new.scenario = with_destroy_all(new.scenario)
    new.first = f"objectives.{first_destroy_all(new.scenario)}"


def _leader(new: Builder) -> None:
    units = new.selected_or(guesses.leader(new.scenario))
    new.objective(new.ours, Message("Defeat the enemy leader"), {"units": units, "status": GONE})


def _capture(new: Builder) -> None:
    units = new.selected_or(guesses.leader(new.scenario))
    disabled = {"units": units, "status": ["disabled"]}
    destroyed = {"units": units, "status": ["destroyed"], "at_least": 1}
    new.objective(new.ours, Message("Disable the target without destroying it"), disabled)
    new.objective(new.theirs, Message("The target is destroyed"), destroyed)


def _escort(new: Builder) -> None:
    units = new.selected_or(guesses.convoy(new.scenario))
    safe = {"units": units, "status": ["retreated"], "at_least": 1}
    side = new.pieces(units)[0].side
    enemy = new.theirs if side == new.ours else new.ours
    new.objective(side, Message("Escort the convoy to the exit"), safe)
    new.objective(enemy, Message("The convoy is lost"), {"units": units, "status": _FALLEN})
    zone = new.exit_for({"units": units}, new.pieces(units))
    new.scenario = new.scenario.with_pieces(
        replace(piece, stance=Stance.GO, zone=zone, ward=None, target=None)
        for piece in new.pieces(units)
    )


def _escape(new: Builder) -> None:
    ours = {"side": new.ours}
    out = [ours | {"status": GONE}, ours | {"status": ["retreated"], "at_least": 1}]
    new.objective(new.ours, Message("Get every survivor to the exit"), {"all": out})
    new.exit_for(ours, [piece for piece in new.scenario.pieces if piece.side == new.ours])


def _hold(new: Builder) -> None:
    inside = {"in": new.zone(Message("Position"), guesses.middle(new.scenario)), "at_least": 1}
    enemies = [{"not": {"side": side} | inside} for side in sides_of(new.scenario)[1:]]
    held = {"all": [{"round": _USUAL_ROUND}, {"side": new.ours} | inside, *enemies]}
    new.objective(new.ours, HOLD.fill(round=_USUAL_ROUND), held)


def _survive(new: Builder) -> None:
    new.objective(new.ours, SURVIVE.fill(round=_USUAL_ROUND), {"round": _USUAL_ROUND})


def _reinforcements(new: Builder) -> None:
    """A wave arrives in round 3, or sooner if its side is wiped out, so the battle goes on."""
    units = new.selected_or(guesses.next_wave(new.scenario))
    riding = [piece.id for piece in new.scenario.pieces if piece.aboard in units]
    wave = new.pieces([*units, *riding])
    side = wave[0].side
    when = {"any": [{"round": 3}, {"side": side, "status": GONE}]}
    new.trigger(Message("Reinforcements"), when, {"do": "bring_in", "units": units})
    name = new.scenario.mission.triggers[-1].name
    new.scenario = new.scenario.with_pieces(
        replace(piece, hidden=True, wave=piece.wave or name) for piece in wave
    )


def _rival(new: Builder) -> None:
    units = new.selected_or(guesses.leader(new.scenario))[:1]
    line = _line(units, Message("We will finish this another day."))
    new.trigger(Message("The rival breaks off"), {"units": units, "hp_up_to": 30}, line, _GET_AWAY)


def _meeting(new: Builder) -> None:
    guessed = [*guesses.hero(new.scenario), *guesses.leader(new.scenario)]
    sides = {piece.side for piece in new.pieces(new.units)}
    others = [piece.id for piece in new.pieces(guessed) if piece.side not in sides]
    pair = [*new.units, *others] if new.units else guessed
    one, other = pair[:1], pair[1:2]
    when = {"units": one, "near": _only(other), "within": 3}
    lines = _line(one, Message("So it is you.")), _line(other, Message("I have been waiting."))
    new.trigger(Message("Two pilots meet"), when, *lines)


def _field(new: Builder) -> None:
    name = Message("Hazard")
    zone = new.zone(name, guesses.middle(new.scenario))
    harm = {"changes": "hp_per_round", "by": -10, "percent": True}
    impose = {"do": "impose", **name_fields(name), "zones": [zone], "modifiers": [harm]}
    new.trigger(name, {"round": 1}, impose)


def _boss(new: Builder) -> None:
    units = new.selected_or(guesses.leader(new.scenario))
    when = {"units": units, "status": ["active"], "at_least": 1}
    again = {"do": "extra_turn", "units": MATCHING}
    new.trigger(Message("The boss acts twice"), when, again, every="round")


def _modifier(new: Builder) -> None:
    name = Message("Modifier")
    who = {"units": new.units} if new.units else {"sides": [new.ours]}
    impose = {"do": "impose", **name_fields(name), **who, "modifiers": [dict(NEW_MODIFIER)]}
    new.trigger(name, {"round": 1}, impose)


def _line(speakers: list[str], text: Message) -> Document:
    return {"do": "say", "unit": _only(speakers), **text_fields(text)}


def _only(units: list[str]) -> str:
    return units[0] if units else UNCHOSEN


RECIPES: dict[str, Callable[[Builder], None]] = {
    "destroy_all": _destroy_all,
    "leader": _leader,
    "capture": _capture,
    "escort": _escort,
    "escape": _escape,
    "hold": _hold,
    "survive": _survive,
    "reinforcements": _reinforcements,
    "rival": _rival,
    "meeting": _meeting,
    "field": _field,
    "boss": _boss,
    "modifier": _modifier,
}


def with_recipe(
    scenario: Scenario, recipe: str, selected: Sequence[str], language: Language
) -> tuple[Scenario, str]:
    """Also returns the address of the first objective or trigger that it added."""
    if recipe not in RECIPES:
        raise Problem(NOT_UNDERSTOOD)
    new = Builder(scenario, selected, language)
    RECIPES[recipe](new)
    return new.scenario, new.first
