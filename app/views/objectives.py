"""A mission's objectives from one member's side: what wins, what loses, and why it ended."""

from dataclasses import dataclass
from typing import Literal

from app.campaign.results.result import USUAL_SIDE
from app.locales.language import Message
from app.table.viewer import Viewer
from app.table.visibility.objectives import Count, VisibleObjective
from app.table.visibility.state import VisibleState
from app.views.names import side_name
from app.views.units import UnitViews

Outcome = Literal["victory", "defeat", "draw"]

_HEADINGS = {"victory": Message("Victory"), "defeat": Message("Defeat"), "draw": Message("Draw")}
_DEADLOCKED = Message("Nobody can attack again, and no objective can still be met.")


@dataclass(frozen=True, slots=True)
class ObjectiveView:
    text: str
    outcome: Outcome  # To someone who is on no side, any side's win is a victory.
    heading: str  # the outcome in words
    progress: Count | None
    last_round: int | None
    met: bool
    secret: bool
    off: bool
    usual_side: bool  # whether it is a win for the side that players usually take

    @property
    def count(self) -> str:
        """Such as "1/2". A deadline has none, since it shows beside the round."""
        progress = self.progress
        if progress is None or (progress.counts == "rounds" and self.last_round):
            return ""
        return f"{progress.done}/{progress.of}"

    @property
    def caption(self) -> str:
        return f"{self.text} {self.count}".rstrip()


@dataclass(frozen=True, slots=True)
class Objectives:
    all: tuple[ObjectiveView, ...] = ()  # The GM's are in the mission's order, with none left out.

    @property
    def active(self) -> list[ObjectiveView]:
        return [each for each in self.all if not each.off]

    def first(self, outcome: Outcome) -> ObjectiveView | None:
        """The one that the header shows. A secret one is picked only if there is no other."""
        found = (each for each in self.active if each.outcome == outcome)
        return min(found, key=lambda each: (not each.usual_side, each.secret), default=None)

    @property
    def last_round(self) -> int | None:
        rounds = (each.last_round for each in self.active if not each.secret)
        return min(filter(None, rounds), default=None)


NO_OBJECTIVES = Objectives()


def objectives_of(state: VisibleState, units: UnitViews) -> Objectives:
    if not state.objectives:
        return NO_OBJECTIVES
    own = own_side(units, state.viewer)
    return Objectives(tuple(_view(each, own, state.viewer) for each in state.objectives))


def opening_objectives(first: VisibleState, units: UnitViews) -> Objectives:
    """Those that the battle began with, though the GM may have switched some off since."""
    return Objectives(tuple(each for each in objectives_of(first, units).all if not each.secret))


def own_side(units: UnitViews, viewer: Viewer) -> str | None:
    """The side of the viewer's units, or else of the players', if that is one side."""
    owned = [(unit.owner.id, unit.side.id) for unit in units.values() if unit.owner]
    own = {side for owner, side in owned if owner == viewer.member}
    sides = own or {side for _, side in owned}
    return sides.pop() if len(sides) == 1 else None


def why_ended(state: VisibleState) -> str:
    """Empty if the battle goes on, or if the GM finished it."""
    language = state.viewer.language
    if state.decided_by:
        return state.decided_by.text_in(language)
    return _DEADLOCKED.say(language) if state.deadlocked else ""


def _view(objective: VisibleObjective, own: str | None, viewer: Viewer) -> ObjectiveView:
    winner, language = objective.winner, viewer.language
    outcome: Outcome = (
        "draw" if winner is None else "victory" if own in (winner, None) else "defeat"
    )
    heading = _HEADINGS[outcome]
    if winner is not None and own is None:
        heading = Message("%(side)s wins", side=side_name(winner, language))
    return ObjectiveView(
        text=objective.text_in(language),
        outcome=outcome,
        heading=heading.say(language),
        progress=objective.progress,
        last_round=objective.last_round,
        met=objective.met,
        secret=objective.secret,
        off=objective.off,
        usual_side=own is None and winner == USUAL_SIDE,
    )
