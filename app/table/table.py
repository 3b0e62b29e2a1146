"""The table: owners, standing orders, masks and everything else that an undo does not change."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from app.autopilot.tactics import ATTACK, Flown
from app.formats.overrides import Origin
from app.formats.scenario import NO_STAGING, Staging
from app.formats.stances import Tactic
from app.rules.checks import Call
from app.rules.reminders import Reminder
from app.table.viewer import Viewer


class ReactionOrder(StrEnum):
    ASK = "ask"
    COUNTER = "counter"
    SHIELD = "shield"
    EVADE = "evade"
    SAFEST = "safest"


class CoverOrder(StrEnum):
    ASK = "ask"
    ALWAYS = "always"
    NEVER = "never"


@dataclass(frozen=True, slots=True)
class StandingOrders:
    reaction: ReactionOrder = ReactionOrder.ASK
    cover: CoverOrder = CoverOrder.ASK
    # These two apply to every counter that is made for the unit, whichever order leads to it.
    mercy: bool = False
    weapon: str | None = None  # with none, or one that cannot be used, the best is taken

    @property
    def affect_counters(self) -> bool:
        ordered = self.reaction in (ReactionOrder.COUNTER, ReactionOrder.SAFEST)
        return ordered or self.mercy or self.weapon is not None


ASK_ME = StandingOrders()
FIGHT_BACK = StandingOrders(ReactionOrder.COUNTER, CoverOrder.NEVER)


class Halt(StrEnum):
    """Why the autopilot is halted until the GM lets it go on."""

    UNDO = "undo"
    STALEMATE = "stalemate"
    GM = "gm"


@dataclass(frozen=True, slots=True)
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
    flown: tuple[str, ...] = ()  # the units on autopilot
    tactics: Mapping[str, Tactic] = field(default_factory=dict)
    halt: Halt | None = None
    scenario: str | None = None  # the id or shipped key of the scenario that it started from

    def tactic_of(self, unit: str) -> Tactic:
        return self.tactics.get(unit, ATTACK)

    @property
    def active_tactics(self) -> Flown:
        """The tactic of each unit that the autopilot is flying now."""
        if self.halt or self.paused:
            return {}
        return {unit: self.tactics.get(unit, ATTACK) for unit in self.flown}

    def flies(self, unit: str) -> bool:
        """Whether the autopilot makes the unit's decisions just now."""
        return unit in self.flown and not (self.halt or self.paused)

    def orders_of(self, unit: str) -> StandingOrders:
        return self.orders.get(unit, ASK_ME)

    def belongs_to(self, viewer: Viewer, unit: str) -> bool:
        """Whether this member is the one who plays the unit."""
        owner = self.owners.get(unit)
        return viewer.is_gm if owner is None else owner == viewer.member

    def may_command(self, viewer: Viewer, unit: str) -> bool:
        return viewer.is_gm or self.belongs_to(viewer, unit)
