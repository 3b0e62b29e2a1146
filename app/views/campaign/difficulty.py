"""How hard a scenario is, in a word."""

from enum import StrEnum, auto


class Difficulty(StrEnum):
    EASY = auto()
    FAIR = auto()
    HARD = auto()
    DESPERATE = auto()


def difficulty_of(chance: float) -> Difficulty:
    """By the players' chance to win."""
    if chance >= 0.85:
        return Difficulty.EASY
    if chance >= 0.6:
        return Difficulty.FAIR
    return Difficulty.HARD if chance >= 0.3 else Difficulty.DESPERATE
