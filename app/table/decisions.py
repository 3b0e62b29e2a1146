"""The decisions that wait for people, and having the autopilot make just one of them."""

from dataclasses import replace

from app.rules.commands import End
from app.rules.dice import Dice
from app.rules.reactions import Question
from app.table.driver import is_decided, next_plan, play_commands
from app.table.state import GameState, Prompt, Step

_MOST_PLANS_IN_A_TURN = 32  # Triggers could otherwise keep one turn going for ever.


def decisions(state: GameState) -> dict[str, Prompt]:
    """The prompts that are for a person, each under a key that lasts as long as the decision.

    A whole turn is one decision, although each of its commands opens a new prompt.
    """
    if not state.battle.attack and is_decided(state):
        return {}
    table = state.table
    automatic = () if table.halt else table.flown
    return {_key(state, prompt): prompt for prompt in state.prompts if prompt.unit not in automatic}


def decision_of(state: GameState, unit: str) -> str | None:
    return next((_key(state, each) for each in state.prompts if each.unit == unit), None)


def _key(state: GameState, prompt: Prompt) -> str:
    is_turn = prompt.question is Question.TURN
    which = state.battle.units[prompt.unit].turn.extra if is_turn else prompt.opened
    owner = state.table.owners.get(prompt.unit)
    return f"{prompt.question} {prompt.round} {which} {owner} {prompt.unit}"


def taken_by_autopilot(state: GameState, unit: str, dice: Dice) -> list[Step]:
    """The steps of the unit's open decision, and the answers that then fall due."""
    decision, steps = decision_of(state, unit), list[Step]()
    for _ in range(_MOST_PLANS_IN_A_TURN):
        lent = replace(state, table=replace(state.table, flown=(unit,), halt=None))
        steps += play_commands(state, next_plan(lent) or (End(unit),), dice)
        state = steps[-1].after
        if decision_of(state, unit) != decision or state.table.paused or is_decided(state):
            break
    return steps
