"""Which unit on autopilot decides next, and the whole turn that it plans."""

from dataclasses import replace

from app.autopilot.answers import cover, reaction
from app.autopilot.areas import best_area_attack
from app.autopilot.attacks import attack_options, best, joining, should_open_joint
from app.autopilot.estimate_cache import EstimateCache
from app.autopilot.fighters import Fighter
from app.autopilot.movement import docking, next_to, reposition
from app.autopilot.places import CellGroup, Position, beside, current_cell, reachable_cells, safest
from app.autopilot.situation import Situation
from app.autopilot.tactics import Flown, Plan
from app.formats.stances import Stance
from app.rules.battle import Battle
from app.rules.commands import End, Fire, Launch, Move, Use
from app.rules.footing import Footing, footing_at
from app.rules.play import allowed
from app.rules.reactions import Question, waiting
from app.rules.special_actions import special_actions, use
from app.rules.turns import acting_group
from app.rules.units import Mode, Unit

_BADLY_HURT = 0.3  # of its HP
_EN_PRICE = 0.3  # of its worth, for all of its EN


def turn(cache: EstimateCache, battle: Battle, unit_id: str, flown: Flown) -> Plan:
    """A launch or a special action is a whole plan. During a joint attack it may be empty."""
    unit, tactic = battle.units[unit_id], flown[unit_id]
    if battle.joint and unit_id in battle.joint.attackers:
        return (Fire(unit_id),)
    if unit.aboard is not None:
        return () if battle.joint else (_launch(battle, unit, tactic.stance) or End(unit_id),)
    situation = Situation(cache, battle, unit_id, tactic)
    reachable = _allowed_cells(situation)
    if battle.joint:
        return joining(situation, reachable)
    value, plan = _best_plan(situation, reachable, flown)
    for feat in special_actions(unit):
        command = Use(unit_id, feat.name)
        fresh = feat.modifiers and all(each.name != feat.name for each in unit.influences)
        if fresh and allowed(battle, command):
            after = Situation(cache, use(battle, command).battle, unit_id, tactic)
            if (
                _best_plan(after, _allowed_cells(after), flown)[0] + _benefit(situation, after)
                > value
            ):
                return (command,)
    return plan or _without_attacking(situation, reachable)


def _allowed_cells(situation: Situation) -> list[CellGroup]:
    """The cells that it may act from. A guard stays beside its ward, or as near as it can get."""
    reachable = reachable_cells(situation)
    if situation.ward is None:
        return reachable
    if alongside := beside([situation.ward], reachable):
        return alongside
    if place := next_to(situation, reachable, [situation.ward]):
        there = replace(situation.me.unit, at=place.cell, mode=place.mode)
        return current_cell(situation.cache.hypothetical(there))
    return reachable


def _best_plan(
    situation: Situation, reachable: list[CellGroup], flown: Flown
) -> tuple[float, Plan]:
    unit = situation.me.unit
    if unit.hp < _BADLY_HURT * unit.machine.hp and (plan := _dock(situation, reachable)):
        return situation.me.worth, plan
    option = best(attack_options(situation, reachable))
    area = best_area_attack(situation) if unit.machine.area_weapons else None
    if area and (option is None or area.value > option.value):
        return area.value, (area.command,)
    if option is None:
        return 0, ()
    attack = option.command(joint=should_open_joint(situation, option, flown))
    return option.value, (*safest(situation, [option.cell_group]).moves(unit), attack)


def _dock(situation: Situation, reachable: list[CellGroup]) -> Plan:
    able = (
        situation.stance is not Stance.HOLD
        and situation.me.capabilities.footing is not Footing.HELPLESS
    )
    return docking(situation, reachable) if able else ()


def _benefit(before: Situation, after: Situation) -> float:
    """A special action's value apart from attacking: the loss that it prevents, less its EN."""
    me = before.me
    price = _EN_PRICE * me.worth * (me.unit.en - after.me.unit.en) / max(1, me.unit.machine.en)
    return before.danger(me) - after.danger(Fighter(me.unit, after.me.capabilities)) - price / 2


def _without_attacking(situation: Situation, reachable: list[CellGroup]) -> Plan:
    me, unit = situation.me, situation.me.unit
    if me.capabilities.footing is Footing.HELPLESS or situation.stance is Stance.HOLD:
        return (End(unit.id),)
    if me.capabilities.footing is Footing.STRANDED:
        take_off = Move(unit.id, unit.corner, Mode.FLY)
        return (take_off if allowed(situation.battle, take_off) else End(unit.id),)
    if situation.ward is None:
        return reposition(situation, reachable)
    if not me.weapons and situation.ships and unit.en < unit.machine.en:
        return reposition(situation, reachable_cells(situation))
    return *safest(situation, reachable).moves(unit), End(unit.id)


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


def units_to_play(battle: Battle, flown: Flown) -> list[str]:
    """The autopilot's units that have a decision now, in the order to ask them for a plan."""
    if battle.attack:
        # Cover goes first, so that a target reacts knowing who takes the hit.
        asked = sorted(waiting(battle).items(), key=lambda each: each[1] is Question.REACTION)
        return [unit for unit, _ in asked if unit in flown]
    acting = [unit for unit in acting_group(battle) if unit in flown]
    if battle.joint is None:
        return acting
    # A joint attack is fired by whoever opened it, so a person's is left to that person.
    opener = [unit for unit in battle.joint.attackers[:1] if unit in flown]
    return [unit for unit in acting if unit not in battle.joint.attackers] + opener


def decide(battle: Battle, unit: str, flown: Flown, cache: EstimateCache | None = None) -> Plan:
    """The commands for a unit's decision, in order. Only the last can roll dice."""
    cache = cache or EstimateCache(battle.board)
    if battle.attack is None:
        return turn(cache, battle, unit, flown)
    answer = reaction if unit in battle.attack.targets else cover
    return (answer(cache, battle, unit, flown[unit]),)
