"""Applying any override, and the small ones for turns, the order, the map and speech."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from app.formats.house_rules import TerrainEntry
from app.formats.mission import Zone
from app.formats.overrides import (
    Add,
    Adjust,
    BringIn,
    Discard,
    GiveExtraTurn,
    Impose,
    Leave,
    Lift,
    Override,
    Paint,
    Refit,
    Reorder,
    Say,
    SetTurn,
)
from app.formats.sheets import labels_of
from app.rules import commands as do
from app.rules.battle import Battle, OpenAttack, Reaction
from app.rules.board import Board, CustomTerrain, Terrain
from app.rules.dice import Dice
from app.rules.play import allowed, carry_out, ready_to_roll
from app.rules.refusals import Reason, require
from app.rules.resolution import resolve
from app.rules.turns import advance, with_turn_ended
from app.rules.units import FRESH_TURN
from app.table.overrides.events import (
    AnswerVoided,
    AttackCancelled,
    AttackSettled,
    ExtraTurnGiven,
    OverrideOutcome,
    Painted,
    Reordered,
    Said,
    TurnSet,
    override_outcome,
)
from app.table.overrides.influences import check_influence_limits, impose, lift
from app.table.overrides.lookup import any_unit, revealed_among, revealed_unit
from app.table.overrides.unit_values import adjust
from app.table.overrides.units import add, bring_in, discard, leave, refit


def set_turn(battle: Battle, command: SetTurn) -> OverrideOutcome:
    units = revealed_among(battle, command.units)
    if command.finished:
        changed = [
            with_turn_ended(replace(unit, turn=replace(unit.turn, extra=0)))
            for unit in units
            if not unit.turn.finished
        ]
    else:
        changed = [replace(unit, turn=FRESH_TURN) for unit in units if unit.turn != FRESH_TURN]
    events = tuple(TurnSet(unit.id, command.finished) for unit in changed)
    return OverrideOutcome(battle.with_units(*changed), events)


def give_extra_turn(battle: Battle, command: GiveExtraTurn) -> OverrideOutcome:
    units = [unit for unit in revealed_among(battle, command.units) if unit.in_action]
    changed = (replace(each, turn=replace(each.turn, extra=each.turn.extra + 1)) for each in units)
    events = tuple(ExtraTurnGiven(unit.id) for unit in units)
    return OverrideOutcome(battle.with_units(*changed), events)


def reorder(battle: Battle, command: Reorder) -> OverrideOutcome:
    moved = [unit.id for unit in revealed_among(battle, command.units)]
    end = len(battle.order)
    mark = (
        end
        if command.before is None
        else battle.order.index(revealed_unit(battle, command.before).id)
    )
    earlier = [unit for unit in battle.order[:mark] if unit not in moved]
    later = [unit for unit in battle.order[mark:] if unit not in moved]
    order = (*earlier, *moved, *later)
    if order == battle.order:
        return OverrideOutcome(battle)
    # Initiative figures stay with the positions, so a reinforcement rolls against a sorted list.
    figures = (battle.units[unit].initiative for unit in battle.order)
    units = (
        replace(battle.units[unit], initiative=figure)
        for unit, figure in zip(order, figures, strict=True)
    )
    events = tuple(Reordered(unit, order.index(unit) + 1) for unit in moved)
    places = tuple(place for place in battle.former_places if place.unit not in moved)
    battle = replace(battle.with_units(*units), order=order, former_places=places)
    return OverrideOutcome(battle, events)


def paint(battle: Battle, command: Paint) -> OverrideOutcome:
    """A cell with a unit on it is not made blocked."""
    board = battle.board
    require(all(cell in board for cell in command.cells), Reason.BLOCKED)
    terrain = _terrain_to_paint(board, command.terrain)
    cells = {c for c in command.cells if (board.custom_terrain(c) or board.terrain(c)) != terrain}
    custom = terrain if isinstance(terrain, CustomTerrain) else None
    base = terrain.base if isinstance(terrain, CustomTerrain) else terrain
    if cells and base is Terrain.BLOCKED:
        cells -= {cell for unit in battle.on_board for cell in unit.square.cells}
        require(cells, Reason.OCCUPIED)
    if not cells:
        return OverrideOutcome(battle)
    painted = Painted(tuple(sorted(cells)), base, custom=custom)
    return override_outcome(replace(battle, board=board.painted(cells, terrain)), painted)


def _terrain_to_paint(board: Board, given: str | TerrainEntry) -> Terrain | CustomTerrain:
    if isinstance(given, TerrainEntry):
        return given.terrain()
    require(given in board.bases, Reason.UNKNOWN_TERRAIN)
    return board.terrains.get(given) or Terrain(given)


def say(battle: Battle, command: Say) -> OverrideOutcome:
    unit = None if command.unit is None else any_unit(battle, command.unit).id
    texts, labels = labels_of(command.texts), labels_of(command.labels)
    return override_outcome(battle, Said(unit, command.text, command.name, texts, labels))


def apply_override(
    battle: Battle, command: Override, series: str, dice: Dice, zones: Mapping[str, Zone]
) -> OverrideOutcome:
    """`series` goes into the ids of added units."""
    require(not battle.over, Reason.BATTLE_OVER)
    result = _carry_out(battle, command, series, dice, zones)
    require(result.events, Reason.NO_CHANGE)
    check_influence_limits(battle, result.battle)
    result = result.then(recheck_open_attack(result.battle, dice))
    return result.then(advance(result.battle))


def _carry_out(
    battle: Battle, command: Override, series: str, dice: Dice, zones: Mapping[str, Zone]
) -> OverrideOutcome:
    match command:
        case Adjust():
            return adjust(battle, command)
        case SetTurn():
            return set_turn(battle, command)
        case GiveExtraTurn():
            return give_extra_turn(battle, command)
        case Reorder():
            return reorder(battle, command)
        case Add():
            return add(battle, command, series, dice)
        case BringIn():
            return bring_in(battle, command, dice)
        case Discard():
            return discard(battle, command)
        case Leave():
            return leave(battle, command)
        case Refit():
            return refit(battle, command)
        case Paint():
            return paint(battle, command)
        case Impose():
            return impose(battle, command, zones)
        case Lift():
            return lift(battle, command, zones)
        case Say():
            return say(battle, command)


def recheck_open_attack(battle: Battle, dice: Dice) -> OverrideOutcome:
    """After an override, an attack and its answers are checked again, so that it never hangs."""
    attack = battle.attack or battle.joint
    if attack is None:
        return OverrideOutcome(battle)
    without_attack = replace(battle, attack=None, joint=None)
    if not _could_be_declared(without_attack, attack):
        return override_outcome(without_attack, AttackCancelled(attack.attackers))
    if battle.joint:
        return OverrideOutcome(battle)
    result = _with_legal_answers(battle, attack)
    if not ready_to_roll(result.battle):
        return result
    return result.then(override_outcome(result.battle, AttackSettled())).then(
        resolve(result.battle, dice)
    )


def _could_be_declared(without_attack: Battle, attack: OpenAttack) -> bool:
    joint = len(attack.strikes) > 1
    for strike in attack.strikes:
        command = do.Attack(strike.unit, strike.weapon, attack.targets, strike.mercy, joint)
        if not allowed(without_attack, command):
            return False
        without_attack = carry_out(without_attack, command).battle
    return True


def _with_legal_answers(battle: Battle, attack: OpenAttack) -> OverrideOutcome:
    unanswered = replace(attack, reactions={}, counters={}, coverers={})
    battle, voided = replace(battle, attack=unanswered), []
    for answer in _answers(attack):
        if allowed(battle, answer):
            battle = carry_out(battle, answer).battle
        else:
            voided.append(AnswerVoided(answer.unit))
    return override_outcome(battle, *voided)


def _answers(attack: OpenAttack) -> Iterator[do.Answer]:
    for target, coverer in attack.coverers.items():
        yield do.Cover(coverer.unit, target, coverer.shield)
    for unit, reaction in attack.reactions.items():
        if reaction is Reaction.COUNTER:
            counter = attack.counters[unit]
            [strike] = counter.strikes
            yield do.Counter(unit, strike.weapon, counter.targets[0], strike.mercy)
        else:
            yield do.Shield(unit) if reaction is Reaction.SHIELD else do.Evade(unit)
