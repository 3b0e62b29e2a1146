"""A scenario as the campaign stores it: the current draft, with its undo and redo history."""

from dataclasses import dataclass, fields, replace

from app.formats.battle_file import board_of
from app.formats.house_rules import Switches
from app.formats.mission import Mission
from app.formats.problems import Problem
from app.formats.scenario import Scenario, Staging, UnitEntry
from app.locales.language import Message
from app.rules.board import Board
from app.rules.labels import Labels

MOST_UNDOS = 50


@dataclass(frozen=True, slots=True)
class Difference:
    """The parts that an undo or redo replaces. Edits only add sheets, so those are left out."""

    board: Board | None = None
    title: str | None = None
    labels: Labels | None = None
    staging: Staging | None = None
    pieces: tuple[UnitEntry | str, ...] | None = None  # an unchanged unit is only its id
    order: tuple[str, ...] | None = None
    rules: Switches | None = None
    mission: Mission | None = None


@dataclass(frozen=True, slots=True)
class DraftHistory:
    draft: Scenario
    back: tuple[Difference, ...] = ()
    forward: tuple[Difference, ...] = ()
    gesture: str = ""  # edits with the same gesture, such as typing a title, are undone together
    last_request: str = ""  # so that an edit which is sent again acts once

    def __post_init__(self) -> None:
        """Checks that every state can be drawn, since an imported campaign can hold anything."""
        draft = self.draft
        for difference in (Difference(draft.board, pieces=draft.pieces), *self.back, *self.forward):
            if difference.board:
                board_of(difference.board.rows, difference.board.terrains)
            for piece in difference.pieces or ():
                if isinstance(piece, str):
                    continue
                if piece.machine not in draft.machines or piece.pilot not in draft.pilots:
                    raise Problem(Message("this is incomplete"), ["pieces", piece.id])

    def edited(self, draft: Scenario, gesture: str = "") -> "DraftHistory":
        if _difference(draft, self.draft) == Difference():
            return self
        before = self.undone() if gesture and gesture == self.gesture else self
        back = (*before.back, _difference(draft, before.draft))
        return DraftHistory(draft, back[-MOST_UNDOS:], (), gesture)

    def undone(self) -> "DraftHistory":
        if not self.back:
            return self
        draft = _applied(self.draft, self.back[-1])
        return DraftHistory(draft, self.back[:-1], (*self.forward, _difference(draft, self.draft)))

    def redone(self) -> "DraftHistory":
        if not self.forward:
            return self
        draft = _applied(self.draft, self.forward[-1])
        return DraftHistory(draft, (*self.back, _difference(draft, self.draft)), self.forward[:-1])


_PARTS = [part.name for part in fields(Difference)]


def _difference(start: Scenario, end: Scenario) -> Difference:
    differing = (part for part in _PARTS if getattr(start, part) != getattr(end, part))
    difference = Difference(**{part: getattr(end, part) for part in differing})
    if difference.pieces is None:
        return difference
    same = set(start.pieces)
    return replace(
        difference, pieces=tuple(each.id if each in same else each for each in end.pieces)
    )


def _applied(draft: Scenario, difference: Difference) -> Scenario:
    given = {
        part: getattr(difference, part) for part in _PARTS if getattr(difference, part) is not None
    }
    if difference.pieces is not None:
        present = {piece.id: piece for piece in draft.pieces}
        pieces = (
            present.get(each) if isinstance(each, str) else each for each in difference.pieces
        )
        given["pieces"] = tuple(filter(None, pieces))
    return replace(draft, **given)
