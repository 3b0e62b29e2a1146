"""A battle's result: the GM's draft of it, and the report that everyone reads."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from app.campaign.pilots.pilot import Fate
from app.campaign.pilots.roster import Roster
from app.campaign.results.effects import damage_to_carry, is_same_machine, origin_of
from app.campaign.results.funds import PayTerms
from app.campaign.results.result import BattleVerdict, CapturedMachine, Result
from app.rules.units import Unit
from app.table.state import GameState
from app.views.units import Side, UnitView, UnitViews
from app.web.pilots.views import PilotCard


@dataclass(frozen=True, slots=True)
class DraftUnit:
    key: str  # used in its fields' names, since a unit's id may be any text
    unit: UnitView
    ours: bool
    has_fate: bool
    damage: int  # what could carry over to the next battle
    in_hangar: bool
    one_of_many: bool  # one of several enemy grunts that share a hangar machine


@dataclass(frozen=True, slots=True)
class DraftAward:
    pilot: PilotCard
    absent: bool  # did not fly, although other players' pilots did


@dataclass(frozen=True)
class ResultDraft:
    """What the result form lists. Only the GM may see it."""

    step: int
    side: str
    sides: list[Side]
    units: list[DraftUnit]
    awards: list[DraftAward]
    terms: PayTerms | None  # None if the result pays nothing

    def enemies_of(self, entry: DraftUnit, keys: Iterable[str] | None = None) -> list[DraftUnit]:
        """The units of other sides, limited to `keys` if they are given."""
        wanted = self._by_key if keys is None else dict.fromkeys(keys)
        others = (self._by_key[key] for key in wanted if key in self._by_key)
        return [other for other in others if other.unit.side != entry.unit.side]

    @cached_property
    def _by_key(self) -> dict[str, DraftUnit]:
        return {entry.key: entry for entry in self.units}


@dataclass(frozen=True, slots=True)
class ReportedUnit:
    unit: UnitView
    ours: bool
    fell: bool
    shot_down_by: list[UnitView]
    captured: bool
    captured_by: list[UnitView]
    kills: int
    fate: Fate
    still_damaged: bool
    written_off: bool


@dataclass(frozen=True, slots=True)
class ReportedAward:
    pilot: PilotCard
    points: int
    feats: int


@dataclass(frozen=True, slots=True)
class Report:
    verdict: BattleVerdict
    line: str
    units: list[ReportedUnit]
    awards: list[ReportedAward]
    prizes: tuple[CapturedMachine, ...]


def result_draft_of(
    state: GameState,
    side: str,
    units: UnitViews,
    roster: Roster,
    pilots: Iterable[PilotCard],
    terms: PayTerms | None,
    listed: Collection[str] = (),
) -> ResultDraft:
    """`listed` has the pilots on an earlier form, who stay on it even if they have died."""
    battle = state.battle
    played = (pilot for pilot in pilots if pilot.played)
    players = [pilot for pilot in played if pilot.fate is not Fate.DEAD or pilot.id in listed]
    flew = {origin_of(state, unit).pilot for unit in battle.units} & {each.id for each in players}

    def in_hangar(unit: Unit) -> bool:
        machine = roster.machines.get(origin_of(state, unit.id).machine or "")
        return machine is not None and is_same_machine(machine, flown_by_us=unit.side == side)

    copies = Counter(origin_of(state, unit).machine for unit in battle.units)

    def one_of_many(unit: Unit) -> bool:
        grunt = unit.side != side and not unit.pilot.named
        return grunt and copies[origin_of(state, unit.id).machine] > 1

    return ResultDraft(
        step=state.step,
        side=side,
        sides=list(dict.fromkeys(units[unit].side for unit in battle.units)),
        units=[
            DraftUnit(
                key=str(index),
                unit=units[unit.id],
                ours=unit.side == side,
                has_fate=unit.pilot.named,
                damage=damage_to_carry(unit),
                in_hangar=in_hangar(unit),
                one_of_many=one_of_many(unit),
            )
            for index, unit in enumerate(battle.units.values())
        ],
        awards=[DraftAward(pilot, bool(flew) and pilot.id not in flew) for pilot in players],
        terms=terms,
    )


def report_of(result: Result, units: UnitViews, pilots: Iterable[PilotCard]) -> Report:
    awards = {award.pilot: award for award in result.awards}
    kills = Counter(unit for each in result.units for unit in each.shot_down_by)
    return Report(
        verdict=result.verdict,
        line=result.line,
        units=[
            ReportedUnit(
                unit=units[each.unit],
                ours=units[each.unit].side.id == result.side,
                fell=each.fell,
                shot_down_by=[units[unit] for unit in each.shot_down_by],
                captured=each.captured,
                captured_by=[units[unit] for unit in each.captured_by],
                kills=kills[each.unit],
                fate=each.fate,
                still_damaged=each.damage > 0,
                written_off=each.written_off,
            )
            for each in result.units
        ],
        awards=[
            ReportedAward(pilot, awards[pilot.id].points, awards[pilot.id].feats)
            for pilot in pilots
            if pilot.id in awards
        ],
        prizes=result.prizes,
    )
