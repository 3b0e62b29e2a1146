"""A pilot's AB and AC in a machine, fresh and on full footing, by the rules' own functions."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.rules.accuracy import ab_terms, ac_terms
from app.rules.board import Board, Terrain
from app.rules.feats import Feat
from app.rules.machines import Environment, Machine
from app.rules.morale import STARTING_MP
from app.rules.pilots import Pilot
from app.rules.terms import total
from app.rules.units import Unit, feats_of
from app.rules.weapons import Method, Weapon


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
            ab=total(ab_terms(unit, weapon, mercy=False)),
            usable=pilot.awakened or weapon.method is not Method.AWAKENING,
        )
        for weapon in machine.aimed_weapons
    )
    ac = {method: total(ac_terms(board, unit, method, evading=False)) for method in Method}
    return Prowess(machine, aims, ac)
