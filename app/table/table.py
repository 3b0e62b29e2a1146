"""The table: owners, standing orders, masks and everything else that an undo does not change."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from app.autopilot.tactics import FOLLOW_MISSION, Tactics
from app.formats.overrides import Origin
from app.formats.scenario import NO_STAGING, Staging
from app.formats.stances import Tactic
from app.rules.checks import Call
from app.rules.read_only import read_only
from app.rules.reminders import Reminder
from app.table.queueing import QueuedTurn, RefusedTurn
from app.table.viewer import Viewer


class ReactionOrder(StrEnum):
    USUAL = "usual"  # not set, so the pace decides
    ASK = "ask"
    ASK_IN_DANGER = "ask_in_danger"
    CAREFUL = "careful"
    COUNTER = "counter"
    SHIELD = "shield"
    EVADE = "evade"
    SAFEST = "safest"


class CoverOrder(StrEnum):
    USUAL = "usual"  # likewise
    ASK = "ask"
    TO_SAVE = "to_save"
    ALWAYS = "always"
    NEVER = "never"


_MAY_COUNTER = (
    ReactionOrder.ASK_IN_DANGER,
    ReactionOrder.CAREFUL,
    ReactionOrder.COUNTER,
    ReactionOrder.SAFEST,
)


@dataclass(frozen=True, slots=True)
class StandingOrders:
    reaction: ReactionOrder = ReactionOrder.USUAL
    cover: CoverOrder = CoverOrder.USUAL
    # These two apply to every counter that is made for the unit, whichever order leads to it.
    mercy: bool = False
    weapon: str | None = None  # with none, or one that cannot be used, the best is taken

    @property
    def affect_counters(self) -> bool:
        return self.reaction in _MAY_COUNTER or self.mercy or self.weapon is not None

    def completed_by(self, usual: "StandingOrders") -> "StandingOrders":
        """These orders, with the usual one in place of each that is not set."""
        reaction = usual.reaction if self.reaction is ReactionOrder.USUAL else self.reaction
        cover = usual.cover if self.cover is CoverOrder.USUAL else self.cover
        return replace(self, reaction=reaction, cover=cover)


ASK_ME = StandingOrders(ReactionOrder.ASK, CoverOrder.ASK)
TAKE_CARE = StandingOrders(ReactionOrder.CAREFUL, CoverOrder.TO_SAVE)
FIGHT_BACK = StandingOrders(ReactionOrder.COUNTER, CoverOrder.NEVER)


class Pace(StrEnum):
    LIVE = "live"
    POST = "post"


USUAL_DEADLINE = 86_400  # seconds, by post


class Halt(StrEnum):
    """Why the autopilot is halted until the GM lets it go on."""

    UNDO = "undo"
    STALEMATE = "stalemate"
    GM = "gm"
    UNATTENDED = "unattended"  # by post, for want of people; any command of theirs ends it


@read_only
class Table:
    owners: Mapping[str, str] = field(default_factory=dict)  # a unit that has none is the GM's
    orders: Mapping[str, StandingOrders] = field(default_factory=dict)
    time_limit: int | None = None  # seconds to answer an attack
    origins: Mapping[str, Origin] = field(default_factory=dict)
    waves: Mapping[str, str] = field(default_factory=dict)  # the wave that a hidden unit waits in
    masked: tuple[str, ...] = ()
    staging: Staging = NO_STAGING
    lenders: Mapping[str, str] = field(default_factory=dict)  # the real owner of each lent unit
    paused: bool = False
    dismissed: tuple[Reminder, ...] = ()
    calls: Mapping[int, Call] = field(default_factory=dict)  # by the step that made each
    flown: tuple[str, ...] = ()  # the units on autopilot; steps store this name
    tactics: Mapping[str, Tactic] = field(default_factory=dict)
    halt: Halt | None = None
    scenario: str | None = None  # the id or shipped key of the scenario that it started from
    solo_member: str | None = None  # who plays it alone, with no GM; nobody else can open it
    pace: Pace = Pace.LIVE
    deadline: int | None = None  # seconds for each decision, by post
    queued: Mapping[str, QueuedTurn] = field(default_factory=dict)
    refused: Mapping[str, RefusedTurn] = field(default_factory=dict)

    @property
    def by_post(self) -> bool:
        return self.pace is Pace.POST

    def with_queued(self, unit: str, turn: QueuedTurn | None) -> "Table":
        others = {key: each for key, each in self.queued.items() if key != unit}
        return replace(self, queued=others | {unit: turn} if turn else others)

    def tactic_of(self, unit: str) -> Tactic:
        return self.tactics.get(unit, FOLLOW_MISSION)

    @property
    def active_tactics(self) -> Tactics:
        """The tactic of each unit that the autopilot is playing now."""
        if self.halt or self.paused:
            return {}
        return {unit: self.tactics.get(unit, FOLLOW_MISSION) for unit in self.flown}

    def autopilot_plays(self, unit: str) -> bool:
        """Whether the autopilot makes the unit's decisions just now."""
        return unit in self.flown and not (self.halt or self.paused)

    def orders_of(self, unit: str) -> StandingOrders:
        """The orders that are in force, whether they were set or come with the pace."""
        usual = TAKE_CARE if self.by_post else ASK_ME
        return self.orders[unit].completed_by(usual) if unit in self.orders else usual

    def belongs_to(self, viewer: Viewer, unit: str) -> bool:
        """Whether this member is the one who plays the unit."""
        owner = self.owners.get(unit)
        return viewer.is_gm if owner is None else owner == viewer.member

    def may_command(self, viewer: Viewer, unit: str) -> bool:
        return viewer.is_gm or self.belongs_to(viewer, unit)
