"""How two machines fare against each other, to show what an upgrade is worth.

Both are unhurt, on terrain that suits them, and neither reacts.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.odds.blows import damage_on_hit, shots_of
from app.odds.limits import BUDGET, TooLarge, check_size
from app.rules.battle import Battle, OpenAttack, Strike
from app.rules.blows import blows_of
from app.rules.board import Board, Terrain
from app.rules.feats import Feat
from app.rules.house_rules import HouseRules
from app.rules.machines import Environment, Machine
from app.rules.modifiers import modified_weapon
from app.rules.morale import STARTING_MP
from app.rules.pilots import Pilot
from app.rules.units import Unit, feats_of
from app.rules.weapons import Method, Weapon

_BOARD = Board((Terrain.SPACE * 8,) * 4)  # room for two ships
_BUDGET = BUDGET // 8  # A page works out one matchup for each figure, and one as things stand.


@dataclass(frozen=True, slots=True)
class Exchange:
    """One side's attack on the other."""

    weapon: Weapon
    hit: float  # for each shot
    damage: float  # the mean, given that any shot hits
    expected: float  # the mean, misses included
    hits_to_fell: float
    attacks: int | None  # how many its EN pays for; None if the weapon is free


@dataclass(frozen=True, slots=True)
class Matchup:
    ours: Exchange | None  # None if unarmed, or too large to work out
    theirs: Exchange | None


@dataclass(frozen=True, slots=True)
class Sparring:
    pilot: Pilot
    enemy: Machine
    enemy_pilot: Pilot
    feats: Mapping[str, Feat]
    rules: HouseRules

    def matchup(self, machine: Machine, like: Matchup | None = None) -> Matchup:
        """Each side uses its best weapon, or the one that it used in `like`."""
        ours = self._unit("ours", machine, self.pilot, 0)
        theirs = self._unit("theirs", self.enemy, self.enemy_pilot, 4)
        battle = Battle(_BOARD, {ours.id: ours, theirs.id: theirs}, rules=self.rules)
        if like is None:
            return Matchup(
                _best(battle, ours, theirs, _usable(ours)),
                _best(battle, theirs, ours, _usable(theirs)),
            )
        return Matchup(
            like.ours and _best(battle, ours, theirs, [like.ours.weapon]),
            like.theirs and _best(battle, theirs, ours, [like.theirs.weapon]),
        )

    def _unit(self, side: str, machine: Machine, pilot: Pilot, x: int) -> Unit:
        return Unit(
            id=side,
            side=side,
            machine=replace(machine, suited=(Environment.SPACE,), weak_points=()),
            pilot=pilot,
            at=(x, 0),
            hp=machine.hp,
            en=machine.en,
            mp=STARTING_MP if pilot.named else None,
            feats=feats_of(machine, pilot, self.feats),
        )


def _usable(unit: Unit) -> list[Weapon]:
    weapons = unit.machine.aimed_weapons
    return [each for each in weapons if unit.pilot.awakened or each.method is not Method.AWAKENING]


def _best(battle: Battle, attacker: Unit, target: Unit, weapons: list[Weapon]) -> Exchange | None:
    attacks = [OpenAttack((Strike(attacker.id, each.name),), (target.id,)) for each in weapons]
    try:
        check_size(battle, attacks, _BUDGET)
    except TooLarge:
        return None

    def exchange(weapon: Weapon, attack: OpenAttack) -> Exchange:
        [blow] = blows_of(battle, attack)
        shots, cost = shots_of(blow), modified_weapon(_BOARD, attacker, weapon).en
        damage = damage_on_hit(shots).mean
        return Exchange(
            weapon=weapon,
            hit=shots.hit_chance,
            damage=damage,
            expected=damage * (1 - shots.chance_of(0)),
            hits_to_fell=target.hp / damage,
            attacks=attacker.en // cost if cost else None,
        )

    exchanges = map(exchange, weapons, attacks)
    return max(exchanges, key=lambda each: each.expected, default=None)
