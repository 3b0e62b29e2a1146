"""Events that touch a masked unit, as a player reads them: the dice and the damage, and no more.

Each is filled field by field, so a figure that an event gains later stays out until it is let in.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

from app.rules.battle import Reaction
from app.rules.board import Cell
from app.rules.events import (
    ActionUsed,
    AreaFired,
    AttackRolled,
    EnPaid,
    Harm,
    Moved,
    MpChange,
    RolledBlow,
    Shot,
    TurnLost,
)
from app.rules.feats import Feat
from app.rules.terms import Terms
from app.rules.units import Status
from app.table.checks.events import Checked
from app.table.events import AnyEvent
from app.table.overrides.events import Adjusted, Figure


@dataclass(frozen=True, slots=True)
class VeiledFormula:
    shielded: bool


@dataclass(frozen=True, slots=True)
class VeiledBlow:
    attacker: str
    weapon: str
    target: str
    victim: str
    reaction: Reaction | None
    mercy: bool
    super_strike: bool
    formula: VeiledFormula
    ab: Terms | None
    ac: Terms | None


@dataclass(frozen=True, slots=True)
class VeiledRolledBlow:
    blow: VeiledBlow
    shots: tuple[Shot, ...]
    hits: int
    damage: int


@dataclass(frozen=True, slots=True)
class VeiledHarm:
    unit: str
    damage: int
    status: Status
    before: None = None
    after: None = None


@dataclass(frozen=True, slots=True)
class VeiledAttack:
    blows: tuple[VeiledRolledBlow, ...]
    en: tuple[EnPaid, ...]
    harm: tuple[Harm | VeiledHarm, ...]
    mp: tuple[MpChange, ...]
    counter: bool
    masked: bool = True
    kind: str = "attack"


@dataclass(frozen=True, slots=True)
class VeiledAreaAttack:
    unit: str
    weapon: str
    cells: tuple[Cell, ...]
    damage: int
    en: EnPaid | None
    harm: tuple[Harm | VeiledHarm, ...]
    masked: bool = True
    kind: str = "area_attack"


@dataclass(frozen=True, slots=True)
class VeiledAction:
    unit: str
    feat: Feat
    en: None = None
    masked: bool = True
    kind: str = "action_used"


@dataclass(frozen=True, slots=True)
class VeiledAdjustment:
    unit: str
    figure: Figure
    new_status: Status | None
    before: None = None
    after: None = None
    masked: bool = True
    kind: str = "adjusted"


@dataclass(frozen=True, slots=True)
class VeiledLostTurn:
    unit: str
    mp: None = None
    masked: bool = True
    kind: str = "turn_lost"


SeenEvent = (
    AnyEvent | VeiledAttack | VeiledAreaAttack | VeiledAction | VeiledAdjustment | VeiledLostTurn
)


def veiled(event: AnyEvent, masked: Collection[str]) -> SeenEvent:
    """For an event that names one of these units."""
    match event:
        case AttackRolled():
            return _attack(event, masked)
        case AreaFired():
            en = None if event.unit in masked else event.en
            harm = tuple(_harm(each, event.damage, masked) for each in event.harm)
            return VeiledAreaAttack(event.unit, event.weapon, event.cells, event.damage, en, harm)
        case ActionUsed():
            return VeiledAction(event.unit, Feat(event.feat.name, labels=event.feat.labels))
        case Adjusted():
            return VeiledAdjustment(event.unit, event.figure, event.new_status)
        case TurnLost():
            return VeiledLostTurn(event.unit)
        case Moved():
            return replace(event, terms=())
        case Checked():
            return replace(event, score=None, total=None)
        case _:
            return event


def _attack(event: AttackRolled, masked: Collection[str]) -> VeiledAttack:
    def dealt_to(unit: str) -> int:
        return sum(each.damage for each in event.blows if each.blow.victim == unit)

    return VeiledAttack(
        blows=tuple(_blow(each, masked) for each in event.blows),
        en=tuple(each for each in event.en if each.unit not in masked),
        harm=tuple(_harm(each, dealt_to(each.unit), masked) for each in event.harm),
        mp=tuple(each for each in event.mp if each.unit not in masked),
        counter=event.counter,
    )


def _blow(rolled: RolledBlow, masked: Collection[str]) -> VeiledRolledBlow:
    blow = rolled.blow
    seen = VeiledBlow(
        attacker=blow.attacker,
        weapon=blow.weapon,
        target=blow.target,
        victim=blow.victim,
        reaction=blow.reaction,
        mercy=blow.mercy,
        super_strike=blow.super_strike,
        formula=VeiledFormula(blow.formula.shielded),
        ab=None if blow.attacker in masked else blow.ab,
        ac=None if blow.target in masked else blow.ac,
    )
    return VeiledRolledBlow(seen, rolled.shots, rolled.hits, rolled.damage)


def _harm(harm: Harm, damage: int, masked: Collection[str]) -> Harm | VeiledHarm:
    return VeiledHarm(harm.unit, damage, harm.status) if harm.unit in masked else harm
