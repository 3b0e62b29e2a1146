"""Whether an ally could still join the open joint attack."""

from dataclasses import replace

from app.rules.battle import Battle
from app.rules.commands import Attack, Launch
from app.rules.feats import Stat
from app.rules.footing import footing_of
from app.rules.modifiers import modified_weapon, move_of
from app.rules.options import destinations
from app.rules.play import allowed, carry_out
from app.rules.special_actions import special_actions
from app.rules.units import Mode, Unit
from app.table.visibility.masks import MaskedUnit
from app.views.console.aiming import stops_in_reach
from app.views.console.moving import plan_uses
from app.views.console.plan import Plan

LONGEST_SEARCH = 20  # A longer move is judged by distance alone: there may be hundreds of allies.
_STATS_THAT_EXTEND_REACH = Stat.MOVE, Stat.RANGE, Stat.EN_COST


def could_join(battle: Battle, unit: Unit) -> bool:
    """Allows for special actions, a launch and a move. Always true of a masked unit."""
    if isinstance(unit, MaskedUnit) or _could_strike(battle, unit.id):
        return True
    helpful = tuple(
        feat.name
        for feat in special_actions(unit)
        if any(modifier.changes in _STATS_THAT_EXTEND_REACH for modifier in feat.modifiers)
    )
    # Each alone as well as all together, since they take EN from the weapon.
    ways = {helpful, *((name,) for name in helpful)} - {()}
    return any(
        _could_strike(plan_uses(battle, unit, Plan(uses=uses)).battle, unit.id) for uses in ways
    )


def _could_strike(battle: Battle, unit_id: str) -> bool:
    assert battle.joint
    unit, target = battle.units[unit_id], battle.units[battle.joint.targets[0]]
    weapons = [modified_weapon(battle.board, unit, weapon) for weapon in unit.machine.aimed_weapons]
    weapons = [weapon for weapon in weapons if weapon.en <= unit.en]
    if not weapons:
        return False
    if unit.at is None:
        launches = (
            Launch(unit_id, to, mode) for mode in Mode for to in destinations(battle, unit, mode)
        )
        return any(_could_strike(carry_out(battle, each).battle, unit_id) for each in launches)
    if unit.distance(target) > move_of(battle.board, unit) + max(
        weapon.range[1] for weapon in weapons
    ):
        return False
    strikes = (Attack(unit_id, weapon.name, (target.id,), joint=True) for weapon in weapons)
    if move_of(battle.board, unit) > LONGEST_SEARCH or any(
        allowed(battle, strike) for strike in strikes
    ):
        return True
    # A stranded machine can only take off, which takes its whole turn.
    modes = Mode if footing_of(battle.board, unit).may_move else ()
    return any(
        stop
        for mode in modes
        for stop in stops_in_reach(
            battle, replace(unit, mode=mode), destinations(battle, unit, mode), weapons, target
        )
    )
