"""What a confirmed result does to the campaign's pilots and machines, and the usual result."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.campaign.hangar import HangarMachine, Standing
from app.campaign.pilots.pilot import CampaignPilot, Fate, ServiceRecord
from app.campaign.pilots.roster import Roster
from app.campaign.results.result import (
    USUAL_POINTS,
    AwardPlan,
    PilotAward,
    PriorValues,
    Result,
    UnitResult,
    players_side,
    propose_result,
)
from app.formats.overrides import Origin
from app.rules.units import Unit
from app.table.state import GameState


def damage_to_carry(unit: Unit) -> int:
    """A wreck is repaired to 1 HP."""
    return unit.machine.hp - max(1, unit.hp)


def origin_of(state: GameState, unit: str) -> Origin:
    return state.table.origins.get(unit, Origin())


def players_who_flew(state: GameState, pilots: Mapping[str, CampaignPilot]) -> tuple[str, ...]:
    """The ids of the players' pilots who had a unit in the battle."""
    flew = {origin_of(state, unit).pilot for unit in state.battle.units}
    return tuple(key for key, pilot in pilots.items() if pilot.owner and key in flew)


def is_same_machine(machine: HangarMachine, *, flown_by_us: bool) -> bool:
    """False for an enemy unit that merely uses the sheet of one of the players' machines."""
    return flown_by_us or machine.standing is not Standing.OURS


@dataclass(frozen=True, slots=True)
class ResultEffects:
    """Applies a result to pilots and machines. Several units, such as grunts, may share one."""

    state: GameState
    result: Result

    @property
    def taken(self) -> list[UnitResult]:
        """The enemy units that the players captured."""
        return [each for each in self.result.units if self._is_prize(each)]

    @property
    def new_enemies(self) -> list[Unit]:
        """The enemies who were met in machines that are not from the hangar, nor joining it."""
        units = self.state.battle.units
        captured_models = {units[each.unit].machine.name for each in self.taken}
        met = (
            each for each in self.result.units if self._was_met(each) and not self._is_ours(each)
        )
        new_enemies = (units[each.unit] for each in met if self._origin(each).machine is None)
        return [unit for unit in new_enemies if unit.machine.name not in captured_models]

    def before(self, roster: Roster) -> PriorValues:
        origins = [self._origin(each) for each in self.result.units]
        flew = {key for each in origins for key in (each.pilot, each.machine)}
        pilots = {key: pilot for key, pilot in roster.pilots.items() if key in flew}
        machines = {key: machine for key, machine in roster.machines.items() if key in flew}
        return PriorValues(
            fates={key: pilot.fate for key, pilot in pilots.items()},
            damage={key: machine.damage for key, machine in machines.items()},
            secret=(
                *(key for key, pilot in pilots.items() if pilot.secret),
                *(key for key, each in machines.items() if each.standing is Standing.SECRET),
            ),
        )

    def pilot_after(self, key: str, pilot: CampaignPilot) -> CampaignPilot:
        for award in self.result.awards:
            if award.pilot == key:
                points, feats = pilot.awarded_points, pilot.awarded_feats
                pilot = replace(
                    pilot, awarded_points=points + award.points, awarded_feats=feats + award.feats
                )
        flown = [each for each in self.result.units if self._origin(each).pilot == key]
        if not flown:
            return pilot
        record = ServiceRecord(
            pilot.record.sorties + 1,
            pilot.record.kills + sum(self.result.kills_of(each.unit) for each in flown),
            pilot.record.captures + sum(self.result.captures_of(each.unit) for each in flown),
        )
        fates = [each.fate for each in flown if each.fell or each.fate is not Fate.FIT]
        return replace(
            pilot,
            record=record,
            fate=fates[0] if fates and pilot.sheet.named else pilot.fate,
            secret=pilot.secret and not any(map(self._was_met, flown)),
        )

    def machine_after(self, key: str, machine: HangarMachine) -> HangarMachine:
        flights = self._flights_of(key)
        flown = [
            each for each in flights if is_same_machine(machine, flown_by_us=self._is_ours(each))
        ]
        if not flown:
            return machine
        # A prize takes its damage with it, and leaves its original undamaged.
        damage = max((each.damage for each in flown if not self._is_prize(each)), default=0)
        met = machine.standing is Standing.SECRET and any(map(self._was_met, flown))
        return replace(
            machine.with_damage(damage), standing=Standing.MET if met else machine.standing
        )

    def writes_off(self, machine: str) -> bool:
        return any(each.written_off for each in self._flights_of(machine))

    def _flights_of(self, machine: str) -> list[UnitResult]:
        return [each for each in self.result.units if self._origin(each).machine == machine]

    def _origin(self, entry: UnitResult) -> Origin:
        return origin_of(self.state, entry.unit)

    def _is_ours(self, entry: UnitResult) -> bool:
        return self.state.battle.units[entry.unit].side == self.result.side

    def _is_prize(self, entry: UnitResult) -> bool:
        return entry.captured and not self._is_ours(entry)

    def _was_met(self, entry: UnitResult) -> bool:
        return entry.unit not in self.state.table.masked or self._is_prize(entry)


def usual_result(state: GameState, pilots: Mapping[str, CampaignPilot]) -> Result:
    """Every machine is repaired, and each player's pilot who flew gets the usual points."""
    awards = (PilotAward(key) for key in players_who_flew(state, pilots))
    plan = AwardPlan(USUAL_POINTS, 0, tuple(awards))
    outcome = propose_result(state.battle, state.falls, players_side(state))
    return replace(outcome, awards=plan.earnings(), award_plan=plan)
