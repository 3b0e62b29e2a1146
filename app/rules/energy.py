"""Paying for a weapon with EN and ammo (rule 5.1)."""

from dataclasses import replace

from app.rules.board import Board
from app.rules.events import EnPaid
from app.rules.feats import Stat
from app.rules.modifiers import weapon_terms
from app.rules.terms import adjusted
from app.rules.units import Unit, one_more
from app.rules.weapons import AreaWeapon, Weapon


def payment(
    board: Board, unit: Unit, weapon: Weapon | AreaWeapon, *, counter: bool = False
) -> EnPaid:
    """A counter's cost can rise after it is declared; it then takes whatever EN is left."""
    terms = weapon_terms(board, unit, Stat.EN_COST, weapon, counter=counter)
    en, ammo = max(0, unit.en - adjusted(weapon.en, terms)), unit.ammo_left(weapon)
    return EnPaid(unit.id, unit.en, en, terms, ammo_left=None if ammo is None else ammo - 1)


def after_paying(unit: Unit, weapon: str, paid: EnPaid) -> Unit:
    spent = unit.ammo_spent if paid.ammo_left is None else one_more(unit.ammo_spent, weapon)
    return replace(unit, en=paid.after, ammo_spent=spent)
