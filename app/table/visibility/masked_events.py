"""Events about masked units. They keep the dice and the damage, and no figure from a sheet.

Each is built field by field, so a figure that is added to the real event stays secret.
"""

from collections.abc import Set
from dataclasses import dataclass
from typing import Literal

from app.rules.battle import Reaction
from app.rules.board import Cell
from app.rules.events import (
    AreaFired,
    AttackRolled,
    EnPaid,
    Harm,
    MpChange,
    RolledBlow,
    RoundChange,
    RoundChanges,
    Shot,
)
from app.rules.feats import Feat, Influence
from app.rules.terms import Terms
from app.rules.units import Status
from app.table.checks import Checked
from app.table.overrides.events import Figure, Ruling


@dataclass(frozen=True, slots=True)
class MaskedFormula:
    shielded: bool


@dataclass(frozen=True, slots=True)
class MaskedBlow:
    attacker: str
    weapon: str
    target: str
    victim: str
    reaction: Reaction | None
    mercy: bool
    super_strike: bool
    formula: MaskedFormula
    ab: Terms | None
    ac: Terms | None


@dataclass(frozen=True, slots=True)
class MaskedRolledBlow:
    blow: MaskedBlow
    shots: tuple[Shot, ...]
    hits: int
    damage: int
    inflicted: int


@dataclass(frozen=True, slots=True)
class MaskedHarm:
    unit: str
    damage: int
    status: Status
    was_wreck: bool
    before: None = None
    after: None = None


@dataclass(frozen=True, slots=True)
class MaskedAttack:
    blows: tuple[MaskedRolledBlow, ...]
    en: tuple[EnPaid, ...]
    harm: tuple[Harm | MaskedHarm, ...]
    mp: tuple[MpChange, ...]
    counter: bool
    masked: bool = True
    kind: str = "attack"


@dataclass(frozen=True, slots=True)
class MaskedAreaAttack:
    unit: str
    weapon: str
    cells: tuple[Cell, ...]
    damage: int
    en: EnPaid | None
    harm: tuple[Harm | MaskedHarm, ...]
    mp: tuple[MpChange, ...]
    masked: bool = True
    kind: str = "area_attack"


@dataclass(frozen=True, slots=True)
class MaskedAction:
    unit: str
    feat: Feat
    en: None = None
    uses_left: None = None
    masked: bool = True
    kind: str = "action_used"


@dataclass(frozen=True, slots=True)
class MaskedAdjustment(Ruling):
    unit: str
    figure: Figure
    new_status: Status | None
    before: None = None
    after: None = None
    masked: bool = True
    kind: str = "adjusted"


@dataclass(frozen=True, slots=True)
class MaskedLostTurn:
    unit: str
    mp: None = None
    masked: bool = True
    kind: str = "turn_lost"


@dataclass(frozen=True, slots=True)
class MaskedInfluence(Ruling):
    """A modifier that was imposed or lifted, with only its name."""

    units: tuple[str, ...]
    influence: Influence
    kind: Literal["imposed", "lifted"]
    masked: bool = True


@dataclass(frozen=True, slots=True)
class MaskedRoundChange:
    unit: str
    gained: bool
    figure: str = "hp"
    before: None = None
    after: None = None
    masked: bool = True


@dataclass(frozen=True, slots=True)
class MaskedRoundChanges:
    changes: tuple[RoundChange | MaskedRoundChange, ...]
    kind: str = "per_round"


MaskedEvent = (
    MaskedAttack
    | MaskedAreaAttack
    | MaskedAction
    | MaskedAdjustment
    | MaskedLostTurn
    | MaskedInfluence
    | MaskedRoundChanges
)


def masked_check(event: Checked) -> Checked:
    return Checked(
        call=event.call,
        unit=event.unit,
        attribute=event.attribute,
        roll=event.roll,
        score=None,
        total=None,
        success=event.success,
        again=event.again,
    )


def masked_area_attack(event: AreaFired, masked: Set[str]) -> MaskedAreaAttack:
    en = None if event.unit in masked else event.en
    harm = tuple(_harm(each, event.damage, masked) for each in event.harm)
    mp = tuple(each for each in event.mp if each.unit not in masked)
    return MaskedAreaAttack(event.unit, event.weapon, event.cells, event.damage, en, harm, mp)


def masked_round_changes(event: RoundChanges, masked: Set[str]) -> list[MaskedRoundChanges]:
    """A masked unit is seen to mend or to suffer, but nothing is told of its EN."""
    changes = tuple(
        MaskedRoundChange(each.unit, each.gained) if each.unit in masked else each
        for each in event.changes
        if each.unit not in masked or each.figure == "hp"
    )
    return [MaskedRoundChanges(changes)] if changes else []


def masked_attack(event: AttackRolled, masked: Set[str]) -> MaskedAttack:
    # Damage cut short by mercy would reveal the exact HP. Everyone knows that a wreck loses none.
    hp_is_secret = {harm.unit for harm in event.harm if harm.unit in masked and not harm.was_wreck}
    blows = tuple(
        MaskedRolledBlow(
            blow=_blow(each, masked),
            shots=tuple(map(_shot, each.shots)),
            hits=each.hits,
            damage=each.damage,
            inflicted=each.damage if each.blow.victim in hp_is_secret else each.inflicted,
        )
        for each in event.blows
    )

    def dealt_to(unit: str) -> int:
        return sum(each.inflicted for each in blows if each.blow.victim == unit)

    return MaskedAttack(
        blows=blows,
        en=tuple(each for each in event.en if each.unit not in masked),
        harm=tuple(_harm(each, dealt_to(each.unit), masked) for each in event.harm),
        mp=tuple(each for each in event.mp if each.unit not in masked),
        counter=event.counter,
    )


def _blow(rolled: RolledBlow, masked: Set[str]) -> MaskedBlow:
    blow = rolled.blow
    return MaskedBlow(
        attacker=blow.attacker,
        weapon=blow.weapon,
        target=blow.target,
        victim=blow.victim,
        reaction=blow.reaction,
        mercy=blow.mercy,
        super_strike=blow.super_strike,
        formula=MaskedFormula(blow.formula.shielded),
        ab=None if blow.attacker in masked else blow.ab,
        ac=None if blow.target in masked else blow.ac,
    )


def _shot(shot: Shot) -> Shot:
    """A super strike rolls no dice, so its dice pool stays secret."""
    pool = shot.pool if shot.dice else None
    return Shot(shot.d20, shot.verdict, shot.dice, shot.dice_total, pool)


def _harm(harm: Harm, damage: int, masked: Set[str]) -> Harm | MaskedHarm:
    if harm.unit not in masked:
        return harm
    return MaskedHarm(harm.unit, damage, harm.status, harm.was_wreck)
