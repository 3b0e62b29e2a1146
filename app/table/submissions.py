"""The commands that a member sends: whether they may, and the steps that follow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.formats.problems import Problem
from app.locales.language import Message
from app.rules.commands import UnitCommand
from app.rules.dice import Dice, Pool
from app.rules.refusals import Reason, require
from app.table.checks import RollCheck
from app.table.commands import AnyCommand, Redo, SetAutopilot, SetOrders, Undo
from app.table.driver import due_steps
from app.table.state import GameState, Step
from app.table.steps import take_step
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


class _NoDice:
    """Refuses to roll. If a refusal could undo a roll, a player could roll until it suited."""

    def throw(self, pool: Pool) -> tuple[int, ...]:
        raise Problem(Message("nothing may be sent after a command that rolls dice"))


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


def submitted_steps(
    state: GameState,
    viewer: Viewer,
    submission: Submission,
    dice: Dice,
    history: History = NO_HISTORY,
) -> list[Step]:
    """The submission's own steps, then every answer that falls due."""
    steps = []
    for number, command in enumerate(submission.commands, start=1):
        last = number == len(submission.commands)
        if not isinstance(command, Undo | Redo):
            steps.append(take_step(state, command, dice if last else _NoDice(), by=viewer))
        elif len(submission.commands) > 1:
            raise Problem(Message("an undo or a redo is sent by itself"))
        elif isinstance(command, Undo):
            steps.append(undo_step(state, command, history, viewer.member))
        else:
            steps.append(redo_step(state, command, history, viewer.member))
        state = steps[-1].after
    return [replace(steps[0], key=submission.key), *steps[1:], *due_steps(state, dice)]


def _permitted(state: GameState, viewer: Viewer, command: AnyCommand) -> bool:
    # A hidden unit, even the player's own, is refused exactly as one that does not exist.
    def theirs(unit: str) -> bool:
        return unit in state.battle.units and state.table.may_command(viewer, unit)

    if isinstance(command, SetAutopilot):
        return viewer.is_gm or all(map(theirs, command.units))
    return viewer.is_gm or (
        isinstance(command, UnitCommand | SetOrders | RollCheck) and theirs(command.unit)
    )
