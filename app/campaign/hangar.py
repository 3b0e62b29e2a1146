"""A campaign's machines, and how pasted or uploaded ones join them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import TypeVar

from app.campaign.upgrades import Upgrade, upgraded_sheet
from app.formats.text import lookup_key
from app.rules.feats import Feat
from app.rules.machines import Machine
from app.rules.weapons import AreaWeapon, Weapon

Named = TypeVar("Named", Machine, Weapon | AreaWeapon, Feat)


class Standing(StrEnum):
    OURS = auto()  # the players' pilots may fly it
    MET = auto()  # not the players', but they may read its sheet
    SECRET = auto()  # only the GM sees it


@dataclass(frozen=True, slots=True)
class HangarMachine:
    sheet: Machine
    standing: Standing = Standing.OURS
    damage: int = 0  # HP that it will lack in its next battle
    captured_in: str | None = None  # a battle's id
    notes: str = ""
    gm_notes: str = ""
    upgrades: tuple[Upgrade, ...] = ()
    parts: tuple[str, ...] = ()  # the abilities in its slots

    @property
    def upgraded(self) -> Machine:
        """The sheet that it fights with."""
        return upgraded_sheet(self.sheet, self.upgrades, self.parts)

    def sheet_for(self, *, ours: bool) -> Machine:
        """An enemy that uses one of the squad's sheets gets none of its upgrades."""
        return self.sheet if self.standing is Standing.OURS and not ours else self.upgraded

    def with_damage(self, damage: int) -> "HangarMachine":
        """It always keeps 1 HP."""
        return replace(self, damage=min(damage, self.upgraded.hp - 1))

    def repaired(self) -> "HangarMachine":
        return replace(self, damage=0)

    def cloned(self) -> "HangarMachine":
        """Another of the same model, without this one's history."""
        return replace(self, damage=0, captured_in=None, upgrades=(), parts=())


@dataclass(frozen=True, slots=True)
class Update:
    """A pasted sheet that is to replace the sheet of a machine in the hangar."""

    machine: str  # its id
    revision: int  # the one that the GM was shown
    sheet: Machine


def has_name(sheet: Named, name: str) -> bool:
    """Matches in either language, ignoring width, case and spacing: `扎古２` is `扎古 2`."""
    return lookup_key(name) in map(lookup_key, (sheet.name, *dict(sheet.labels).values()))


def with_ability_keys(machine: Machine, feats: Iterable[Feat]) -> Machine:
    """Replaces each ability that names a feat with that feat's key."""
    feats = list(feats)
    keys = {lookup_key(text): feat.name for feat in feats for _, text in feat.labels}
    keys |= {lookup_key(feat.name): feat.name for feat in feats}
    abilities = (keys.get(lookup_key(text), text) for text in machine.abilities)
    return replace(machine, abilities=tuple(dict.fromkeys(abilities)))


def updated(old: HangarMachine, new: Machine) -> HangarMachine:
    """Takes the new figures, and keeps what a stat block lacks: labels, art, standing and notes."""
    weapons = tuple(_with_old_labels(weapon, old.sheet.weapons) for weapon in new.weapons)
    distinct = len({weapon.name for weapon in weapons}) == len(weapons)
    sheet = replace(
        _with_old_labels(new, [old.sheet]),
        weapons=weapons if distinct else new.weapons,
        silhouette=new.silhouette or old.sheet.silhouette,
        paint=new.paint or old.sheet.paint,
        picture=new.picture or old.sheet.picture,
    )
    return replace(old, sheet=sheet).with_damage(old.damage)


def _with_old_labels(new: Named, olds: Iterable[Named]) -> Named:
    old = next((old for old in olds if old.labels and has_name(old, new.name)), None)
    return replace(new, name=old.name, labels=old.labels) if old and not new.labels else new
