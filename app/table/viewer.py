"""Whoever is looking or asking."""

from dataclasses import dataclass
from enum import StrEnum

from app.locales.language import Language


class Role(StrEnum):
    GM = "gm"
    PLAYER = "player"
    SPECTATOR = "spectator"


@dataclass(frozen=True, slots=True)
class Viewer:
    member: str
    campaign: str
    role: Role
    language: Language

    @property
    def is_gm(self) -> bool:
        return self.role is Role.GM
