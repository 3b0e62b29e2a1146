"""Applying one command to a `GameState`, and then its mission, to make the next step."""

from dataclasses import replace

from app.formats.mission import NO_MISSION, Mission
from app.formats.overrides import Override
from app.formats.scenario import Scenario
from app.rules.battle import Battle
from app.rules.commands import Command, UnitCommand
from app.rules.dice import Dice
from app.rules.initiative import begin
from app.rules.reminders import reminders
from app.table.commands import ForwardCommand
from app.table.effects import Applied, apply_command
from app.table.events import PlayedByGm
from app.table.falls import falls_in, latest_falls
from app.table.missions.commands import MissionCommand
from app.table.state import GameState, Step, prompts_after
from app.table.table import Table
from app.table.triggers import apply_mission_command, run_mission
from app.table.viewer import Viewer

FIRST_STEP = 1


def table_for(scenario: Scenario) -> Table:
    """The table as the scenario itself sets it."""
    return Table(
        owners=scenario.owners,
        waves=scenario.waves,
        masked=scenario.masked,
        staging=scenario.staging,
        tactics=scenario.tactics,
    )


def first_step(battle: Battle, table: Table, dice: Dice, mission: Mission = NO_MISSION) -> Step:
    battle, events = begin(battle, dice)
    begun = Applied(GameState(FIRST_STEP, battle, table, (), mission=mission), events)
    applied = run_mission(begun, dice)
    return Step(None, applied.events, _completed(applied, None))


def take_step(
    state: GameState,
    command: ForwardCommand,
    dice: Dice,
    by: Viewer | None = None,
    *,
    trigger_dice: Dice | None = None,
) -> Step:
    """`trigger_dice` are for what the command sets off, if the command itself may not roll."""
    state = replace(state, step=state.step + 1, confirmed_captures=None)
    if isinstance(command, MissionCommand):
        applied = apply_mission_command(state, command, dice)
    else:
        # Steps only rise, so the id of a unit that the GM adds is never reused after an undo.
        applied = apply_command(state, command, dice, series=str(state.step))
    # The other commands change nothing that a condition reads, and cannot be undone.
    if isinstance(command, Command | Override | MissionCommand):
        applied = run_mission(applied, trigger_dice or dice)
    unit, events = command.unit if isinstance(command, UnitCommand) else None, applied.events
    if unit is not None and by and not state.table.belongs_to(by, unit):
        events = (PlayedByGm(unit), *events)
    return Step(command, events, _completed(applied, unit), member=by.member if by else None)


def set_off_mission(before: GameState, after: GameState) -> bool:
    """Whether a trigger fired or the mission ended, so that a plan made before may not fit."""
    return after.progress is not before.progress or after.table.paused > before.table.paused


def _completed(applied: Applied, answered_by: str | None) -> GameState:
    state, events = applied
    return replace(
        state,
        table=_drop_stale_dismissals(state.battle, state.table),
        prompts=prompts_after(state.prompts, answered_by, state.battle, state.step),
        falls=latest_falls((*state.falls, *falls_in(state.step, events))),
    )


def _drop_stale_dismissals(battle: Battle, table: Table) -> Table:
    """A dismissed reminder is shown again if its trouble passes and comes back."""
    if not table.dismissed:
        return table
    still_there = (each for each in reminders(battle) if each in table.dismissed)
    return replace(table, dismissed=tuple(still_there))
