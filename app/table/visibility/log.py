"""A battle's log with everything that is secret from one viewer removed."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import datetime
from functools import cache
from typing import assert_never

from app.rules import events as rules
from app.rules.events import AreaFired, AttackRolled
from app.rules.feats import Feat, Influence
from app.table import checks as checks
from app.table import events as table
from app.table.events import AnyEvent
from app.table.missions import events as missions
from app.table.overrides import events as overrides
from app.table.overrides.events import Imposed, Lifted
from app.table.state import GameState, LoggedStep, Presence
from app.table.viewer import Viewer
from app.table.visibility.masked_events import (
    MaskedAction,
    MaskedAdjustment,
    MaskedEvent,
    MaskedInfluence,
    MaskedLostTurn,
    masked_area_attack,
    masked_attack,
    masked_check,
    masked_round_changes,
)
from app.table.visibility.objectives import visible_zones
from app.table.visibility.state import masked_from

# Every field of an event, at any depth, that holds the id of a unit.
UNIT_FIELDS = frozenset(
    {
        "unit",
        "units",
        "attacker",
        "target",
        "targets",
        "victim",
        "ship",
        "ward",
        "after",
        "order",
        "captured",
    }
)

VisibleEvent = AnyEvent | MaskedEvent


@dataclass(frozen=True, slots=True)
class VisibleStep:
    number: int
    time: datetime
    events: tuple[VisibleEvent, ...]
    undone: bool
    undoable: bool
    automatic: bool = False


@dataclass(frozen=True, slots=True)
class _Knowledge:
    """The ids of the units that one player can see, cannot read the sheets of, and owns."""

    shown: Set[str]
    masked: Set[str]
    own: Set[str]
    zones: Set[str]  # the names of those that are not secret


def visible_steps(
    steps: Iterable[LoggedStep],
    state: GameState,
    viewer: Viewer,
    presences: Sequence[Presence] = (),
) -> list[VisibleStep]:
    """Drops events that name a unit which is hidden now, even if only because of an undo.

    Replays and reports pass `presences`, to drop those that name a unit which was hidden then too.
    """
    masked = masked_from(viewer, state.table)
    own = {unit for unit, owner in state.table.owners.items() if owner == viewer.member}
    zones = visible_zones(state, viewer).keys()

    def visible_step(step: LoggedStep) -> VisibleStep:
        events: Iterable[VisibleEvent]
        events = true_events = _with_confirmed_captures(step, state)
        if not viewer.is_gm:
            shown: Set[str] = state.battle.units.keys()
            if presences:
                shown &= presence_at(presences, step.number).units
            knows = _Knowledge(shown, masked, own, zones)
            parts = (part for event in true_events for part in _for_player(event, knows))
            events = (part for part in parts if shown >= set(units_named(part)))
        return VisibleStep(
            step.number, step.time, tuple(events), step.undone, step.undoable, step.automatic
        )

    return [visible_step(step) for step in steps]


def presence_at(presences: Sequence[Presence], step: int) -> Presence:
    return presences[bisect_right(presences, step, key=lambda each: each.since) - 1]


def may_see_board(then: Presence, now: GameState, viewer: Viewer) -> bool:
    """A player may not see a past board that holds a unit whose arrival has since been undone."""
    return viewer.is_gm or then.units <= now.battle.units.keys()


def _with_confirmed_captures(step: LoggedStep, state: GameState) -> tuple[AnyEvent, ...]:
    if state.confirmed_captures is None or step.undone:
        return step.events
    return tuple(
        replace(event, captured=state.captured) if isinstance(event, rules.Finished) else event
        for event in step.events
    )


def _for_player(event: AnyEvent, knows: _Knowledge) -> list[VisibleEvent]:
    """Lists every kind of event, so that a new kind is a type error until it has a case.

    The caller drops any result that still names a hidden unit.
    """
    masked = knows.masked
    match event:
        case AttackRolled():
            blows = (each.blow for each in event.blows)
            parties = (unit for blow in blows for unit in (blow.attacker, blow.target, blow.victim))
            return [event if masked.isdisjoint(parties) else masked_attack(event, masked)]
        case AreaFired():
            involved = not masked.isdisjoint([event.unit, *(harm.unit for harm in event.harm)])
            return [masked_area_attack(event, masked) if involved else event]
        case rules.RoundChanges():
            return [*masked_round_changes(event, masked)]
        case Imposed() | Lifted():
            return _split_influence(event, knows)
        case rules.ActionUsed():
            named = Feat(event.feat.name, labels=event.feat.labels)
            return [MaskedAction(event.unit, named) if event.unit in masked else event]
        case overrides.Adjusted():
            adjustment = MaskedAdjustment(
                event.unit, event.figure, event.new_status, triggered=event.triggered
            )
            return [adjustment if event.unit in masked else event]
        case rules.TurnLost():
            return [MaskedLostTurn(event.unit) if event.unit in masked else event]
        case rules.Moved():
            move = rules.Moved(event.unit, event.path, event.new_mode, dived=event.dived)
            return [move if event.unit in masked else event]
        case checks.Checked():
            return [masked_check(event) if event.unit in masked else event]
        case checks.Called():
            return [replace(event, dc=None) if event.secret else event]
        case table.StanceTaken():
            zone = event.zone if event.zone in knows.zones else None
            return [replace(event, zone=zone)] if knows.own >= set(event.units) else []
        case table.QueuePlayed() | table.QueueRefused():
            return [event] if event.unit in knows.own else []
        case table.Undone() | table.Redone():
            return [] if event.unseen else [event]
        case (
            overrides.LiftedFromSide()
            | missions.TriggerFired()
            | missions.EffectSkipped()
            | missions.TriggersStopped()
            | missions.MissionEdited()
        ):
            return []
        # These hold no figure from a sheet, and nothing else that is secret.
        case (
            rules.InitiativeRolled()
            | rules.RoundBegan()
            | rules.InfluenceEnded()
            | rules.Delayed()
            | rules.TurnEnded()
            | rules.Joined()
            | rules.JointCancelled()
            | rules.Declared()
            | rules.Reacted()
            | rules.Covered()
            | rules.Declined()
            | rules.CounterDropped()
            | rules.Docked()
            | rules.Launched()
            | rules.ThrownClear()
            | rules.Arrived()
            | rules.Finished()
            | overrides.Placed()
            | overrides.ModeSet()
            | overrides.SideSet()
            | overrides.TurnSet()
            | overrides.Reordered()
            | overrides.Added()
            | overrides.Discarded()
            | overrides.Departed()
            | overrides.Refitted()
            | overrides.Painted()
            | overrides.Turned()
            | overrides.ExtraTurnGiven()
            | overrides.Said()
            | overrides.ZoneChanged()
            | missions.ObjectiveMet()
            | missions.Deadlocked()
            | missions.PlayedOn()
            | overrides.AttackCancelled()
            | overrides.AnswerVoided()
            | overrides.AttackSettled()
            | table.Assigned()
            | table.PlayedByGm()
            | table.TimedOut()
            | table.TimeLimitSet()
            | table.PaceSet()
            | table.Masked()
            | table.Paused()
            | table.AutopilotSwitched()
            | table.AutopilotHeld()
            | checks.ContestWon()
            | checks.CallWithdrawn()
        ):
            return [event]
        case _:
            assert_never(event)


def _split_influence(event: Imposed | Lifted, knows: _Knowledge) -> list[VisibleEvent]:
    """One event with the modifier's figures for unmasked units, and one without for masked."""
    # Hidden units that shared a modifier may arrive one by one.
    shown = tuple(unit for unit in event.units if unit in knows.shown)
    unmasked = tuple(unit for unit in shown if unit not in knows.masked)
    if unmasked == event.units:
        return [event]
    masked = tuple(unit for unit in shown if unit in knows.masked)
    name_only = Influence(event.influence.name, (), labels=event.influence.labels)
    # A lift holds the figures of only one of its units, and the others' may differ.
    influence = name_only if isinstance(event, Lifted) else event.influence
    parts = (
        replace(event, units=unmasked, influence=influence),
        MaskedInfluence(masked, name_only, event.kind, triggered=event.triggered),
    )
    return [part for part in parts if part.units]


def units_named(value: object, field: str = "") -> Iterator[str]:
    """The unit ids anywhere in an event, or in a tuple of events."""
    if isinstance(value, str):
        if field in UNIT_FIELDS:
            yield value
    elif isinstance(value, tuple):
        for item in value:
            if not isinstance(item, int):  # Most are the faces of dice.
                yield from units_named(item, field)
    else:
        kind: type = type(value)
        for name in _field_names(kind):
            yield from units_named(getattr(value, name), name)


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind)) if is_dataclass(kind) else ()
