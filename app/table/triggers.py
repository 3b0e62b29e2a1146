"""Runs a mission after a command: its triggers, then its objectives, then the test for a draw."""

from dataclasses import replace

from app.formats.conditions import sole_test
from app.formats.documents import Document
from app.formats.mission import MATCHING, Effect, Trigger, read_effect
from app.formats.overrides import Add, Paint
from app.formats.problems import Problem
from app.formats.sheets import labels_of
from app.rules.battle import Battle
from app.rules.commands import Finish
from app.rules.dice import Dice
from app.rules.ending import finish
from app.rules.refusals import Reason, Refusal, require
from app.rules.turns import advance
from app.table.effects import Applied, apply_command
from app.table.events import AnyEvent, Paused
from app.table.missions import events as told
from app.table.missions.commands import (
    FireTrigger,
    MissionCommand,
    PlayOn,
    SwitchObjective,
    edited,
    trigger_named,
)
from app.table.missions.conditions import holds, passing, tested
from app.table.missions.deadlock import is_deadlocked
from app.table.overrides.events import Ruling
from app.table.state import GameState
from app.table.trigger_settings import counted

MOST_EFFECTS_AT_ONCE = 1000
# Fewer effects can still take too long, on a huge map or with hundreds of units. This counts the
# units and cells that the triggers have had to look at.
_MOST_WORK = 2_000_000


def run_mission(applied: Applied, dice: Dice) -> Applied:
    state = applied.state
    if not (state.mission.triggers or state.mission.objectives):
        return applied
    if state.battle.attack or state.battle.joint:
        return applied
    run = _Run(applied, dice)
    while any([run.try_trigger(trigger) for trigger in state.mission.triggers]):  # noqa: C419
        pass  # The list makes every pass try them all, before going again from the top.
    applied = Applied(run.state, tuple(run.events))
    return applied if run.stopped or run.state.battle.over else _judged(applied)


def apply_mission_command(state: GameState, command: MissionCommand, dice: Dice) -> Applied:
    if isinstance(command, PlayOn):
        return _played_on(state)
    require(not state.battle.over, Reason.BATTLE_OVER)
    if isinstance(command, FireTrigger):
        run, trigger = _Run(Applied(state), dice), trigger_named(state.mission, command.trigger)
        run.fire(trigger, _matching_by_hand(trigger, state), by_gm=True)
        return Applied(run.state, tuple(run.events))
    mission = edited(state.mission, state.battle, command)
    require(mission != state.mission, Reason.NO_CHANGE)
    names = {trigger.name for trigger in mission.triggers}
    fired = {name: last for name, last in state.progress.fired.items() if name in names}
    progress = replace(state.progress, fired=fired)
    return Applied(replace(state, mission=mission, progress=progress), (told.MissionEdited(),))


def _matching_by_hand(trigger: Trigger, state: GameState) -> list[str]:
    """For a trigger that the GM fires: the units that pass its test, or else all in action."""
    test = sole_test(trigger.when)
    if test is None:
        return []
    return passing(test, state.facts) or [u.id for u in tested(test, state.battle) if u.in_action]


