"""What a page plays for some steps, and where a unit's caption fits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from app.locales.language import Language, Message
from app.rules.board import STEPS, Board, Cell, Direction, Square
from app.rules.events import AreaFired, Arrived, AttackRolled, Harm, Moved
from app.rules.units import Status
from app.table.overrides.events import Said
from app.table.visibility.log import VisibleEvent, VisibleStep
from app.table.visibility.masked_events import MaskedAreaAttack, MaskedAttack, MaskedHarm
from app.views.banners import banners_of, objective_banner, progress_banners
from app.views.dialogue import line_of
from app.views.duel.fighters import Attack
from app.views.duel.parts import duel_of, hp_lost
from app.views.duel.rolls import Outcome, outcome_of
from app.views.names import number
from app.views.objectives import Objectives
from app.views.scene import Scene
from app.views.units import UnitView

Effect = Mapping[str, object]
Beat = list[Effect]  # effects that play together

_PREFERRED = (Direction.NORTH, Direction.SOUTH, Direction.WEST, Direction.EAST)


def effects_of(
    steps: Sequence[VisibleStep], scene: Scene, was: Objectives | None = None
) -> list[Beat]:
    """The beats that static/js/duel/queue.js plays in turn. `scene` stands after the steps.

    A `duel`, a `banner` and a `line` of dialogue are each a beat of their own. Every other kind
    of effect is drawn on the board. `was` is how the objectives stood before the steps.
    """
    viewer = scene.state.viewer
    goal, why = scene.objectives.first("victory"), scene.ending.why if scene.ending else ""
    beats: list[Beat] = []
    for position, step in enumerate(steps):
        banners = banners_of(step, scene.units, viewer, goal.caption if goal else "", why)
        attack = next((event for event in step.events if isinstance(event, Attack)), None)
        for index, event in enumerate(step.events):
            if index in banners:
                beats.append([{"kind": "banner", **banners[index]}])
            if event is attack:
                beats.append([duel_of(step, steps[position + 1 :], scene)])
            if isinstance(event, Said):
                beats.append([line_of(event, scene.units, viewer)])
            beat = board_effects(event, viewer.language)
            if isinstance(event, Arrived) and beats and beats[-1][0]["kind"] == "arrival":
                beats[-1] += beat  # A wave arrives at once.
            elif beat:
                beats.append(beat)
    if was is not None and steps and was != scene.objectives:
        events = [event for step in steps for event in step.events]
        news = progress_banners(was, scene.objectives, events, scene.units, viewer.language)
        beats += [[{"kind": "banner", **banner}] for banner in news]
    return beats


def opening_of(first_step: Iterable[VisibleStep], scene: Scene) -> list[Beat]:
    """The lines that were said as the battle began, and then the way to win."""
    viewer = scene.state.viewer
    said = (event for step in first_step for event in step.events if isinstance(event, Said))
    beats: list[Beat] = [[line_of(each, scene.units, viewer)] for each in said]
    if goal := scene.objectives.first("victory"):
        beats.append([{"kind": "banner", **objective_banner(goal, viewer.language)}])
    return beats


def board_effects(event: VisibleEvent, language: Language) -> Beat:
    match event:
        case Moved():
            return [{"kind": "slide", "unit": event.unit, "path": event.path}]
        case AttackRolled() | MaskedAttack():
            return list(_attack(event, language))
        case AreaFired() | MaskedAreaAttack():
            harm = (effect for each in event.harm for effect in _harm(each, critical=None))
            return [{"kind": "area", "cells": event.cells}, *harm]
        case Arrived():
            return [{"kind": "arrival", "unit": event.unit}]
        case _:
            return []


def _attack(event: AttackRolled | MaskedAttack, language: Language) -> Iterator[Effect]:
    for rolled in event.blows:
        struck = rolled.blow.victim if rolled.hits else rolled.blow.target
        yield {"kind": "shot", "unit": rolled.blow.attacker, "target": struck}
    for target in dict.fromkeys(rolled.blow.target for rolled in event.blows):
        if not any(rolled.hits for rolled in event.blows if rolled.blow.target == target):
            yield {"kind": "miss", "unit": target, "text": Message("Miss").say(language)}
    for harm in event.harm:
        outcomes = (outcome_of(each) for each in event.blows if each.blow.victim == harm.unit)
        critical = Outcome.CRITICAL in outcomes
        yield from _harm(harm, Message("Critical!").say(language) if critical else None)


def _harm(harm: Harm | MaskedHarm, critical: str | None) -> Iterator[Effect]:
    lost = number(-hp_lost(harm))
    if critical:
        yield {"kind": "critical", "unit": harm.unit, "text": f"{critical} {lost}"}
    else:
        yield {"kind": "hit", "unit": harm.unit, "text": lost}
    if harm.status is Status.DESTROYED:
        yield {"kind": "explosion", "unit": harm.unit}


def caption_side(unit: UnitView, board: Board, units: Iterable[UnitView]) -> Direction:
    """The first side of the unit that is on the map and empty, or else any that is on the map."""
    taken = {cell for other in units for cell in _cells(other)}
    own = _cells(unit)
    beside = {
        side: {(x + STEPS[side][0], y + STEPS[side][1]) for x, y in own} - own
        for side in _PREFERRED
    }
    return min(
        _PREFERRED,
        key=lambda side: (
            not all(cell in board for cell in beside[side]),
            not taken.isdisjoint(beside[side]),
        ),
    )


def _cells(unit: UnitView) -> set[Cell]:
    return set(Square(*unit.at, unit.machine.span).cells) if unit.at else set()
