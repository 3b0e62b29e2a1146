"""Everything that one member's battle page shows, apart from the console and the log."""

from dataclasses import dataclass, replace

from app.formats.scenario import Staging
from app.rules.battle import OpenAttack
from app.rules.board import Board
from app.rules.ending import captures, out_of_energy, sides_out_of_energy
from app.rules.reactions import Question
from app.table.driver import awaiting_autopilot, winning_side
from app.table.state import GameState
from app.table.table import Halt
from app.table.viewer import Role, Viewer
from app.table.visibility.calls import VisibleCall
from app.table.visibility.state import VisibleState, visible
from app.views.names import side_name
from app.views.objectives import Objectives, objectives_of, why_ended
from app.views.people import People, Person
from app.views.reminders import ReminderView, reminder_views
from app.views.units import LIVERIES, Side, UnitView, UnitViews, unit_views, with_own_units


@dataclass(frozen=True, slots=True)
class Awaited:
    unit: UnitView
    question: Question
    person: Person


@dataclass(frozen=True, slots=True)
class Ending:
    winner: Side | None  # none for a draw
    captured: list[UnitView]
    why: str = ""  # if the mission ended it
    confirmed: bool = False  # whether the GM has confirmed its result


@dataclass(frozen=True, slots=True)
class Scene:
    step: int
    round: int
    board: Board
    staging: Staging
    units: UnitViews
    people: People
    order: tuple[str, ...]
    awaited: list[Awaited]
    attack: OpenAttack | None
    joint: OpenAttack | None
    time_limit: int | None
    calls: list[VisibleCall]
    objectives: Objectives
    ending: Ending | None
    possible_endings: list[Ending]  # for the GM to choose from
    last_side_standing: str | None
    out_of_energy: bool  # only for the GM, since a masked unit's EN is secret
    sides_out_of_energy: tuple[str, ...]  # likewise
    reminders: list[ReminderView]
    paused: bool
    autopilot_turns: list[UnitView]  # those whose turn the autopilot is about to take
    halt: Halt | None
    state: VisibleState

    @property
    def sides(self) -> dict[Side, list[UnitView]]:
        return self.units.by_side()

    @property
    def suggested_seats(self) -> list[tuple[Person, UnitView]]:
        """A spare unit for each player who has none, on the players' side."""
        units = self.units.values()
        seated = {person.id for unit in units for person in (unit.owner, unit.lender) if person}
        players = (each for each in self.people.values() if each.is_player)
        unseated = [each for each in players if each.id not in seated]
        if not unseated:
            return []
        owned = [unit for unit in units if unit.owner]
        side = owned[0].side if owned else min(self.sides, key=lambda side: side.livery)
        spare = [
            each for each in self.sides[side] if not (each.owner or each.fallen or each.hidden)
        ]
        return list(zip(unseated, spare, strict=False))


class SceneCache:
    """Keeps each viewer's last scene of one battle, to reuse it whole or build the next from it."""

    def __init__(self) -> None:
        self._last: dict[Viewer, tuple[GameState, Scene]] = {}

    def of(self, state: GameState, viewer: Viewer, people: People) -> Scene:
        made_from, scene = self._last.get(viewer, (None, None))
        if scene is None or made_from is not state or scene.people is not people:
            seen = visible(state, viewer)
            if (shared := seen.shared_viewer) == viewer:
                units = unit_views(seen, people, scene.units if scene else None)
            else:
                units = with_own_units(self.of(state, shared, people).units, seen, people)
            scene = _scene(seen, units, people)
            self._last[viewer] = state, scene
        return scene


def scene_of(state: VisibleState, people: People) -> Scene:
    return _scene(state, unit_views(state, people), people)


def idle_viewer(state: VisibleState) -> Viewer | None:
    """The viewer to render a waiting console for, so that members can share one rendering.

    None if the member has a decision to make, even one that an open attack holds up.
    """
    table, viewer = state.table, state.viewer
    due = (prompt.unit for prompt in state.prompts if not table.autopilot_plays(prompt.unit))
    if any(table.belongs_to(viewer, unit) for unit in due):
        return None
    own = {unit for unit, owner in table.owners.items() if owner == viewer.member}
    units = state.battle.units
    fighting = any(units[unit].in_action for unit in own if unit in units)
    sidelined = viewer.role is Role.PLAYER and not fighting
    return viewer if sidelined or not own.isdisjoint(table.flown) else state.shared_viewer


def _scene(state: VisibleState, units: UnitViews, people: People) -> Scene:
    battle = state.battle
    under_way = not battle.over
    advise_gm = state.viewer.is_gm and under_way
    choices = [*battle.sides, None] if advise_gm else []
    # A mission may need no attack, and ends by itself when it can go no further.
    watch_energy = advise_gm and not state.has_objectives
    left_to_gm = len(battle.sides) > 1 and not state.has_objectives
    return Scene(
        step=state.step,
        round=battle.round,
        board=battle.board,
        staging=state.table.staging,
        units=units,
        people=people,
        order=battle.order,
        awaited=[
            Awaited(units[prompt.unit], prompt.question, units[prompt.unit].owner or people.gm)
            for prompt in state.open_prompts
            if not state.table.autopilot_plays(prompt.unit)
        ],
        attack=battle.attack,
        joint=battle.joint,
        time_limit=state.table.time_limit,
        calls=[_with_names(call, units) for call in state.calls],
        objectives=objectives_of(state, units),
        ending=None if under_way else _ending(state, units, battle.winner, state.captured),
        possible_endings=[_ending(state, units, side, captures(battle, side)) for side in choices],
        last_side_standing=winning_side(state) if left_to_gm else None,
        out_of_energy=watch_energy and out_of_energy(battle),
        reminders=reminder_views(state) if advise_gm else [],
        paused=state.table.paused and under_way,
        autopilot_turns=units.of(_autopilot_turns(state)),
        halt=state.table.halt if under_way else None,
        sides_out_of_energy=tuple(sides_out_of_energy(battle)) if watch_energy else (),
        state=state,
    )


def _autopilot_turns(state: VisibleState) -> list[str]:
    """A blank sheet may seem able to act when the real one is not, so the prompts decide."""
    prompted = {prompt.unit for prompt in state.open_prompts}
    # Without its objectives, a mission would seem decided as soon as one side is left.
    known = replace(state, mission=state.known_mission) if state.objectives else state
    return [unit for unit in awaiting_autopilot(known) if unit in prompted]


def _with_names(call: VisibleCall, units: UnitViews) -> VisibleCall:
    asked = (replace(each, name=each.who and units[each.who].name) for each in call.asked)
    return replace(call, asked=tuple(asked))


def _ending(
    state: VisibleState, units: UnitViews, winner: str | None, captured: tuple[str, ...]
) -> Ending:
    side = None
    if winner is not None:
        # An objective may give the battle to a side that has no unit in sight.
        unseen = Side(winner, side_name(winner, state.viewer.language), livery=LIVERIES - 1)
        side = next((unit.side for unit in units.values() if unit.side.id == winner), unseen)
    return Ending(side, units.of(captured), why_ended(state), state.confirmed_captures is not None)
