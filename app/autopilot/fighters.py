"""A unit on the board, with the figures that the autopilot often needs computed once."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from app.autopilot.estimates import Estimate, ExpectedLoss
from app.rules.battle import Battle
from app.rules.board import Board, Square
from app.rules.footing import Footing, environment_of, footing_of
from app.rules.house_rules import HouseRules
from app.rules.modifiers import AnyWeapon, hp_thresholds, modified_weapon, move_of, place_sources
from app.rules.morale import STARTING_MP, confused, morale
from app.rules.per_round import apply_per_round
from app.rules.refusals import Reason, refusal_of
from app.rules.targeting import check_usable
from app.rules.units import Unit
from app.rules.weapons import Weapon

_LEAST_FIREPOWER = 50  # so that an unarmed unit is still worth something
_SPENT_WORTH = 0.5  # the share of its worth that is left to a unit with nothing to fire


class Wastes(NamedTuple):
    by_weapon: dict[str, float]
    overkill_below: float  # the target's HP under which they do not hold


@dataclass(frozen=True, slots=True, eq=False)
class Capabilities:
    """What a unit can do in one `condition`, whatever its exact place, HP and EN."""

    footing: Footing
    move: int
    weapons: tuple[Weapon, ...]  # with their modifiers, and usable if there is EN
    counters: tuple[Weapon, ...]
    worth: float  # its value to its side, from its firepower and its full HP
    estimates: dict[Hashable, Estimate] = field(default_factory=dict)
    wastes: dict[Hashable, Wastes] = field(default_factory=dict)


class Fighter:
    __slots__ = ("capabilities", "counters", "reach", "square", "unit", "weapons", "worth")

    def __init__(self, unit: Unit, capabilities: Capabilities) -> None:
        self.unit = unit
        self.capabilities = capabilities
        self.square: Square = unit.square
        self.weapons = [weapon for weapon in capabilities.weapons if weapon.en <= unit.en]
        self.counters = [weapon for weapon in capabilities.counters if weapon.en <= unit.en]
        self.reach = max([weapon.range[1] for weapon in self.weapons], default=0)
        self.worth = capabilities.worth if self.weapons else capabilities.worth * _SPENT_WORTH

    def expected_loss(self, estimate: Estimate) -> ExpectedLoss:
        share, falls = estimate.loss_share(self.unit.hp, self.unit.machine.hp)
        return ExpectedLoss(share * self.worth, falls)


def affordable(board: Board, unit: Unit, weapons: Iterable[AnyWeapon]) -> list[AnyWeapon]:
    """The weapons for which it has the EN, the ammo and the MP."""
    mp = STARTING_MP if unit.mp is None else unit.mp
    return [
        weapon
        for weapon in weapons
        if modified_weapon(board, unit, weapon).en <= unit.en and unit.ammo_left(weapon) != 0
        if weapon.min_mp is None or weapon.min_mp <= mp
    ]


def next_round(board: Board, rules: HouseRules, unit: Unit) -> Unit:
    """The unit with the HP and EN that it would have if the round turned now."""
    return apply_per_round(Battle(board, {unit.id: unit}, rules=rules)).battle.units[unit.id]


def condition(board: Board, unit: Unit) -> Hashable:
    """A cache key: what a blow reads of a unit, except its sheets and a weak point's distance."""
    here = place_sources(board, unit)
    modified = unit.feats or unit.influences or here
    marks = sum(unit.hp <= mark for mark in hp_thresholds(board, unit)) if modified else 0
    terrain = environment_of(board, unit), footing_of(board, unit), here
    limited = any(weapon.min_mp for weapon in unit.machine.weapons)
    spirit = unit.mp if limited else morale(unit.mp)
    return terrain, spirit, unit.hp > 0, unit.influences, marks, unit.ammo_spent


def capabilities_of(board: Board, unit: Unit, *, counters_left: bool) -> Capabilities:
    usable = [each for each in unit.machine.aimed_weapons if _usable_with_en(board, unit, each)]
    firepower = [each.dice.maximum / 2 * each.shots for each in unit.machine.aimed_weapons]
    may_counter = usable if counters_left and not confused(unit.mp) else []
    return Capabilities(
        footing=footing_of(board, unit),
        move=move_of(board, unit),
        weapons=tuple(modified_weapon(board, unit, each) for each in usable),
        counters=tuple(modified_weapon(board, unit, each, counter=True) for each in may_counter),
        worth=sqrt(max([_LEAST_FIREPOWER, *firepower]) * unit.machine.hp),
    )


def _usable_with_en(board: Board, unit: Unit, weapon: Weapon) -> bool:
    refusal = refusal_of(check_usable, board, unit, weapon)
    return unit.in_action and (refusal is None or refusal.reason is Reason.NOT_ENOUGH_EN)
