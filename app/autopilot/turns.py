"""Which unit on autopilot decides next, and the whole turn that it plans."""

from typing import NamedTuple

from app.autopilot.allowed_cells import AllowedCells, allowed_cells
from app.autopilot.answers import cover, reaction
from app.autopilot.areas import best_area_attack
from app.autopilot.attacks import attack_options, best, joining, should_open_joint
from app.autopilot.estimate_cache import EstimateCache
from app.autopilot.fighters import Fighter
from app.autopilot.movement import docking, needs_resupply, reposition
from app.autopilot.places import CellGroup, Position, reachable_cells, safest
from app.autopilot.reserves import DECISIVE, is_now_or_never, is_worth_spending_on
from app.autopilot.situation import Situation, en_price
from app.autopilot.supplies import BADLY_HURT
from app.autopilot.tactics import NO_TASK, Plan, Tactics, Task
from app.formats.stances import Stance
from app.rules.battle import Battle
from app.rules.commands import End, Fire, Launch, Move, Use
from app.rules.feats import Feat
from app.rules.footing import Footing, footing_at
from app.rules.play import allowed
from app.rules.reactions import Question, waiting
from app.rules.special_actions import special_actions, use
from app.rules.turns import acting_group
from app.rules.units import Mode, Unit

_ROUNDS_AHEAD = 3  # for which an action's HP and EN each round are counted


class _Choice(NamedTuple):
    value: float
    plan: Plan
    target: Fighter | None = None  # of an aimed attack


def turn(cache: EstimateCache, battle: Battle, unit_id: str, tactics: Tactics, task: Task) -> Plan:
    """A launch or a special action is a whole plan. During a joint attack it may be empty."""
    unit, tactic = battle.units[unit_id], tactics[unit_id]
    if battle.joint and unit_id in battle.joint.attackers:
        return (Fire(unit_id),)
    if unit.aboard is not None:
        return () if battle.joint else (_launch(battle, unit, tactic.stance) or End(unit_id),)
    situation = Situation(cache, battle, unit_id, tactic, task)
    cells = allowed_cells(situation)
    if battle.joint:
        return joining(situation, cells.groups)
    choice = _best_choice(situation, cells.groups, tactics)
    for feat in special_actions(unit):
        command = Use(unit_id, feat.name)
        fresh = feat.modifiers and all(each.name != feat.name for each in unit.influences)
        if fresh and allowed(battle, command):
            after = Situation(cache, use(battle, command).battle, unit_id, tactic, task)
            improved = _best_choice(after, allowed_cells(after).groups, tactics)
            benefit = _benefit(situation, after, feat)
            if improved.value + benefit > choice.value and (
                unit.uses_left(feat) != 1 or _worth_last_use(situation, choice, improved, benefit)
            ):
                return (command,)
    return choice.plan or _without_attacking(situation, cells)


def _best_choice(situation: Situation, reachable: list[CellGroup], tactics: Tactics) -> _Choice:
    unit = situation.me.unit
    if unit.hp < BADLY_HURT * unit.machine.hp and (plan := _dock(situation, reachable)):
        return _Choice(situation.me.worth, plan)
    option = best(attack_options(situation, reachable))
    # An area weapon is fired from where it stands, which a unit on its way must leave.
    task = situation.task
    travels = task.destination or task.hunted or task.survives
    stays = not travels or any(unit.at in group.cells for group in reachable)
    area = best_area_attack(situation) if unit.machine.area_weapons and stays else None
    if area and (option is None or (area.preferred, area.value) > (option.preferred, option.value)):
        return _Choice(area.value, (area.command,))
    if option is None:
        return _Choice(0, ())
    attack = option.command(joint=should_open_joint(situation, option, tactics))
    moves = safest(situation, [option.cell_group]).moves(unit)
    return _Choice(option.value, (*moves, attack), option.exchanges[0].target)


def _dock(situation: Situation, reachable: list[CellGroup]) -> Plan:
    able = (
        situation.stance is not Stance.HOLD
        and not situation.task.destination
        and situation.me.capabilities.footing is not Footing.HELPLESS
    )
    return docking(situation, reachable) if able else ()