class _Run:
    """The triggers that one command sets off."""

    def __init__(self, applied: Applied, dice: Dice) -> None:
        self.state = applied.state
        self.events: list[AnyEvent] = list(applied.events)
        self.stopped = False
        self._dice = dice
        self._effects = 0
        self._work = 0

    def try_trigger(self, trigger: Trigger) -> bool:
        """Fires it as often as it is due, and says whether it fired."""
        fired = False
        while not (self.stopped or self.state.battle.over):
            matching = self._due_for(trigger)
            if matching is None:
                break
            self.fire(trigger, matching)
            fired = True
            if trigger.every != "unit":
                break
        return fired

    def _due_for(self, trigger: Trigger) -> list[str] | None:
        """The matching units, or None if the trigger is not due."""
        state = self.state
        if not state.progress.may_fire(trigger, state.battle.round):
            return None
        self._work += trigger.size * len(state.battle.units) if self._effects else 0
        if trigger.every != "unit":
            if not holds(trigger.when, facts := state.facts):
                return None
            test = sole_test(trigger.when)
            return passing(test, facts) if test else []
        test, done = sole_test(trigger.when), set(state.progress.fired_for(trigger))
        new = [unit for unit in passing(test, state.facts) if unit not in done] if test else []
        return new[:1] if new and holds(trigger.when, state.facts, granted=test) else None

    def fire(self, trigger: Trigger, matching: list[str], *, by_gm: bool = False) -> None:
        table = self.state.table
        if self._effects + len(trigger.then) > MOST_EFFECTS_AT_ONCE or self._work > _MOST_WORK:
            self._stop(trigger)
        else:
            progress = self.state.progress.after_firing(trigger, self.state.battle.round, matching)
            self.state = replace(self.state, progress=progress)
            self.events.append(told.TriggerFired(trigger.name, by_gm, labels_of(trigger.labels)))
            self._do_effects(trigger, matching)
        if self.state.table is not table:
            self.state = counted(table, self.state)

    def _do_effects(self, trigger: Trigger, matching: list[str]) -> None:
        for index, effect in enumerate(trigger.then):
            if self._work > _MOST_WORK:
                return self._stop(trigger)
            self._effects += 1
            try:
                self._do(effect, matching)
            except Refusal as refusal:
                figures, labels = tuple(refusal.figures.items()), labels_of(trigger.labels)
                skipped = told.EffectSkipped(
                    trigger.name, index, str(effect.get("do")), refusal.reason, figures, labels
                )
                self.events.append(skipped)
        return None

    def _do(self, written: Document, matching: list[str]) -> None:
        require(matching or written.get("units") != MATCHING, Reason.UNKNOWN_UNIT)
        try:
            command = read_effect(written, matching, self.state.mission.sheets)
        except Problem:  # An imported campaign can hold anything, and it must not hold up play.
            raise Refusal(Reason.UNREADABLE_EFFECT) from None
        command = _for_those_left(command, self.state.battle)
        self._work += _work_of(command, self.state)
        # Added ids hold no step number, so they repeat after an undo. Hidden units are numbered
        # apart, so that no gap gives one away.
        series = "h" if isinstance(command, Add) and command.hidden else "t"
        self.state, events = apply_command(self.state, command, self._dice, series)
        self.events += (replace(e, triggered=True) if isinstance(e, Ruling) else e for e in events)

    def _stop(self, trigger: Trigger) -> None:
        self.stopped = True
        self.events.append(
            told.TriggersStopped(trigger.name, self._effects, labels_of(trigger.labels))
        )
        if not self.state.table.paused:
            self.state = replace(self.state, table=replace(self.state.table, paused=True))
            self.events.append(Paused(paused=True))


def _for_those_left(effect: Effect, battle: Battle) -> Effect:
    """Drops removed or not yet added units from the effect, so it still applies to the rest."""
    named = getattr(effect, "units", ())
    left = tuple(unit for unit in named if unit in battle.units or unit in battle.hidden)
    fields: Document = {"units": left}
    return replace(effect, **fields) if left else effect


def _work_of(effect: Effect, state: GameState) -> int:
    """Roughly how many units and cells the effect has to look at, or to log."""
    board, everyone, zones = state.battle.board, state.battle.everyone, state.mission.zones
    sides = getattr(effect, "sides", ())
    units = effect.count if isinstance(effect, Add) else len(getattr(effect, "units", ()))
    units += sum(unit.side in sides for unit in everyone.values()) if sides else 0
    cells = sum(len(zones[name].cells) for name in getattr(effect, "zones", ()) if name in zones)
    if isinstance(effect, Paint | Add):
        cells = board.width * board.height
    return max(1, units) * len(everyone) + cells


def _judged(applied: Applied) -> Applied:
    state, facts = applied.state, applied.state.facts
    mission, progress = state.mission, state.progress
    why: told.ObjectiveMet | told.Deadlocked
    for index, objective in enumerate(mission.objectives):
        if not objective.off and holds(objective.when, facts):
            winner, progress = objective.winner, replace(progress, ended_by=index)
            why = told.ObjectiveMet(winner, objective.text, labels_of(objective.texts))
            break
    else:
        judged = mission.active_objectives and not progress.played_on
        if not (judged and is_deadlocked(state.battle, mission, progress)):
            return applied
        winner, progress, why = None, replace(progress, deadlocked=True), told.Deadlocked()
    battle, events = finish(state.battle, Finish(winner))
    return Applied(
        replace(state, battle=battle, progress=progress), (*applied.events, why, *events)
    )


def _played_on(state: GameState) -> Applied:
    """The objective that finished the battle is switched off, or it would do so again."""
    require(state.battle.over, Reason.NOT_OVER)
    mission, index = state.mission, state.progress.ended_by
    if index is not None:
        mission = edited(mission, state.battle, SwitchObjective(index, on=False))
    battle, events = advance(replace(state.battle, winner=None, drawn=False, captured=()))
    # The GM has chosen to play on, so a deadlock no longer draws the battle.
    progress = replace(state.progress, ended_by=None, played_on=True, deadlocked=False)
    after = replace(state, battle=battle, mission=mission, progress=progress)
    return Applied(after, (told.PlayedOn(), *events))
