"""A battle's state with everything that is secret from one viewer removed.

A player's battle and table are built field by field, so a new field is secret until it is listed.
"""

from collections.abc import Collection, Mapping
from dataclasses import KW_ONLY, replace

from app.formats.mission import NO_MISSION, Mission, Zone
from app.formats.stances import Tactic
from app.rules.battle import Battle
from app.rules.reactions import Question
from app.rules.read_only import read_only
from app.table.checks import calls_in
from app.table.missions.progress import NO_PROGRESS
from app.table.state import GameState
from app.table.table import Table
from app.table.viewer import Viewer, anonymous_spectator
from app.table.visibility.calls import Party, VisibleCall, visible_call
from app.table.visibility.known_mission import known_to_players, with_secrets_of
from app.table.visibility.masks import masked_unit
from app.table.visibility.objectives import (
    VisibleObjective,
    deciding_objective,
    visible_objectives,
    visible_zones,
)


@read_only
class VisibleState(GameState):
    _: KW_ONLY
    viewer: Viewer
    masked: frozenset[str]  # the units whose sheets have been replaced by blanks
    calls: tuple[VisibleCall, ...]
    # Only the GM has `mission` and `progress`. These are what anyone is told of them.
    zones: Mapping[str, Zone]
    objectives: tuple[VisibleObjective, ...]
    known_mission: Mission  # for Suggest, and never shown
    decided_by: VisibleObjective | None
    deadlocked: bool

    @property
    def has_objectives(self) -> bool:
        """As far as the viewer knows."""
        return any(not each.off for each in self.objectives)

    @property
    def acting_group(self) -> list[str]:
        """Read from the prompts, because a blank sheet does not show that its pilot is confused."""
        attackers = self.battle.attack.attackers if self.battle.attack else ()
        return [*attackers, *(each.unit for each in self.prompts if each.question is Question.TURN)]

    @property
    def shared_viewer(self) -> Viewer:
        """An anonymous spectator if one would see the same sheets, or else the viewer.

        Rendering for this viewer lets most members share one rendering.
        """
        viewer = self.viewer
        if viewer.is_gm or not self.masked.issuperset(self.table.masked):
            return viewer
        return anonymous_spectator(viewer.campaign, viewer.language)


def visible(state: GameState, viewer: Viewer) -> VisibleState:
    battle, table, gm = state.battle, state.table, viewer.is_gm
    masked = frozenset(masked_from(viewer, table) & battle.units.keys())
    zones = visible_zones(state, viewer)
    return VisibleState(
        step=state.step,
        battle=battle if gm else visible_battle(battle, masked),
        table=table if gm else _visible_table(table, viewer, battle.units, zones),
        prompts=state.prompts,
        confirmed_captures=state.confirmed_captures,
        waits=state.waits,
        viewer=viewer,
        masked=masked,
        calls=_visible_calls(state, viewer, masked) if table.calls else (),
        mission=state.mission if gm else NO_MISSION,
        progress=state.progress if gm else NO_PROGRESS,
        known_mission=state.mission if gm else known_to_players(state.mission),
        zones=zones,
        objectives=visible_objectives(state, viewer, masked) if state.mission.objectives else (),
        decided_by=deciding_objective(state),
        deadlocked=state.progress.deadlocked,
    )


def visible_past(then: GameState, now: GameState, viewer: Viewer) -> VisibleState:
    """An earlier state with today's masks and secrets, so that they cover the past too."""
    table = replace(now.table, calls={}, paused=False)
    mission = with_secrets_of(now.mission, then.mission)
    return visible(replace(then, table=table, mission=mission), viewer)


def masked_from(viewer: Viewer, table: Table) -> set[str]:
    """A mask does not apply to the GM or to the unit's owner, who need the sheet to play it."""
    return {unit for unit in table.masked if not table.may_command(viewer, unit)}


def visible_battle(battle: Battle, masked: Collection[str]) -> Battle:
    """Drops the hidden units, and gives the masked ones blank sheets."""
    blanks = {key: masked_unit(battle.units[key]) for key in masked if key in battle.units}
    return Battle(
        board=battle.board,
        units={**battle.units, **blanks},
        order=battle.order,
        round=battle.round,
        joint=battle.joint,
        attack=battle.attack,
        winner=battle.winner,
        captured=battle.captured,
        rules=battle.rules,
        former_places=battle.former_places,
        drawn=battle.drawn,
    )


def _visible_table(
    table: Table, viewer: Viewer, shown: Collection[str], zones: Collection[str]
) -> Table:
    owners = {unit: owner for unit, owner in table.owners.items() if unit in shown}
    own = {unit for unit, owner in owners.items() if owner == viewer.member}
    return Table(
        owners=owners,
        orders={unit: orders for unit, orders in table.orders.items() if unit in own},
        tactics={
            unit: Tactic(
                tactic.stance,
                ward=tactic.ward if tactic.ward in shown else None,
                zone=tactic.zone if tactic.zone in zones else None,
                target=tactic.target if tactic.target in shown else None,
            )
            for unit, tactic in table.tactics.items()
            if unit in own
        },
        lenders={
            unit: lender
            for unit, lender in table.lenders.items()
            if unit in shown and lender == viewer.member
        },
        masked=tuple(unit for unit in table.masked if unit in shown),
        flown=tuple(unit for unit in table.flown if unit in shown),
        queued={unit: turn for unit, turn in table.queued.items() if unit in own},
        refused={unit: why for unit, why in table.refused.items() if unit in own},
        time_limit=table.time_limit,
        scenario=table.scenario if table.solo_member else None,
        solo_member=table.solo_member,
        pace=table.pace,
        deadline=table.deadline,
        staging=table.staging,
        paused=table.paused,
        halt=table.halt,
    )


def _visible_calls(
    state: GameState, viewer: Viewer, masked: Collection[str]
) -> tuple[VisibleCall, ...]:
    """Each party is named by its unit's id."""

    def party(unit: str) -> Party:
        sheet = None if unit in masked else state.battle.units[unit].pilot
        return Party(unit, sheet, state.table.may_command(viewer, unit))

    return tuple(
        visible_call(str(key), call, {unit: party(unit) for unit in call.parties}, viewer)
        for key, call in calls_in(state.battle, state.table).items()
    )
