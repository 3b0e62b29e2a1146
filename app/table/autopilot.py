"""The autopilot's plans at a table. It and standing orders know only what a unit's owner knows."""

from collections.abc import Collection
from dataclasses import replace

from app.autopilot.estimate_cache import EstimateCache
from app.autopilot.exchanges import CLOSING_ROUNDS
from app.autopilot.reserves import SAVING_ROUNDS
from app.autopilot.tactics import Plan, Tactics
from app.autopilot.turns import decide
from app.formats.conditions import RoundReached, parts_of
from app.rules.battle import Battle
from app.rules.commands import End, Evade
from app.rules.dice import Pool
from app.rules.morale import AFTER_CONFUSION, confused
from app.rules.per_round import apply_per_round
from app.rules.play import allowed, carry_out
from app.rules.units import FRESH_TURN, Unit
from app.table.state import GameState
from app.table.table import Table
from app.table.tasks import ESCORTING_ROUNDS, task_of
from app.table.visibility.state import visible_battle

_GUESSED_MOVE = 5
_GUESSED_RANGE = 1, 4
_GUESSED_DICE = Pool(30, 10)
_MOST_ROUNDS_WAITED = 100

# Keyed by the units whose sheets are guessed, since a guess changes the estimates. Only a
# simulation keeps them between decisions.
EstimateCaches = dict[tuple[str, ...], EstimateCache]


def known_to(unit: str, battle: Battle, table: Table) -> Battle:
    """The battle as the unit's owner sees it."""
    return with_guesses(battle, masked_from(unit, table))


def masked_from(unit: str, table: Table) -> tuple[str, ...]:
    """The units whose sheets its owner cannot see. Nothing is masked from the GM's units."""
    owner = table.owners.get(unit)
    return tuple(each for each in table.masked if owner and table.owners.get(each) != owner)


def with_guesses(battle: Battle, masked: Collection[str]) -> Battle:
    """The visible battle, with a guess in place of each masked unit."""
    if not (masked or battle.hidden):
        return battle
    battle = visible_battle(battle, masked)
    return battle.with_units(*(_guess(battle.units[key]) for key in masked if key in battle.units))


def _guess(blank: Unit) -> Unit:
    """A blank sheet would seem harmless, so it is given average guns and speed."""
    weapons = tuple(
        replace(weapon, range=_GUESSED_RANGE, dice=_GUESSED_DICE, en=0)
        for weapon in blank.machine.aimed_weapons
    )
    return replace(blank, machine=replace(blank.machine, move=_GUESSED_MOVE, weapons=weapons))


def legal_part(battle: Battle, plan: Plan) -> Plan:
    """Cuts a plan that was made on guesses short at the first command that is really illegal."""
    for number, command in enumerate(plan):
        if not allowed(battle, command):
            if battle.joint:
                return plan[:number]
            return *plan[:number], Evade(command.unit) if battle.attack else End(command.unit)
        battle = carry_out(battle, command).battle
    return plan


def plan_for(
    state: GameState, unit: str, tactics: Tactics, caches: EstimateCaches | None = None
) -> Plan:
    """A player's unit knows no more about masked units and the mission than its player does."""
    battle, masked = state.battle, masked_from(unit, state.table)
    cache = None if caches is None else caches.setdefault(masked, EstimateCache(battle.board))
    known = with_guesses(battle, masked)
    task = task_of(state, known, unit, tactics[unit])
    if masked and task.spared:
        task = replace(task, guessed=frozenset(masked))
    plan = decide(known, unit, tactics, cache, task)
    # Checking ahead would cost a simulation a tenth of its time, and without a guess only the
    # limit on dice can refuse a plan. Each command is still checked when it is played.
    return plan if cache and not masked else legal_part(battle, plan)


def only_ends_turn(plan: Plan) -> bool:
    return len(plan) == 1 and isinstance(plan[0], End)


def is_stalemate(state: GameState, caches: EstimateCaches | None = None) -> bool:
    """Whether the autopilot plays every unit, and would only end their turns for ever."""
    battle, tactics = state.battle, state.table.active_tactics
    if battle.round <= CLOSING_ROUNDS:
        return False
    units = [_at_next_turn(unit) for unit in battle.units.values() if unit.in_action]
    if any(unit.id not in tactics for unit in units) or _later_round_may_differ(state):
        return False
    later = battle.with_units(*units)

    def only_waits(unit: Unit) -> bool:
        its_turn = replace(state, battle=replace(later, order=(unit.id,)))
        return only_ends_turn(plan_for(its_turn, unit.id, tactics, caches))

    # Those with most EN are the likeliest to have something to do, which ends the search early.
    return all(map(only_waits, sorted(units, key=lambda unit: -unit.en)))


def _later_round_may_differ(state: GameState) -> bool:
    """Whether a later round could bring EN or HP, a trigger, an ending or a change of plan."""
    battle, mission = state.battle, state.mission
    if battle.round > _MOST_ROUNDS_WAITED:
        return False
    triggers = [t for t in mission.triggers if state.progress.may_fire(t, battle.round + 1)]
    conditions = [each.when for each in mission.active_objectives] + [t.when for t in triggers]
    parts = (part for condition in conditions for _, part in parts_of(condition))
    shots = (left for unit in battle.on_board for left in unit.ammo_by_weapon.values())
    return (
        bool(apply_per_round(battle).events)
        or (bool(mission.active_objectives) and battle.round <= ESCORTING_ROUNDS)
        or (1 in shots and battle.round <= SAVING_ROUNDS)
        or any(trigger.every == "round" for trigger in triggers)
        or any(isinstance(part, RoundReached) and part.round > battle.round for part in parts)
    )


def _at_next_turn(unit: Unit) -> Unit:
    return replace(unit, turn=FRESH_TURN, mp=AFTER_CONFUSION if confused(unit.mp) else unit.mp)
