"""Gives every step that needs no person, and says when a battle is decided.

Those steps are an answer with a single option, a standing order, a time-out and the autopilot's
play. The server, `sortie play` and the simulator all play through this module.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from app.autopilot.tactics import Plan
from app.autopilot.turns import units_to_play
from app.formats.stances import HoldAutopilot
from app.rules.commands import Cover, Decline, End, Finish, Move, UnitCommand
from app.rules.dice import Dice
from app.rules.ending import sides_in_action
from app.rules.reactions import Question, waiting
from app.table.autopilot import (
    EstimateCaches,
    is_stalemate,
    known_to,
    legal_part,
    only_ends_turn,
    plan_for,
)
from app.table.commands import AnyCommand, ForwardCommand
from app.table.events import TimedOut
from app.table.ordered_answers import ordered_cover, ordered_reaction, safest
from app.table.state import GameState, Step
from app.table.steps import set_off_mission, take_step
from app.table.table import ASK_ME, Halt


def is_decided(state: GameState) -> bool:
    """Objectives decide a battle that has any. In any other, being left with no enemy does."""
    if state.battle.over or state.mission.active_objectives:
        return state.battle.over
    return len(sides_in_action(state.battle)) < 2


def winning_side(state: GameState) -> str | None:
    """None while the battle is undecided, or if it is a draw."""
    if state.battle.over:
        return state.battle.winner
    return next(iter(sides_in_action(state.battle)), None) if is_decided(state) else None


def play_commands(
    state: GameState,
    commands: Iterable[ForwardCommand],
    dice: Dice,
    caches: EstimateCaches | None = None,
    *,
    scripted: bool = False,
) -> list[Step]:
    """A step for each command, and then the answers that fall due. Raises `Refusal`.

    Once a trigger has fired, the rest of the commands may not fit, and are dropped.
    A script spells out every answer, even one with a single option, so none is given for it.
    """
    steps = []
    for command in commands:
        steps.append(take_step(state, command, dice))
        before, state = state, steps[-1].after
        if set_off_mission(before, state):
            break
    return steps if scripted else [*steps, *due_steps(state, dice, caches)]


def due_steps(state: GameState, dice: Dice, caches: EstimateCaches | None = None) -> Iterator[Step]:
    """The answers to the open attack that need no person."""
    while answer := _due_answer(state, caches):
        step = take_step(state, answer, dice)
        yield step
        state = step.after


def timed_out_steps(state: GameState, dice: Dice) -> Iterator[Step]:
    """The safest answer for every unit that the open attack still waits for."""
    while unit := next(iter(waiting(state.battle)), None):
        step = take_step(state, _timed_out_answer(state, unit), dice)
        yield replace(step, events=(TimedOut(unit), *step.events))
        state = step.after


def autopilot_steps(
    state: GameState, dice: Dice, caches: EstimateCaches | None = None, *, paced: bool = True
) -> list[Step]:
    """The autopilot's next play and the answers that fall due, or its halt at a stalemate.

    When paced, it stops between a move and an attack, so that people can watch and step in.
    """
    plan = next_plan(state, caches)
    if only_ends_turn(plan) and is_stalemate(state, caches):
        return [halting_step(state, Halt.STALEMATE, dice)]
    if paced and not only_ends_turn(plan[1:]):
        plan = plan[:1]
    return play_commands(state, plan, dice, caches) if plan else []


def halting_step(state: GameState, why: Halt, dice: Dice) -> Step:
    if state.table.solo_member:  # There is no GM to let it go on, so it is a draw.
        return take_step(state, Finish(None), dice)
    step = take_step(state, HoldAutopilot(), dice)
    return replace(step, after=replace(step.after, table=replace(step.after.table, halt=why)))


def awaiting_autopilot(state: GameState) -> list[str]:
    """The units that it is to play. It answers any attack, but takes no turn once decided."""
    tactics = state.table.active_tactics
    playing = tactics and (state.battle.attack or not is_decided(state))
    return units_to_play(state.battle, tactics) if playing else []


def next_plan(state: GameState, caches: EstimateCaches | None = None) -> Plan:
    for unit in awaiting_autopilot(state):
        if plan := plan_for(state, unit, state.table.active_tactics, caches):
            return plan
    return ()


def _timed_out_answer(state: GameState, unit: str) -> UnitCommand:
    known = known_to(unit, state.battle, state.table)
    return legal_part(state.battle, (safest(known, unit, state.table.orders_of(unit)),))[0]


def are_quick(state: GameState, commands: Iterable[AnyCommand]) -> bool:
    """Whether these are unit commands that can set off no slow trigger, order or queued turn."""
    table = state.table
    if state.mission.triggers or table.queued:
        return False
    ordered = table.by_post or any(table.orders_of(unit) != ASK_ME for unit in table.orders)
    return all(isinstance(each, Move | End if ordered else UnitCommand) for each in commands)


def _due_answer(state: GameState, caches: EstimateCaches | None) -> UnitCommand | None:
    """All cover goes first, so that a reaction is chosen knowing who takes the hit.

    For both cover and reactions, the autopilot goes ahead of standing orders.
    """
    if not state.battle.attack:
        return None
    planned = next(iter(next_plan(state, caches)), None)
    if isinstance(planned, Cover | Decline):
        return planned
    return _ordered(state, Question.COVER) or planned or _ordered(state, Question.REACTION)


def _ordered(state: GameState, question: Question) -> UnitCommand | None:
    """The first answer to that question that a standing order gives."""
    battle = state.battle
    for unit in (prompt.unit for prompt in state.prompts if prompt.question is question):
        orders, known = state.table.orders_of(unit), known_to(unit, battle, state.table)
        if question is Question.COVER:
            answer = ordered_cover(state, known, unit, orders.cover)
        else:
            answer = ordered_reaction(known, unit, orders)
        if answer:
            return legal_part(battle, (answer,))[0]
    return None
