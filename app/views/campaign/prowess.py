"""A pilot's AB and AC in a machine, fresh and on full footing, by the rules' own functions."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.rules.accuracy import ab_terms, ac_terms
from app.rules.board import Board, Terrain
from app.rules.dice import D20
from app.rules.feats import Feat, Stat
from app.rules.machines import Environment, Machine
from app.rules.modifiers import Occasion, modifier_terms
from app.rules.morale import STARTING_MP
from app.rules.pilots import Pilot
from app.rules.terms import total
from app.rules.units import Unit, feats_of
from app.rules.weapons import Effect, Method, Weapon


@dataclass(frozen=True, slots=True)
class Aim:
    weapon: Weapon
    ab: int
    usable: bool


@dataclass(frozen=True, slots=True)
class Prowess:
    machine: Machine
    aims: tuple[Aim, ...]
    ac: Mapping[Method, int]  # by the method of the attack


def prowess_of(pilot: Pilot, machine: Machine, feats: Mapping[str, Feat]) -> Prowess:
    board = Board((Terrain.SPACE * machine.span,) * machine.span)
    unit = Unit(
        id="",
        side="",
        machine=replace(machine, suited=(Environment.SPACE,)),
        pilot=pilot,
        at=(0, 0),
        hp=machine.hp,
        en=machine.en,
        mp=STARTING_MP if pilot.named else None,
        feats=feats_of(machine, pilot, feats),
    )
    aims = tuple(
        Aim(
            weapon,
            ab=total(ab_terms(unit, weapon, mercy=False)) + _from_feats(unit, Stat.AB, weapon),
            usable=pilot.awakened or weapon.method is not Method.AWAKENING,
        )
        for weapon in machine.aimed_weapons
    )
    return Prowess(machine, aims, {method: _least_ac(board, unit, method) for method in Method})


def _least_ac(board: Board, unit: Unit, method: Method) -> int:
    """What holds against beam and physical weapons alike."""
    weapons = (Weapon("", effect, method, (1, 1), D20, 0) for effect in Effect)
    bonus = min(_from_feats(unit, Stat.AC, weapon) for weapon in weapons)
    return total(ac_terms(board, unit, method, evading=False)) + bonus


def _from_feats(unit: Unit, stat: Stat, weapon: Weapon) -> int:
    return total(modifier_terms(unit, stat, Occasion(weapon)))
