"""A unit's move and weapons as its feats and influences currently modify them."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.rules.board import Board
from app.rules.feats import Feat, Influence, Stat
from app.rules.modifiers import modified_weapon, modifier_terms, move_of, weapon_terms
from app.rules.terms import Term
from app.rules.units import Unit
from app.rules.weapons import AreaWeapon, Weapon

StatChanges = list[tuple[Stat, Term]]


@dataclass(frozen=True, slots=True)
class Loadout:
    move: int
    move_changes: StatChanges
    weapons: list[tuple[Weapon | AreaWeapon, StatChanges]]
    feats: Mapping[str, Feat]
    influences: tuple[Influence, ...]
    ammo: Mapping[str, int]  # what is left, as with `uses`
    uses: Mapping[str, int]


def loadout_of(board: Board, unit: Unit) -> Loadout:
    return Loadout(
        move=move_of(board, unit),
        move_changes=move_changes(board, unit),
        weapons=[
            (modified_weapon(board, unit, each), weapon_changes(board, unit, each))
            for each in unit.machine.weapons
        ],
        feats={feat.name: feat for feat in unit.feats},
        influences=unit.influences,
        ammo=unit.ammo_by_weapon,
        uses=unit.uses_by_action,
    )


def move_changes(board: Board, unit: Unit) -> StatChanges:
    return [(Stat.MOVE, term) for term in modifier_terms(board, unit, Stat.MOVE)]


def weapon_changes(board: Board, unit: Unit, weapon: Weapon | AreaWeapon) -> StatChanges:
    stats = (Stat.RANGE, Stat.EN_COST) if isinstance(weapon, Weapon) else (Stat.EN_COST,)
    return [
        (stat, term)
        for stat in stats
        for term in weapon_terms(board, unit, stat, weapon, counter=False)
    ]
