"""The switches by which a group may play differently. They are ours, and not the author's."""

from dataclasses import dataclass
from enum import StrEnum, auto

from app.rules.units import Status, Unit


class BurstDice(StrEnum):
    EACH_HIT = auto()
    ONCE = auto()


class DelayLasts(StrEnum):
    BATTLE = auto()
    ROUND = auto()


@dataclass(frozen=True, slots=True)
class HouseRules:
    area_morale: bool = True  # whether an area weapon's hits change MP
    burst_dice: BurstDice = BurstDice.EACH_HIT
    disabling_counts: bool = True  # as shooting a machine down
    delay_lasts: DelayLasts = DelayLasts.BATTLE
    counters_per_round: int | None = None
    en_per_round: int = 0  # percent of full EN

    def is_shot_down(self, victim: Unit) -> bool:
        """Whether the hit that left the victim like this earns the MP for a kill."""
        return not victim.in_action if self.disabling_counts else victim.status is Status.DESTROYED

    def counters_left(self, unit: Unit) -> int | None:
        """In this round. None if there is no limit."""
        limit = self.counters_per_round
        return None if limit is None else max(0, limit - unit.counters_made)

    def may_counter(self, unit: Unit) -> bool:
        return self.counters_left(unit) != 0


DEFAULT_RULES = HouseRules()