def _benefit(before: Situation, after: Situation, feat: Feat) -> float:
    """A special action's value apart from attacking: what it prevents and mends, less its EN."""
    me = before.me
    prevented = before.danger(me) - after.danger(Fighter(me.unit, after.me.capabilities))
    rounds = min(feat.action.rounds, _ROUNDS_AHEAD) if feat.action else 0
    mended = rounds and rounds * (after.upkeep(after.me) - before.upkeep(me))
    return prevented + mended - en_price(me, me.unit.en - after.me.unit.en) / 2


def _worth_last_use(
    situation: Situation, plain: _Choice, improved: _Choice, benefit: float
) -> bool:
    """Whether to spend a special action's last use now."""
    me, battle = situation.me, situation.battle
    if is_now_or_never(battle, me) or benefit > DECISIVE * me.worth:
        return True
    gain, target = improved.value - plain.value, improved.target
    if target is None:
        return gain > DECISIVE * me.worth
    return is_worth_spending_on(situation.cache, battle, situation.task, me, target, gain)


def _without_attacking(situation: Situation, cells: AllowedCells) -> Plan:
    me, unit = situation.me, situation.me.unit
    if me.capabilities.footing is Footing.HELPLESS or situation.stance is Stance.HOLD:
        return (End(unit.id),)
    if me.capabilities.footing is Footing.STRANDED:
        take_off = Move(unit.id, unit.corner, Mode.FLY)
        return (take_off if allowed(situation.battle, take_off) else End(unit.id),)
    if not cells.confined:
        return reposition(situation, cells.groups)
    spent = not me.weapons and needs_resupply(unit)
    if spent and situation.ships and not situation.task.destination:
        return reposition(situation, reachable_cells(situation))
    return *safest(situation, cells.groups).moves(unit), End(unit.id)


def _launch(battle: Battle, unit: Unit, stance: Stance) -> Launch | None:
    """Launches onto the best footing, on the side that faces the enemy."""
    if stance is Stance.HOLD or unit.aboard is None:
        return None
    board, hull = battle.board, battle.units[unit.aboard].square
    enemies = [each.square for each in battle.on_board if each.active and each.side != unit.side]

    def drawback(place: Position) -> tuple[int, int, bool]:
        distance = min(map(unit.square_at(place.cell).distance, enemies), default=0)
        footing = footing_at(board, unit.machine, *place)
        return footing.rank, distance, place.mode is not unit.mode

    around = board.around(hull, 1, 2 * unit.machine.span - 1)
    places = sorted((Position(cell, mode) for cell in around for mode in Mode), key=drawback)
    launches = (Launch(unit.id, *place) for place in places)
    return next((launch for launch in launches if allowed(battle, launch)), None)


def units_to_play(battle: Battle, tactics: Tactics) -> list[str]:
    """The autopilot's units that have a decision now, in the order to ask them for a plan."""
    if battle.attack:
        # Cover goes first, so that a target reacts knowing who takes the hit.
        asked = sorted(waiting(battle).items(), key=lambda each: each[1] is Question.REACTION)
        return [unit for unit, _ in asked if unit in tactics]
    acting = [unit for unit in acting_group(battle) if unit in tactics]
    if battle.joint is None:
        return acting
    # A joint attack is fired by whoever opened it, so a person's is left to that person.
    opener = [unit for unit in battle.joint.attackers[:1] if unit in tactics]
    return [unit for unit in acting if unit not in battle.joint.attackers] + opener


def decide(
    battle: Battle,
    unit: str,
    tactics: Tactics,
    cache: EstimateCache | None = None,
    task: Task = NO_TASK,
) -> Plan:
    """The commands for a unit's decision, in order. Only the last can roll dice."""
    cache = cache or EstimateCache(battle.board)
    cache.follow(battle)
    if battle.attack is None:
        return turn(cache, battle, unit, tactics, task)
    answer = reaction if unit in battle.attack.targets else cover
    return (answer(cache, battle, unit, tactics[unit], task),)
