"""Rolling a dice command."""

from app.formats.dice.arithmetic import Bounds, work_out
from app.formats.dice.commands import DiceCommand
from app.formats.dice.terms import Handful, Rolled, ScoreTerm, Sign, Thrown, TypedTerm
from app.formats.problems import Problem
from app.locales.language import Message
from app.rules.dice import Dice, Pool
from app.rules.pilots import Attribute, Pilot

_Scored = Sign | int | ScoreTerm | Handful


def roll_command(command: DiceCommand, pilot: Pilot | None, dice: Dice) -> tuple[Rolled, ...]:
    """Every refusal comes before the first die: one after it would be a way to roll again."""
    terms = [_scored(term, pilot) for term in command.terms]
    work_out(map(_bounds, terms))
    return tuple(_rolled(terms, dice) for _ in range(command.repeats))


def _scored(term: TypedTerm, pilot: Pilot | None) -> _Scored:
    if not isinstance(term, Attribute):
        return term
    if pilot is None:
        raise Problem(Message("To add an attribute, speak as a pilot. Or type its number."))
    return ScoreTerm(term, pilot.score(term))


def _rolled(terms: list[_Scored], dice: Dice) -> Rolled:
    thrown = tuple(
        Thrown(term, dice.throw(Pool(term.count, term.sides)))
        if isinstance(term, Handful)
        else term
        for term in terms
    )
    return Rolled(thrown, work_out(map(_bounds, thrown)).least)


def _bounds(term: _Scored | Thrown) -> Sign | Bounds:
    match term:
        case Handful(kept=kept, sides=sides):
            return Bounds(kept, kept * sides)
        case Thrown(value=value) | ScoreTerm(value=value) | int(value):
            return Bounds(value, value)
        case _:
            return term
