"""A battle's result: as the server proposes it, and as the GM confirms it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum, auto

from app.campaign.pilots.pilot import Fate
from app.campaign.results.funds import Payments, Payout
from app.rules.battle import Battle
from app.rules.labels import Labels
from app.table.falls import Fall
from app.table.state import GameState

USUAL_POINTS = 2
USUAL_SIDE = "blue"


@dataclass(frozen=True, slots=True)
class Earnings:
    pilot: str  # the id of a campaign pilot, who need not have flown
    points: int = 0
    feats: int = 0


@dataclass(frozen=True, slots=True)
class PilotAward:
    """An amount that is None is whatever everyone gets."""

    pilot: str
    points: int | None = None
    feats: int | None = None


@dataclass(frozen=True, slots=True)
class AwardPlan:
    """The awards as the GM entered them, so that a correction starts from the same form."""

    points: int
    feats: int
    pilots: tuple[PilotAward, ...]

    def earnings(self) -> tuple[Earnings, ...]:
        earned = (
            Earnings(
                each.pilot,
                self.points if each.points is None else each.points,
                self.feats if each.feats is None else each.feats,
            )
            for each in self.pilots
        )
        return tuple(each for each in earned if each.points or each.feats)

    def including(self, earlier: "AwardPlan") -> "AwardPlan":
        """Adds the pilots that only the earlier plan lists."""
        pilots = {each.pilot: each for each in (*earlier.pilots, *self.pilots)}
        return replace(self, pilots=tuple(pilots.values()))


NO_AWARDS = AwardPlan(0, 0, ())


class BattleVerdict(StrEnum):
    """From the players' point of view."""

    WON = auto()
    DRAWN = auto()
    LOST = auto()


@dataclass(frozen=True, slots=True)
class UnitResult:
    unit: str
    fell: bool = False
    shot_down_by: tuple[str, ...] = ()
    captured: bool = False  # an enemy by the players, or one of theirs by the enemy
    captured_by: tuple[str, ...] = ()
    fate: Fate = Fate.FIT
    damage: int = 0  # HP that its machine will still lack; none if it is repaired
    written_off: bool = False  # its machine leaves the hangar


@dataclass(frozen=True, slots=True)
class CapturedMachine:
    """A captured machine, by the name that it had then."""

    machine: str  # in the hangar
    name: str
    labels: Labels = ()


@dataclass(frozen=True, slots=True)
class PriorValues:
    """What a result overwrote, by id, for amending it. Anything unlisted was fit or undamaged."""

    fates: Mapping[str, Fate] = field(default_factory=dict)
    damage: Mapping[str, int] = field(default_factory=dict)
    secret: tuple[str, ...] = ()  # pilots and machines


@dataclass(frozen=True, slots=True)
class ReturnedPrize:
    """A machine whose capture was corrected away or taken back."""

    machine: str  # among the hangar's deleted
    name: str  # when it was captured
    damage: int  # likewise


@dataclass(frozen=True, slots=True)
class Additions:
    """The ids of what a result has added to the campaign, other than its prizes."""

    met: Mapping[str, str] = field(default_factory=dict)  # machines, by the name of their model
    abilities: tuple[str, ...] = ()
    returned: Mapping[str, ReturnedPrize] = field(default_factory=dict)  # by unit


@dataclass(frozen=True, slots=True)
class ProposedOutcome:
    verdict: BattleVerdict
    units: tuple[UnitResult, ...]


@dataclass(frozen=True, slots=True)
class Result:
    side: str  # the players'
    verdict: BattleVerdict
    units: tuple[UnitResult, ...]
    awards: tuple[Earnings, ...] = ()
    line: str = ""  # for the history
    prizes: tuple[CapturedMachine, ...] = ()  # filled in as it is confirmed
    before: PriorValues = field(default_factory=PriorValues)  # likewise
    additions: Additions = field(default_factory=Additions)  # likewise
    award_plan: AwardPlan = NO_AWARDS
    proposed: ProposedOutcome | None = None  # set on withdrawal, to identify the GM's edits
    funds_edits: Payments = field(default_factory=dict)  # typed in place of the proposed amounts
    payout: Payout | None = None  # filled in as it is confirmed, if the intermission is on

    def as_typed(self) -> "Result":
        typed = Result(self.side, self.verdict, self.units, self.awards, self.line)
        return replace(typed, funds_edits=self.funds_edits)

    def kills_of(self, unit: str) -> int:
        return sum(unit in each.shot_down_by for each in self.units)

    def captures_of(self, unit: str) -> int:
        return sum(unit in each.captured_by for each in self.units)


def players_side(state: GameState) -> str:
    """The side that has most of the players' units."""
    battle = state.battle
    flown = Counter(unit.side for unit in battle.units.values() if unit.id in state.table.owners)
    return max(battle.sides, key=lambda side: (flown[side], side == USUAL_SIDE))


def propose_result(battle: Battle, falls: Iterable[Fall], side: str) -> Result:
    victors = {fall.unit: fall.by for fall in falls}  # If a unit fell twice, the last counts.
    won = battle.winner == side

    def enemies_behind(fall: str) -> tuple[str, ...]:
        units = (battle.units[unit] for unit in victors.get(fall, ()) if unit in battle.units)
        return tuple(unit.id for unit in units if unit.side != battle.units[fall].side)

    units = []
    for unit in battle.units.values():
        # What one enemy takes from another is no concern of the campaign's.
        captured = unit.id in battle.captured and (won or unit.side == side)
        # A passenger is taken by whoever stopped its ship.
        stopped = battle.units[unit.aboard or unit.id]
        captors = enemies_behind(stopped.id) if captured and stopped.hp <= 0 else ()
        units.append(
            UnitResult(
                unit=unit.id,
                fell=unit.hp <= 0,
                shot_down_by=enemies_behind(unit.id) if unit.hp <= 0 else (),
                captured=captured,
                captured_by=tuple(by for by in captors if battle.units[by].side == battle.winner),
                fate=Fate.PRISONER if captured and unit.pilot.named else Fate.FIT,
            )
        )
    verdict = BattleVerdict.WON if won else BattleVerdict.LOST
    return Result(side, BattleVerdict.DRAWN if battle.drawn else verdict, tuple(units))


def with_edits_of(withdrawn: Result, proposal: Result) -> Result:
    """Applies the GM's earlier edits to a new proposal, as the battle may have gone on since."""
    was = withdrawn.proposed
    if was is None or withdrawn.side != proposal.side:
        return proposal
    proposed_units = {each.unit: asdict(each) for each in was.units}
    edits = {
        each.unit: dict(asdict(each).items() - proposed_units.get(each.unit, {}).items())
        for each in withdrawn.units
    }
    return replace(
        proposal,
        verdict=proposal.verdict if withdrawn.verdict is was.verdict else withdrawn.verdict,
        units=tuple(replace(each, **edits.get(each.unit, {})) for each in proposal.units),
        funds_edits=withdrawn.funds_edits,
    )
