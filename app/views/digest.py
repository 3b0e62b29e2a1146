"""A run of steps in a few lines, for somebody who was not watching."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from app.locales.language import Language, Message
from app.rules import events as rules
from app.rules.battle import Reaction
from app.table import events as table
from app.table.missions.events import PlayedOn
from app.table.overrides import events as overrides
from app.table.visibility.log import VisibleEvent, VisibleStep
from app.table.visibility.masked_events import MaskedAreaAttack, MaskedAttack
from app.views.names import FALLEN_NAMES, listed, side_name
from app.views.refusals import why_refused
from app.views.units import UnitView, UnitViews

_ANSWERED = {
    Reaction.COUNTER: Message("%(line)s; countered for you"),
    Reaction.SHIELD: Message("%(line)s; shielded for you"),
    Reaction.EVADE: Message("%(line)s; evaded for you"),
}
_COVERED = Message("%(line)s; covered for you")
_QUEUED = {
    table.QueueOutcome.AS_PLANNED: Message("%(unit)s played the queued turn"),
    table.QueueOutcome.PURSUED: Message("%(unit)s pursued the queued target"),
    table.QueueOutcome.AUTOPILOT: Message("%(unit)s lost its target: the autopilot took the turn"),
}


class Weight(IntEnum):
    """Which lines are kept when there are too many."""

    MOVE = 0
    FIGHT = 1
    OWN = 2
    TURNING_POINT = 3
    ENDING = 4


@dataclass(frozen=True, slots=True)
class DigestLine:
    words: Message
    weight: Weight
    units: Mapping[str, list[UnitView]] = field(default_factory=dict)  # by their place in `words`
    outcome: Message | str = ""
    tone: Literal["", "harm", "fall"] = ""
    answered: Message | None = None  # wraps `words`, to say what was answered for the viewer

    @property
    def actor(self) -> UnitView | None:
        return self.units["unit"][0] if self.units else None

    def text(self, language: Language) -> str:
        names = {
            place: listed((unit.name for unit in units), language)
            for place, units in self.units.items()
        }
        line = self.words.fill(**names)
        line = self.answered.fill(line=line) if self.answered else line
        if self.outcome:
            line = Message("%(line)s (%(outcome)s)", line=line, outcome=self.outcome)
        return line.say(language)


@dataclass(frozen=True, slots=True)
class Digest:
    lines: list[DigestLine]  # oldest first
    left_out: int


def digest_of(
    steps: Iterable[VisibleStep], units: UnitViews, language: Language, most: int = 6
) -> Digest:
    """The weightiest lines, and of equal ones the newest. Moves show only if nothing else does."""
    lines = list(_lines((step for step in steps if not step.undone), units, language))
    lines = [line for line in lines if line.weight > Weight.MOVE] or lines
    kept = sorted(range(len(lines)), key=lambda index: lines[index].weight)[-most:]
    return Digest([lines[index] for index in sorted(kept)], len(lines) - len(kept))


def _lines(
    steps: Iterable[VisibleStep], units: UnitViews, language: Language
) -> Iterator[DigestLine]:
    answered: dict[str, Message] = {}  # for the viewer's units, in the attack that is open
    for step in steps:
        for event in step.events:
            if isinstance(event, rules.Declared):
                answered = {}
            elif isinstance(event, rules.Reacted | rules.Covered):
                if step.automatic and units[event.unit].mine:
                    answered[event.unit] = _answered(event)
            elif isinstance(event, rules.AttackRolled | MaskedAttack):
                yield from _attack_lines(event, units, {} if event.counter else answered)
            elif isinstance(event, rules.AreaFired | MaskedAreaAttack):
                for harm in event.harm:
                    fall = FALLEN_NAMES.get(harm.status)
                    yield _hit([units[event.unit]], units[harm.unit], event.damage, fall)
            elif not isinstance(event, rules.Arrived | overrides.Added) and (
                line := _line(event, units, language)
            ):
                yield line
        arrivals = (
            each for each in step.events if isinstance(each, rules.Arrived | overrides.Added)
        )
        arrived = units.among(each.unit for each in arrivals)
        if shown := [unit for unit in arrived if not unit.hidden]:
            words = Message("%(unit)s arrived")
            yield DigestLine(words, Weight.TURNING_POINT, {"unit": shown})


def _answered(event: rules.Reacted | rules.Covered) -> Message:
    return _ANSWERED[event.reaction] if isinstance(event, rules.Reacted) else _COVERED


def _attack_lines(
    event: rules.AttackRolled | MaskedAttack, units: UnitViews, answered: Mapping[str, Message]
) -> Iterator[DigestLine]:
    falls = {harm.unit: FALLEN_NAMES.get(harm.status) for harm in event.harm}
    for victim in dict.fromkeys(each.blow.victim for each in event.blows):
        blows = [each for each in event.blows if each.blow.victim == victim]
        attackers = units.of(dict.fromkeys(each.blow.attacker for each in blows))
        damage = sum(each.inflicted for each in blows) if any(each.hits for each in blows) else None
        yield _hit(attackers, units[victim], damage, falls.get(victim), answered.get(victim))


def _hit(
    attackers: list[UnitView],
    victim: UnitView,
    damage: int | None,
    fall: Message | None,
    answered: Message | None = None,
) -> DigestLine:
    """`damage` is None for a miss."""
    parties = {"unit": attackers, "target": [victim]}
    weight = Weight.OWN if any(unit.mine for unit in (*attackers, victim)) else Weight.FIGHT
    if damage is None:
        return DigestLine(Message("%(unit)s missed %(target)s"), weight, parties, answered=answered)
    words = Message("%(unit)s hit %(target)s")
    if fall:
        return DigestLine(words, Weight.TURNING_POINT, parties, fall, "fall", answered)
    return DigestLine(words, weight, parties, f"−{damage}", "harm", answered)


def _line(event: VisibleEvent, units: UnitViews, language: Language) -> DigestLine | None:
    def about(unit: str, words: Message, weight: Weight) -> DigestLine:
        return DigestLine(words, weight, {"unit": [units[unit]]})

    match event:
        case rules.Moved() | rules.Launched():
            return about(event.unit, Message("%(unit)s moved"), Weight.MOVE)
        case rules.Docked():
            return about(event.unit, Message("%(unit)s docked"), Weight.FIGHT)
        case overrides.Departed():
            return about(event.unit, Message("%(unit)s left the battle"), Weight.TURNING_POINT)
        case table.TimedOut(autopilot=True):
            words = Message("%(unit)s ran out of time: the autopilot decided")
            return about(event.unit, words, Weight.OWN if units[event.unit].mine else Weight.FIGHT)
        case table.QueuePlayed() if units[event.unit].mine:
            return about(event.unit, _QUEUED[event.outcome], Weight.OWN)
        case table.QueueRefused() if units[event.unit].mine:
            why = why_refused(event).say(language)
            words = Message("%(unit)s did not play the queued turn. %(why)s", why=why)
            return about(event.unit, words, Weight.TURNING_POINT)
        case table.Undone():
            return DigestLine(Message("The GM took something back"), Weight.OWN)
        case rules.Finished(winner=None):
            return DigestLine(Message("The battle ended in a draw"), Weight.ENDING)
        case rules.Finished(winner=str(winner)):
            side = side_name(winner, language)
            return DigestLine(Message("%(side)s wins", side=side), Weight.ENDING)
        case PlayedOn():
            words = Message("The battle is not over after all: the GM plays on.")
            return DigestLine(words, Weight.ENDING)
        case _:
            return None
