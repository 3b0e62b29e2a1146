"""The models that validate a battle file's `rules` and `terrains`."""

from dataclasses import asdict
from string import ascii_letters
from typing import Annotated, Self, cast

from pydantic import AfterValidator, Field, model_validator
from typing_extensions import TypedDict  # Before Python 3.12, pydantic takes only this one.

from app.formats.documents import Name
from app.formats.feats import MOST_MODIFIERS, ModifierEntry
from app.formats.problems import Problem, quoted
from app.formats.sheets import Labelled
from app.locales.language import Message
from app.rules.board import CustomTerrain, Terrain
from app.rules.house_rules import DEFAULT_RULES, BurstDice, DelayLasts, HouseRules

MOST_COUNTERS = 999
HIGHEST_MOVE_COST = 99


class Switches(TypedDict, total=False):
    """Some of the fields of `HouseRules`. The rest are the campaign's, or else the defaults."""

    area_morale: bool
    burst_dice: BurstDice
    disabling_counts: bool
    delay_lasts: DelayLasts
    counters_per_round: Annotated[int, Field(ge=0, le=MOST_COUNTERS)] | None
    en_per_round: Annotated[int, Field(ge=0, le=100)]


def changed_switches(rules: HouseRules) -> Switches:
    """Those that differ from their defaults."""
    pairs, usual = asdict(rules).items(), asdict(DEFAULT_RULES)
    return cast(Switches, {key: value for key, value in pairs if value != usual[key]})


def _one_letter(sign: str) -> str:
    if len(sign) != 1 or sign not in ascii_letters:
        cause = Message("a terrain's sign must be one letter from A to Z, not %(found)s")
        raise Problem(cause.fill(found=quoted(sign)))
    return sign


Letter = Annotated[str, AfterValidator(_one_letter)]


class TerrainEntry(Labelled):
    name: Name
    base: Terrain
    look: Name | None = None
    move_cost: Annotated[int, Field(ge=1, le=HIGHEST_MOVE_COST)] = 1
    modifiers: Annotated[tuple[ModifierEntry, ...], Field(max_length=MOST_MODIFIERS)] = ()

    @model_validator(mode="after")
    def _blocked_has_only_a_look(self) -> Self:
        if self.base is Terrain.BLOCKED and (self.modifiers or self.move_cost > 1):
            cause = Message("no unit can be on a blocked cell, so this would do nothing")
            raise Problem(cause, ["modifiers" if self.modifiers else "move_cost"])
        return self

    def terrain(self) -> CustomTerrain:
        modifiers = tuple(entry.modifier() for entry in self.modifiers)
        return CustomTerrain(**{**dict(self), "modifiers": modifiers, "labels": self.label_pairs})
