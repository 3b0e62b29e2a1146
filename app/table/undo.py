"""Undo and redo. Each is one more step, so what an undo takes back stays in the log."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

from app.formats.commands import verbs
from app.formats.overrides import Override
from app.rules.commands import Answer, Command
from app.rules.refusals import Reason, Refusal, require
from app.table.commands import Redo, Undo
from app.table.events import QueueRefused, Redone, Undone
from app.table.missions.commands import MissionCommand
from app.table.state import GameState, Prompt, Step, prompts_after
from app.table.table import Halt, Table
from app.table.trigger_settings import with_settings_of

UNDOABLE = verbs(Command | Override | MissionCommand)
ACTIONS = UNDOABLE - verbs(Answer)  # An answer goes with the attack that asked for it.
UNDO_AND_REDO = frozenset({"undo", "redo"})


@dataclass(frozen=True, slots=True)
class PastCommand:
    step: int
    verb: str | None
    to: int | None  # of an undo
    sender: str | None = None  # the member, on the first of the commands that they sent together


class History:
    """A battle's past steps. This base class is empty, for a battle that is not stored."""

    def newest_first(self) -> Iterable[PastCommand]:
        return ()

    def state_at(self, step: int) -> GameState:
        raise LookupError(step)


NO_HISTORY = History()


def undo_step(state: GameState, command: Undo, history: History, member: str) -> Step:
    _require_no_undo_since(command.seen, history)
    undone = steps_to_undo(history.newest_first(), command.to)
    require(undone, Reason.NOTHING_TO_UNDO)
    since = undone[-1].step
    require(command.seen is None or since <= command.seen, Reason.OVERTAKEN)
    unseen = _changed_only_secrets(history, undone, state)
    after = _restored(state, history.state_at(since - 1), unseen=unseen, halting=True)
    return Step(Undo(since), (Undone(since, unseen), *_withdrawn(state, after)), after, member)


def redo_step(state: GameState, command: Redo, history: History, member: str) -> Step:
    """Restores the battle as it was just before the undo, so no die is rolled again."""
    _require_no_undo_since(command.seen, history)
    undo = redoable(history.newest_first())
    if undo is None:
        raise Refusal(Reason.NOTHING_TO_REDO)
    earlier = dropwhile(lambda past: past.step >= undo.step, history.newest_first())
    then = history.state_at(undo.step - 1)
    unseen = _changed_only_secrets(history, steps_to_undo(earlier, undo.to), then)
    after = _restored(state, then, unseen=unseen, halting=then.table.halt is Halt.UNDO)
    return Step(Redo(), (Redone(undo.step, unseen), *_withdrawn(state, after)), after, member)


def steps_to_undo(newest_first: Iterable[PastCommand], to: int | None = None) -> list[PastCommand]:
    """The steps that an undo would take back, newest first, skipping those already undone."""
    steps = []
    for past, undone in mark_undone(newest_first):
        if undone:
            require(past.step != to, Reason.ALREADY_UNDONE)
        elif past.verb in UNDOABLE:
            steps.append(past)
            if past.verb in ACTIONS and (to is None or past.step <= to):
                return steps
    return []


def redoable(newest_first: Iterable[PastCommand]) -> PastCommand | None:
    """The undo that a redo would reverse. None once the battle has changed in any other way."""
    since_play = takewhile(lambda past: past.verb not in UNDOABLE, newest_first)
    undos = (past for past, redone in _redone_or_not(since_play) if not redone)
    return next((past for past in undos if past.verb == "undo"), None)


def last_sent(newest_first: Iterable[PastCommand]) -> dict[str, PastCommand]:
    """Each member's last action that is not undone. For a move sent with an attack, the move."""
    found: dict[str, PastCommand] = {}
    for past, undone in mark_undone(newest_first):
        if past.sender and past.verb in ACTIONS and not undone:
            found.setdefault(past.sender, past)
    return found


def mark_undone(newest_first: Iterable[PastCommand]) -> Iterator[tuple[PastCommand, bool]]:
    """Each command, and whether it is taken back: play by an undo, or an undo by a redo."""
    undone_from = None
    for past, redone in _redone_or_not(newest_first):
        passed_over = undone_from is not None and past.step >= undone_from
        if past.verb == "undo" and not (redone or passed_over):
            undone_from = past.to
        yield past, redone or (passed_over and past.verb in UNDOABLE)


def _redone_or_not(newest_first: Iterable[PastCommand]) -> Iterator[tuple[PastCommand, bool]]:
    """Each command, and whether it is an undo that a redo reversed. They pair up like brackets."""
    redos = 0
    for past in newest_first:
        redone = past.verb == "undo" and redos > 0
        redos += (past.verb == "redo") - redone
        yield past, redone


def _require_no_undo_since(seen: int | None, history: History) -> None:
    """After another undo or redo, the command would not do what its sender expected."""
    if seen is not None:
        later = takewhile(lambda past: past.step > seen, history.newest_first())
        require(all(past.verb not in UNDO_AND_REDO for past in later), Reason.OVERTAKEN)


def _restored(now: GameState, then: GameState, *, unseen: bool, halting: bool) -> GameState:
    """The next state: the earlier battle and mission, with the current table."""
    step, table = now.step + 1, with_settings_of(then, now)
    if unseen:
        # New tokens would clear the players' plans, and so reveal that something hidden changed.
        return replace(then, step=step, table=table, prompts=now.prompts)
    prompts = prompts_after((), None, then.battle, step)
    table = replace(table, halt=_halt(table, prompts if halting else ()), queued={})
    return replace(then, step=step, table=table, prompts=prompts)


def _withdrawn(before: GameState, after: GameState) -> list[QueueRefused]:
    """An event for each queued turn that the undo or redo has cancelled."""
    units = (unit for unit in before.table.queued if unit not in after.table.queued)
    return [QueueRefused(unit, Reason.QUEUE_UNDONE) for unit in units]


def _halt(table: Table, prompts: Iterable[Prompt]) -> Halt | None:
    """The autopilot halts only if it would at once repeat what was taken back."""
    if table.halt is Halt.GM:
        return Halt.GM
    return Halt.UNDO if any(prompt.unit in table.flown for prompt in prompts) else None


def _changed_only_secrets(history: History, steps: list[PastCommand], after: GameState) -> bool:
    if any(past.verb == "say" for past in steps):
        return False
    visible = _visible_part(after)
    before_each = (history.state_at(past.step - 1) for past in reversed(steps))
    return all(_visible_part(before) == visible for before in before_each)


def _visible_part(state: GameState) -> object:
    """What players may have seen. A side's influences show only as copies on its units."""
    return replace(state.battle, hidden={}, side_influences={}), state.progress.fired
