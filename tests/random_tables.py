"""Random battles at a table where owners, masks and orders change too, and the GM meddles."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

from app.formats.overrides import Mask
from app.locales.language import Language
from app.rules.dice import FairDice
from app.rules.refusals import Refusal
from app.table.commands import Assign, HandOver, Pause, Redo, SetOrders, Undo
from app.table.state import GameState, Step, prompts_after
from app.table.submissions import Submission, submitted_steps
from app.table.table import ReactionOrder, Table
from app.table.undo import History, PastCommand
from app.table.viewer import Role, Viewer
from tests.random_battles import random_battle, random_command
from tests.rulings import random_override

GM = Viewer("gm", "campaign", Role.GM, Language.EN)
VIEWERS = [
    GM,
    Viewer("mei", "campaign", Role.PLAYER, Language.ZH),
    Viewer("dan", "campaign", Role.PLAYER, Language.EN),
    Viewer("eve", "campaign", Role.SPECTATOR, Language.EN),
]


class _Past(History):
    def __init__(self, steps):
        self._steps = steps

    def newest_first(self):
        for step in reversed(self._steps[1:]):
            yield PastCommand(step.after.step, step.command.do, getattr(step.command, "to", None))

    def state_at(self, step):
        return self._steps[step - 1].after


@cache
def random_table(seed):
    """Its steps, from the first."""
    rng = Random(seed)
    battle = random_battle(rng)
    steps = [Step(None, (), GameState(1, battle, Table(), prompts_after((), None, battle, 1)))]
    while len(steps) < 80:
        state = steps[-1].after
        redo = isinstance(steps[-1].command, Undo) and rng.random() < 0.4
        sent = Submission([Redo() if redo else _any_command(state.battle, rng)], "")
        with suppress(Refusal):
            made = submitted_steps(state, GM, sent, FairDice(rng), _Past(steps))
            steps += [replace(step, member=None) for step in made]
    return steps


def _any_command(battle, rng):
    if rng.random() < 0.55 and (command := random_command(battle, rng)):
        return command
    if rng.random() < 0.5:
        return random_override(battle, rng)
    unit, owner = rng.choice([*battle.units, *battle.hidden]), rng.choice(["mei", "dan", None])
    return rng.choice(
        [
            Assign(unit, owner),
            HandOver((unit,), owner, lend=True),
            Mask((unit,), rng.random() < 0.8),
            SetOrders(unit, rng.choice([ReactionOrder.ASK, ReactionOrder.EVADE])),
            Pause(rng.random() < 0.2),
            Undo(),
        ]
    )
