"""Going back. An undo is one more step: what it takes back stays in the log."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from app.formats.commands import verbs
from app.rules.battle import Battle
from app.rules.commands import Answer, Command
from app.rules.refusals import Reason, require
from app.table.commands import Undo
from app.table.events import Undone
from app.table.moment import Moment, Step
from app.table.overrides.commands import Override
from app.table.prompts import Prompt, prompts_after
from app.table.table import Halt, Table

UNDOABLE = verbs(Command | Override)
ACTIONS = UNDOABLE - verbs(Answer)  # An answer goes with the attack that asked for it.


@dataclass(frozen=True, slots=True)
class PastCommand:
    step: int
    verb: str | None
    to: int | None  # of an undo
    sender: str | None = None  # the member, on the first of the commands that they sent together


class History:
    """The steps so far. This one has none: it is for a battle that is not stored."""

    def newest_first(self) -> Iterable[PastCommand]:
        return ()

    def battle_at(self, step: int) -> Battle:
        raise LookupError(step)


NO_HISTORY = History()


def undo_step(moment: Moment, command: Undo, history: History, member: str) -> Step:
    undone = [past.step for past in taken_back(history, command.to)]
    require(undone, Reason.NOTHING_TO_UNDO)
    since, step = undone[-1], moment.step + 1
    require(command.seen is None or since <= command.seen, Reason.OVERTAKEN)
    battle, in_sight = history.battle_at(since - 1), _in_sight(moment.battle)
    unseen = all(_in_sight(history.battle_at(each - 1)) == in_sight for each in reversed(undone))
    # Fresh tokens would wipe the players' plans, and so tell them of what they cannot see.
    prompts = moment.prompts if unseen else prompts_after((), None, battle, step)
    table = moment.table if unseen else replace(moment.table, halt=_halt(moment.table, prompts))
    falls = moment.falls and tuple(fall for fall in moment.falls if fall.step < since)
    after = Moment(step, battle, table, prompts, falls)
    return Step(Undo(since), (Undone(since, unseen),), after, member)


def _halt(table: Table, prompts: Iterable[Prompt]) -> Halt | None:
    """The autopilot waits only where it would at once do again what was taken back."""
    if table.halt is Halt.GM:
        return Halt.GM
    return Halt.UNDO if any(prompt.unit in table.flown for prompt in prompts) else None


def _in_sight(battle: Battle) -> Battle:
    return replace(battle, hidden={})


def taken_back(history: History, to: int | None = None) -> list[PastCommand]:
    """What an undo would take back, newest first, passing over what is undone already."""
    steps = []
    for past, undone in _undone_or_not(history.newest_first()):
        if undone:
            require(past.step != to, Reason.ALREADY_UNDONE)
        elif past.verb in UNDOABLE:
            steps.append(past)
            if past.verb in ACTIONS and (to is None or past.step <= to):
                return steps
    return []


def last_sent(newest_first: Iterable[PastCommand]) -> dict[str, PastCommand]:
    """Each member's last action that still stands. Of a move sent with an attack, the move."""
    found: dict[str, PastCommand] = {}
    for past, undone in _undone_or_not(newest_first):
        if past.sender and past.verb in ACTIONS and not undone:
            found.setdefault(past.sender, past)
    return found


def _undone_or_not(newest_first: Iterable[PastCommand]) -> Iterator[tuple[PastCommand, bool]]:
    undone_from = None
    for past in newest_first:
        undone = undone_from is not None and past.step >= undone_from
        if past.verb == "undo" and not undone:
            undone_from = past.to
        yield past, undone
