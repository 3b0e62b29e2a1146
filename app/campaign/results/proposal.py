"""The result that a finished battle suggests."""

from collections import Counter
from collections.abc import Iterable, Iterator

from app.campaign.pilots.pilot import Fate
from app.campaign.results.result import Result, UnitResult, Verdict
from app.rules.battle import Battle
from app.rules.events import AreaFired, AttackRolled, Harm, ThrownClear
from app.table.events import AnyEvent
from app.table.moment import LoggedStep, Moment
from app.table.overrides.events import Adjusted

USUAL_POINTS = 2
USUAL_SIDE = "blue"


def players_side(moment: Moment) -> str:
    """The one on which most of their units flew."""
    battle = moment.battle
    flown = Counter(unit.side for unit in battle.units.values() if unit.id in moment.table.owners)
    return max(battle.sides, key=lambda side: (flown[side], side == USUAL_SIDE))


def proposed(battle: Battle, log: Iterable[LoggedStep], side: str) -> Result:
    victors = _victors(event for step in log if not step.undone for event in step.events)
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
    return Result(side, Verdict.WON if won else Verdict.LOST, tuple(units))


def _victors(events: Iterable[AnyEvent]) -> dict[str, tuple[str, ...]]:
    """Whose hit each unit last took while it could still fight, if that hit felled it."""
    victors: dict[str, tuple[str, ...]] = {}
    last_hit_by: dict[str, tuple[str, ...]] = {}
    for event in events:
        for harm, hitters in _harm_done(event):
            last_hit_by[harm.unit] = hitters
            if harm.before > 0:
                victors[harm.unit] = hitters if harm.after <= 0 else ()
        if isinstance(event, ThrownClear) and event.at is None:
            victors[event.unit] = last_hit_by.get(event.ship, ())
    return victors


def _harm_done(event: AnyEvent) -> Iterator[tuple[Harm | Adjusted, tuple[str, ...]]]:
    match event:
        case AttackRolled():
            hits = [each.blow for each in event.blows if each.hits]
            for harm in event.harm:
                hitters = (blow.attacker for blow in hits if blow.victim == harm.unit)
                yield harm, tuple(dict.fromkeys(hitters))
        case AreaFired():
            for harm in event.harm:
                yield harm, (event.unit,)
        case Adjusted(figure="hp"):
            yield event, ()
