"""Plays each queued turn as it falls due, or tells its owner why it cannot be played."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.rules.battle import Battle
from app.rules.board import Square
from app.rules.commands import Attack, Launch, Move, Use
from app.rules.dice import Dice
from app.rules.options import destinations
from app.rules.play import allowed, carry_out, check
from app.rules.refusals import Reason, Refusal, refusal_of, require
from app.rules.turns import acting
from app.table.autopilot import known_to
from app.table.decisions import decision_of, taken_by_autopilot
from app.table.driver import is_decided, play_commands
from app.table.events import QueueOutcome, QueuePlayed, QueueRefused
from app.table.queueing import Queue, QueuedTurn, RefusedTurn
from app.table.state import GameState, Step, with_event
from app.table.steps import take_step

# The refusals that are caused by units having moved or fallen. Only these lead to a pursuit.
_PURSUED = frozenset(
    {
        Reason.ALREADY_MOVED,
        Reason.BLOCKED,
        Reason.GOING_NOWHERE,
        Reason.NO_PATH,
        Reason.NOT_A_TARGET,
        Reason.NOT_BESIDE_SHIP,
        Reason.OCCUPIED,
        Reason.OUT_OF_RANGE,
        Reason.TARGET_FALLEN,
        Reason.TARGET_IN_THE_AIR,
        Reason.TARGET_ON_THE_SURFACE,
        Reason.UNKNOWN_UNIT,
        Reason.UNSUITED,
    }
)


def queued_steps(state: GameState, dice: Dice) -> Iterator[Step]:
    """The steps of every queued turn that is due, and of those that they make due."""
    while unit := _next_due(state):
        steps = _turn_steps(state, unit, dice)
        yield from steps
        state = steps[-1].after


def _next_due(state: GameState) -> str | None:
    """While a joint attack is open, only a turn that joins one is due."""
    queued = state.table.queued
    if not queued or state.table.paused or is_decided(state):
        return None

    def joins(turn: QueuedTurn) -> bool:
        return any(isinstance(each, Attack) and each.joint for each in turn.commands)

    due = (unit for unit in acting(state.battle) if unit in queued)
    return next((unit for unit in due if not state.battle.joint or joins(queued[unit])), None)


def _turn_steps(state: GameState, unit: str, dice: Dice) -> list[Step]:
    turn = state.table.queued[unit]
    state = _with_queued(state, unit, None)
    refusal = refusal_of(_check_all, state.battle, turn)
    if refusal is None:
        return with_event(QueuePlayed(unit), _played(state, unit, turn, dice))
    attack = turn.commands[-1]
    pursuing = turn.pursue and refusal.reason in _PURSUED and not state.battle.joint
    if not (pursuing and isinstance(attack, Attack)):
        return [_refused(state, unit, refusal, dice)]
    other = _pursuit(known_to(unit, state.battle, state.table), turn, attack)
    if other and not refusal_of(_check_all, state.battle, other):
        steps = _played(state, unit, other, dice)
        return with_event(QueuePlayed(unit, QueueOutcome.PURSUED), steps)
    steps = taken_by_autopilot(state, unit, dice)
    return with_event(QueuePlayed(unit, QueueOutcome.AUTOPILOT), steps)


def _check_all(battle: Battle, turn: QueuedTurn) -> None:
    """Rolls no dice, so a turn is played whole or not at all."""
    for command in turn.commands:
        check(battle, command)
        if isinstance(command, Attack):
            require(_targets_left(battle, turn, command) == command.targets, Reason.TARGET_FALLEN)
        battle = carry_out(battle, command).battle


def _targets_left(battle: Battle, turn: QueuedTurn, attack: Attack) -> tuple[str, ...]:
    """The rules allow a shot at a wreck, but nobody should kill a pilot without meaning to."""
    present = (battle.units[key] for key in attack.targets if key in battle.units)
    return tuple(
        unit.id for unit in present if unit.active or (unit.wreck and unit.id in turn.wrecks)
    )


def _played(state: GameState, unit: str, turn: QueuedTurn, dice: Dice) -> list[Step]:
    """If a trigger cuts the turn short, the rest stays queued, and is checked again."""
    steps = play_commands(state, turn.commands, dice)
    rest, after = turn.commands[len(steps) :], steps[-1].after
    if rest and decision_of(after, unit) == decision_of(state, unit):
        after = _with_queued(after, unit, replace(turn, commands=rest))
    return [*steps[:-1], replace(steps[-1], after=after)]


def _refused(state: GameState, unit: str, refusal: Refusal, dice: Dice) -> Step:
    token = next(prompt.token for prompt in state.prompts if prompt.unit == unit)
    figures = tuple(refusal.figures.items())
    step = take_step(state, Queue(unit, ()), dice)
    refused = {**state.table.refused, unit: RefusedTurn(token, refusal.reason, figures)}
    after = replace(step.after, table=replace(step.after.table, refused=refused))
    return replace(step, events=(QueueRefused(unit, refusal.reason, figures),), after=after)


def _pursuit(battle: Battle, turn: QueuedTurn, attack: Attack) -> QueuedTurn | None:
    """The same attack on the targets that are left, from as near to the planned cell as can be."""
    attack = replace(attack, targets=_targets_left(battle, turn, attack))
    uses = [each for each in turn.commands if isinstance(each, Use)]
    for use in uses:
        if not allowed(battle, use):
            return None
        battle = carry_out(battle, use).battle
    planned = next((each for each in turn.commands if isinstance(each, Move | Launch)), None)
    options = _moves_nearest_first(battle, attack.unit, planned) if attack.targets else []
    for moves in options:
        if allowed(_placed(battle, moves), attack):
            return replace(turn, commands=(*uses, *moves, attack))
    return None


def _moves_nearest_first(
    battle: Battle, unit_id: str, planned: Move | Launch | None
) -> list[Sequence[Move | Launch]]:
    """Each option is one move, or none for staying where it is."""
    unit = battle.units[unit_id]
    kind = Move if unit.aboard is None else Launch
    modes = dict.fromkeys([(planned.mode if planned else None) or unit.mode, unit.mode])
    moves = [kind(unit_id, to, mode) for mode in modes for to in destinations(battle, unit, mode)]
    here = battle.units[unit.aboard or unit_id].corner
    goal = Square(*(planned.to if planned else here))
    options: list[Sequence[Move | Launch]] = [(), *((move,) for move in moves)]
    return sorted(options, key=lambda each: goal.distance(Square(*(each[0].to if each else here))))


def _placed(battle: Battle, moves: Sequence[Move | Launch]) -> Battle:
    """As after the move, without the search for its path."""
    for move in moves:
        unit = battle.units[move.unit]
        there = replace(unit, at=move.to, mode=move.mode or unit.mode, aboard=None)
        battle = battle.with_units(replace(there, turn=replace(unit.turn, moved=True)))
    return battle


def _with_queued(state: GameState, unit: str, turn: QueuedTurn | None) -> GameState:
    return replace(state, table=state.table.with_queued(unit, turn))
