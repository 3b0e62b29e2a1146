"""The commands that a member sends: whether they may, and the steps that follow."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from app.formats.problems import Problem
from app.formats.stances import HoldAutopilot, SetAutopilot, Stance
from app.locales.language import Message
from app.rules.commands import UnitCommand
from app.rules.dice import Dice, Pool
from app.rules.refusals import Reason, Refusal, require
from app.table.checks import RollCheck
from app.table.commands import AnyCommand, ForwardCommand, Redo, SetOrders, Undo
from app.table.driver import due_steps
from app.table.queueing import Queue
from app.table.state import GameState, Step
from app.table.steps import set_off_mission, take_step
from app.table.table import Halt
from app.table.undo import NO_HISTORY, History, redo_step, undo_step
from app.table.viewer import Viewer


@dataclass(frozen=True, slots=True)
class Submission:
    """Commands that are accepted or refused together, such as a move and the attack after it."""

    commands: Sequence[AnyCommand]
    key: str
    prompt: str | None = None  # its token, or several with spaces between them


class NotYours(Exception):
    """The command is for somebody else's unit, or is the GM's alone."""


class StalePrompt(Exception):
    """The decision that the command answers has already been made."""


class _MayNotRoll(Problem):
    pass


class _NoDice:
    """Refuses to roll. If a refusal could undo a roll, a player could roll until it suited."""

    def throw(self, pool: Pool) -> tuple[int, ...]:
        raise _MayNotRoll(Message("nothing may be sent after a command that rolls dice"))


def check_submission(state: GameState, viewer: Viewer, submission: Submission) -> None:
    if not all(_permitted(state, viewer, command) for command in submission.commands):
        raise NotYours
    playing = any(isinstance(command, UnitCommand) for command in submission.commands)
    require(viewer.is_gm or not (playing and state.table.paused), Reason.PAUSED)
    if submission.prompt is not None:
        units = {each.unit for each in submission.commands if isinstance(each, UnitCommand)}
        tokens = set(submission.prompt.split(" "))
        answered = {each.unit for each in state.prompts if each.token in tokens}
        if not answered or not units <= answered:
            raise StalePrompt
    # A secret zone is refused exactly as one that does not exist.
    for command in submission.commands:
        if isinstance(command, SetAutopilot) and command.stance is Stance.GO:
            zone = state.mission.zones.get(command.zone or "")
            require(zone and (viewer.is_gm or not zone.secret), Reason.UNKNOWN_ZONE)


def submitted_steps(
    state: GameState,
    viewer: Viewer,
    submission: Submission,
    dice: Dice,
    history: History = NO_HISTORY,
) -> list[Step]:
    """The submission's own steps, then every answer that falls due."""
    if state.table.halt is Halt.UNATTENDED and not _holds_autopilot(submission):
        state = replace(state, table=replace(state.table, halt=None))
    match submission.commands:
        case [Undo() as undo]:
            steps = [undo_step(state, undo, history, viewer.member)]
        case [Redo() as redo]:
            steps = [redo_step(state, redo, history, viewer.member)]
        case commands:
            forward = [each for each in commands if not isinstance(each, Undo | Redo)]
            if len(forward) < len(commands):
                raise Problem(Message("an undo or a redo is sent by itself"))
            steps = _forward_steps(state, viewer, forward, dice)
    return [replace(steps[0], key=submission.key), *steps[1:], *due_steps(steps[-1].after, dice)]


def _holds_autopilot(submission: Submission) -> bool:
    return any(isinstance(command, HoldAutopilot) for command in submission.commands)


def _forward_steps(
    state: GameState, viewer: Viewer, commands: list[ForwardCommand], dice: Dice
) -> list[Step]:
    """If a trigger spoils the rest of the commands, the steps up to there stand."""
    steps: list[Step] = []
    surprised = False
    for index, command in enumerate(commands):
        last = index == len(commands) - 1
        try:
            step = take_step(state, command, dice if last else _NoDice(), viewer, trigger_dice=dice)
        except (Refusal, _MayNotRoll):
            if surprised:
                break
            raise
        if not (last or surprised) and set_off_mission(state, step.after):
            _check_without_mission(state, commands[index:])
            surprised = True
        steps.append(step)
        state = step.after
        if surprised and state.table.paused and not viewer.is_gm:
            break
    return steps


def _check_without_mission(state: GameState, commands: list[ForwardCommand]) -> None:
    """Refuses commands that were never legal, or they could probe for triggers at no cost."""
    state = replace(state, mission=replace(state.mission, objectives=(), triggers=()))
    for command in commands[:-1]:
        state = take_step(state, command, _NoDice()).after
    with suppress(_MayNotRoll):
        take_step(state, commands[-1], _NoDice())


def _permitted(state: GameState, viewer: Viewer, command: AnyCommand) -> bool:
    # A hidden unit, even the player's own, is refused exactly as one that does not exist.
    def theirs(unit: str) -> bool:
        return unit in state.battle.units and state.table.may_command(viewer, unit)

    if isinstance(command, SetAutopilot):
        return viewer.is_gm or all(map(theirs, command.units))
    return viewer.is_gm or (
        isinstance(command, UnitCommand | SetOrders | Queue | RollCheck) and theirs(command.unit)
    )
