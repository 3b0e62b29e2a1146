"""Going back. An undo is one more step: what it takes back stays in the log."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from app.formats.commands import verbs
from app.rules.battle import Battle
from app.rules.commands import Answer, Command
from app.rules.refusals import Reason, Refusal, require
from app.table.commands import Undo
from app.table.events import Undone
from app.table.moment import Moment, Step
from app.table.overrides.commands import Override
from app.table.prompts import prompts_after

UNDOABLE = verbs(Command | Override)
_STOPS = UNDOABLE - verbs(Answer)  # An answer goes with the attack that asked for it.


@dataclass(frozen=True, slots=True)
class PastCommand:
    step: int
    verb: str | None
    to: int | None  # of an undo


class History:
    """The steps so far. This one has none: it is for a battle that is not stored."""

    def newest_first(self) -> Iterable[PastCommand]:
        return ()

    def battle_at(self, step: int) -> Battle:
        raise LookupError(step)


NO_HISTORY = History()


def undo_step(moment: Moment, command: Undo, history: History, member: str) -> Step:
    since = _first_step_to_undo(history.newest_first(), command.to)
    battle, step = history.battle_at(since - 1), moment.step + 1
    unseen = replace(battle, hidden={}) == replace(moment.battle, hidden={})
    after = Moment(step, battle, moment.table, prompts_after((), None, battle, step))
    return Step(Undo(since), (Undone(since, unseen),), after, member)


def _first_step_to_undo(newest_first: Iterable[PastCommand], to: int | None) -> int:
    undone_from = None
    for past in newest_first:
        if undone_from is not None and past.step >= undone_from:
            require(past.step != to, Reason.ALREADY_UNDONE)
        elif past.verb == "undo":
            undone_from = past.to
        elif past.verb in _STOPS and (to is None or past.step <= to):
            return past.step
    raise Refusal(Reason.NOTHING_TO_UNDO)
