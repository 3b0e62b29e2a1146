"""Estimates of blows, made from the rules' own figures and cached between decisions."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from math import inf

from app.autopilot.estimates import Estimate, estimate_of
from app.autopilot.fighters import (
    Capabilities,
    Fighter,
    Wastes,
    capabilities_of,
    condition,
    next_round,
)
from app.rules.battle import Battle, Coverer, OpenAttack, Reaction, Strike
from app.rules.blows import blow_of
from app.rules.board import Board
from app.rules.house_rules import DEFAULT_RULES
from app.rules.refusals import refusal_of
from app.rules.targeting import check_melee, finds_weak_point
from app.rules.units import Unit
from app.rules.weapons import Method, Weapon

# EN counts in full once it is down to this many shots of the costliest weapon, and not at all
# while there is enough for twice as many.
_FEW_SHOTS = 4


class EstimateCache:
    """Caches estimates of units and attacks. Call `follow` whenever the battle has changed."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._rules = DEFAULT_RULES
        self._capabilities: dict[Hashable, Capabilities] = {}
        self._latest: dict[str, Fighter] = {}
        self._numbers: dict[Hashable, int] = {}  # by sheets, so units that are alike share one
        self._numbered: dict[str, tuple[Hashable, int]] = {}  # by id

    def follow(self, battle: Battle) -> None:
        """A unit's `condition` holds all that matters of the board, so estimates outlast it."""
        if battle.board is not self.board:
            self.board, self._latest = battle.board, {}
        if battle.rules is not self._rules and battle.rules != self._rules:
            self._capabilities, self._latest = {}, {}
        self._rules = battle.rules

    def fighter(self, unit: Unit) -> Fighter:
        known = self._latest.get(unit.id)
        if known is None or known.unit is not unit:
            known = self._latest[unit.id] = self.hypothetical(unit)
        return known

    def hypothetical(self, unit: Unit) -> Fighter:
        """For a unit in a place that is only being considered, so the `Fighter` is not cached."""
        counters_left = self._rules.may_counter(unit)
        key = condition(self.board, unit), self._sheets_number(unit), counters_left
        known = self._capabilities.get(key)
        if known is None:
            known = capabilities_of(self.board, unit, counters_left=counters_left)
            self._capabilities[key] = known
        return Fighter(unit, known)

    def _sheets_number(self, unit: Unit) -> int:
        """A number for the unit's sheets, as a cache key. Hashing them each time would be slow."""
        sheets, known = (unit.machine, unit.pilot, unit.feats), self._numbered.get(unit.id)
        if known is None or known[0] != sheets:
            number = self._numbers.setdefault(sheets, len(self._numbers))
            known = self._numbered[unit.id] = sheets, number
        return known[1]

    def estimate(
        self,
        attacker: Fighter,
        weapon: Weapon,
        target: Fighter,
        reaction: Reaction | None = None,
        *,
        mercy: bool = False,
        counter: bool = False,
        joint: bool = False,
        coverer: Fighter | None = None,
        coverer_shields: bool = False,
    ) -> Estimate:
        unit, other = attacker.unit, target.unit
        weak = bool(other.machine.weak_points) and finds_weak_point(unit, weapon, other)
        covering = (coverer.capabilities, coverer_shields) if coverer else None
        key = weapon.name, target.capabilities, reaction, mercy, counter, joint, weak, covering
        known = attacker.capabilities.estimates.get(key)
        if known is None:
            units = {each.unit.id: each.unit for each in (attacker, target, coverer) if each}
            strike = Strike(unit.id, weapon.name, mercy)
            attack = OpenAttack(
                strikes=(strike,) * (2 if joint else 1),
                targets=(other.id,),
                reactions={other.id: reaction} if reaction else {},
                coverers={other.id: Coverer(coverer.unit.id, coverer_shields)} if coverer else {},
                counter=counter,
            )
            blow = blow_of(Battle(self.board, units, rules=self._rules), attack, strike, other.id)
            known = attacker.capabilities.estimates[key] = estimate_of(blow)
        return known

    def wastes(self, attacker: Fighter, target: Fighter) -> Mapping[str, float]:
        """For each weapon that can hit the target, the worth lost by not using the thriftiest."""
        positions = target.unit.machine.weak_points and (attacker.square, target.square)
        key = target.capabilities, attacker.unit.en, positions
        known = attacker.capabilities.wastes.get(key)
        if known is None:
            known = self._wastes(attacker, target, inf)
            if not positions:  # There are too many positions around a ship to cache them.
                attacker.capabilities.wastes[key] = known
        if 0 < target.unit.hp < known.overkill_below:
            known = self._wastes(attacker, target, target.unit.hp)
        return known.by_weapon

    def _wastes(self, attacker: Fighter, target: Fighter, hp: float) -> Wastes:
        """Damage beyond `hp` is wasted too, so a cheap weapon finishes off the nearly fallen."""
        out_of_reach = refusal_of(check_melee, self.board, attacker.unit, target.unit)
        blows = [
            (weapon, self.estimate(attacker, weapon, target))
            for weapon in attacker.capabilities.weapons
            if not (out_of_reach and weapon.method is Method.MELEE)
        ]
        en, costs = attacker.unit.en, {weapon.en for weapon, _ in blows}
        # Weapons with ammo are left out: they would run dry before using the EN that is saved.
        thrifty = [(each, blow) for each, blow in blows if each.ammo is None and each.en <= en]
        rate = max((blow.mean / max(1, each.en) for each, blow in thrifty), default=0)
        lost = {
            w.name: max(0, w.en * rate - blow.chance * min(blow.damage, hp)) for w, blow in blows
        }
        least = min((lost[each.name] for each, _ in thrifty), default=0)
        en += _FEW_SHOTS * self._en_regained(attacker.unit)
        scarcity = max(0, min(2 - en / (_FEW_SHOTS * max([1, *costs])), 1))
        price = scarcity * target.capabilities.worth / target.unit.machine.hp
        heaviest = max(blow.damage for _, blow in blows) if scarcity and len(costs) > 1 else 0
        return Wastes({name: price * max(0, each - least) for name, each in lost.items()}, heaviest)

    def _en_regained(self, unit: Unit) -> int:
        """The EN that the unit gets back in one round."""
        if not (
            self._rules.en_per_round or unit.feats or unit.influences or self.board.has_modifiers
        ):
            return 0
        return next_round(self.board, self._rules, replace(unit, en=0)).en
