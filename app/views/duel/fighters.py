"""A unit as the battle scene draws it, with its HP and EN at that moment of the attack."""

from collections.abc import Iterable
from typing import TypedDict

from app.locales.language import Language
from app.rules.events import AreaFired, AttackRolled, EnPaid
from app.rules.labels import label
from app.rules.machines import Environment
from app.rules.units import Status
from app.table.visibility.masked_events import MaskedAreaAttack, MaskedAttack
from app.views.portraits import Portrait
from app.views.silhouettes import silhouette_of
from app.views.units import UnitViews

AimedAttack = AttackRolled | MaskedAttack
AreaAttack = AreaFired | MaskedAreaAttack
Attack = AimedAttack | AreaAttack


class Gauge(TypedDict):
    before: int
    after: int
    full: int


class Fighter(TypedDict):
    name: str
    machine: str
    livery: int
    portrait: Portrait
    silhouette: str
    paint: str
    picture: str | None
    span: int
    flying: bool
    wreck: bool
    shield: bool | None  # these three are None for a masked unit
    hp: Gauge | None
    en: Gauge | None


class Fighters:
    """Follows HP and EN through some attacks, since `units` are as they stand after the last."""

    def __init__(self, attacks: Iterable[Attack], units: UnitViews, language: Language) -> None:
        self._units = units
        self._language = language
        self._hp: dict[str, int] = {}
        self._en: dict[str, int] = {}
        self._wrecks: dict[str, bool] = {}
        for attack in attacks:
            for harm in attack.harm:
                self._wrecks.setdefault(harm.unit, harm.was_wreck)
                self._hp.setdefault(harm.unit, harm.before or 0)
            for paid in payments(attack):
                self._en.setdefault(paid.unit, paid.before)

    def draw(self, unit_id: str, *, damage: int = 0, paid: EnPaid | None = None) -> Fighter:
        """The unit as it takes this damage or pays for a weapon. Later drawings count both."""
        unit = self._units[unit_id]
        machine, masked = unit.machine, unit.repair is not None
        hp, en = self._hp.get(unit_id, unit.hp), self._en.get(unit_id, unit.en)
        self._hp[unit_id], self._en[unit_id] = hp - damage, paid.after if paid else en
        return Fighter(
            name=unit.name,
            machine=label(machine.name, machine.labels, self._language),
            livery=unit.side.livery,
            portrait=unit.portrait,
            silhouette=silhouette_of(machine, awakened=unit.pilot.awakened),
            paint=unit.paint,
            picture=machine.picture,
            span=machine.span,
            flying=unit.environment is Environment.AIR,
            wreck=self._wrecks.get(unit_id, unit.status is Status.DISABLED),
            shield=None if masked else machine.shield,
            hp=None if masked else Gauge(before=hp, after=hp - damage, full=machine.hp),
            en=None if masked else Gauge(before=en, after=self._en[unit_id], full=machine.en),
        )


def payments(attack: Attack) -> tuple[EnPaid, ...]:
    if isinstance(attack, AimedAttack):
        return attack.en
    return (attack.en,) if attack.en else ()
