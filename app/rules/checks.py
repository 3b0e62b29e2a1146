"""Checks and contests (rules 1.2, 1.3)."""

from dataclasses import dataclass

from app.rules.dice import D20, Dice, Purpose, Roll, roll


@dataclass(frozen=True, slots=True)
class Check:
    roll: Roll
    score: int

    @property
    def total(self) -> int:
        return self.roll.total + self.score

    @property
    def rank(self) -> tuple[int, int]:
        """In a contest."""
        return self.total, self.score

    def meets(self, dc: int) -> bool:
        return self.total >= dc


@dataclass(frozen=True, slots=True)
class Contest:
    winner: str
    checks: tuple[Check, ...]


def check(who: str, score: int, dice: Dice) -> Check:
    return Check(roll(dice, D20, who, Purpose.CHECK), score)


def contest(first: tuple[str, int], second: tuple[str, int], dice: Dice) -> Contest:
    """Each party is who it is and its attribute's score."""
    checks: list[Check] = []
    while True:
        pair = check(*first, dice), check(*second, dice)
        checks += pair
        if pair[0].rank != pair[1].rank:
            return Contest(max(pair, key=lambda made: made.rank).roll.unit, tuple(checks))
