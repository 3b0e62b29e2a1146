"""A machine's life in the campaign, around the sheet that goes into battle."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from app.rules.machines import Machine


class Standing(StrEnum):
    OURS = auto()  # the players' pilots may fly it
    MET = auto()  # somebody else's, whose sheet the players may read
    SECRET = auto()  # the GM's alone


@dataclass(frozen=True, slots=True)
class HangarMachine:
    sheet: Machine
    standing: Standing = Standing.OURS
    damage: int = 0  # HP that it will lack in its next battle
    captured_in: str | None = None  # a battle
    notes: str = ""
    gm_notes: str = ""

    def repaired(self) -> "HangarMachine":
        return replace(self, damage=0)

    def cloned(self) -> "HangarMachine":
        """Another of the same model, without this one's history."""
        return replace(self, damage=0, captured_in=None)
