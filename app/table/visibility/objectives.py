"""A mission's objectives and zones, as one viewer may see them."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

from app.formats.conditions import AnyOf, Condition, Fired, RoundReached, UnitTest, parts_of
from app.formats.mission import Zone
from app.formats.sheets import labels_of
from app.rules.labels import Labels, label
from app.table.missions.conditions import Facts, holds, passing, tested
from app.table.state import GameState
from app.table.viewer import Viewer


@dataclass(frozen=True, slots=True)
class Count:
    counts: Literal["units", "rounds"]
    done: int
    of: int


@dataclass(frozen=True, slots=True)
class VisibleObjective:
    winner: str | None
    text: str
    texts: Labels
    met: bool
    progress: Count | None
    last_round: int | None = None  # if the end of a round is enough to meet it
    secret: bool = False
    off: bool = False  # only the GM sees one that is

    def text_in(self, language: str) -> str:
        return label(self.text, self.texts, language)


def visible_zones(state: GameState, viewer: Viewer) -> dict[str, Zone]:
    zones = state.mission.zones
    return {name: zone for name, zone in zones.items() if viewer.is_gm or not zone.secret}


def visible_objectives(
    state: GameState, viewer: Viewer, masked: Container[str]
) -> tuple[VisibleObjective, ...]:
    """The GM's are all of them, in the mission's order."""
    facts = state.facts

    def is_secret(part: Condition) -> bool:
        """Whether it is decided by something that the viewer cannot see."""
        if viewer.is_gm or not isinstance(part, UnitTest):
            return isinstance(part, Fired) and not viewer.is_gm
        if part.hp_up_to is not None:
            return any(unit.id in masked for unit in tested(part, state.battle))
        return part.in_ is not None and part.in_ in facts.zones and facts.zones[part.in_].secret

    found = []
    for index, objective in enumerate(state.mission.objectives):
        if viewer.is_gm or not (objective.secret or objective.off):
            parts = list(parts_of(objective.when))
            known = not any(is_secret(part) for _, part in parts)
            counted = (part for at, part in parts if "not" not in at and not is_secret(part))
            found.append(
                VisibleObjective(
                    winner=objective.winner,
                    text=objective.text,
                    texts=labels_of(objective.texts),
                    met=index == state.progress.ended_by
                    or (known and holds(objective.when, facts)),
                    progress=next(filter(None, (_count(p, facts, viewer) for p in counted)), None),
                    last_round=_last_round(objective.when),
                    secret=objective.secret,
                    off=objective.off,
                )
            )
    return tuple(found)


def deciding_objective(state: GameState) -> VisibleObjective | None:
    """The one that finished the battle. It is told even if it was secret, as the reason why."""
    if state.progress.ended_by is None:
        return None
    objective = state.mission.objectives[state.progress.ended_by]
    texts = labels_of(objective.texts)
    return VisibleObjective(objective.winner, objective.text, texts, met=True, progress=None)


def _last_round(condition: Condition) -> int | None:
    if isinstance(condition, AnyOf):
        return min(filter(None, map(_last_round, condition.any)), default=None)
    return (condition.round - 1 or None) if isinstance(condition, RoundReached) else None


def _count(part: Condition, facts: Facts, viewer: Viewer) -> Count | None:
    if isinstance(part, RoundReached) and part.round > 1:
        return Count("rounds", min(facts.battle.round, part.round) - 1, part.round - 1)
    if not isinstance(part, UnitTest):
        return None
    # For a player, a hidden unit is not counted even as one that has yet to pass.
    seen = len(set(part.units) if viewer.is_gm and part.units else tested(part, facts.battle))
    of = min(part.at_least or seen, seen)
    return Count("units", min(len(passing(part, facts)), of), of) if of else None
