"""The conditions of a mission's objectives and triggers. `table/missions` tests them."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import AfterValidator, ConfigDict, Discriminator, Field, Tag, model_validator

from app.formats.documents import Entry, Name
from app.formats.overrides import MOST_ROUNDS, MOST_UNITS
from app.formats.problems import Place, Problem, union_tag
from app.formats.sheets import Distance
from app.locales.language import Message
from app.rules.units import Status

DEEPEST_CONDITION = 8


class _Condition(Entry):
    # `in` and `not` cannot be names in Python.
    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)


class RoundReached(_Condition):
    round: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]


class Fired(_Condition):
    fired: Name


class AllOf(_Condition):
    all: tuple["Condition", ...]


class AnyOf(_Condition):
    any: tuple["Condition", ...]


class Not(_Condition):
    not_: Annotated["Condition", Field(alias="not")]


class UnitTest(_Condition):
    """Holds if all of the units pass its one test, or `at_least` that many."""

    units: Annotated[tuple[Name, ...], Field(max_length=MOST_UNITS)] | None = None
    side: Name | None = None
    status: Annotated[tuple[Status, ...], Field(min_length=1, max_length=len(Status))] | None = None
    hp_up_to: Annotated[int, Field(ge=0, le=100)] | None = None
    in_: Annotated[Name | None, Field(alias="in")] = None
    near: Name | None = None
    within: Distance = 1
    at_least: Annotated[int, Field(ge=1, le=MOST_UNITS)] | None = None

    @model_validator(mode="after")
    def _has_its_units_and_one_test(self) -> Self:
        if (self.units is None) == (self.side is None):
            raise Problem(Message("needs either units or a side"))
        if [self.status, self.hp_up_to, self.in_, self.near].count(None) != 3:
            raise Problem(Message("needs exactly one test: status, hp_up_to, in or near"))
        return self


_KINDS = {"round": RoundReached, "fired": Fired, "all": AllOf, "any": AnyOf, "not": Not}


def _kind_of(condition: object) -> str:
    """A condition with no known key is read as a unit test, whose errors say what is wrong."""
    keys = condition if isinstance(condition, dict) else ()
    found = (key for key, kind in _KINDS.items() if key in keys or isinstance(condition, kind))
    return union_tag(next(found, "test"))


Condition = Annotated[
    Annotated[RoundReached, Tag(union_tag("round"))]
    | Annotated[Fired, Tag(union_tag("fired"))]
    | Annotated[AllOf, Tag(union_tag("all"))]
    | Annotated[AnyOf, Tag(union_tag("any"))]
    | Annotated[Not, Tag(union_tag("not"))]
    | Annotated[UnitTest, Tag(union_tag("test"))],
    Discriminator(_kind_of),
]


def parts_of(condition: Condition, place: Place = ()) -> Iterator[tuple[Place, Condition]]:
    """The condition and all that it contains, each with its place within it."""
    yield place, condition
    match condition:
        case AllOf(all=parts) | AnyOf(any=parts):
            key = "all" if isinstance(condition, AllOf) else "any"
            for index, part in enumerate(parts):
                yield from parts_of(part, (*place, key, index))
        case Not():
            yield from parts_of(condition.not_, (*place, "not"))


def sole_test(condition: Condition) -> UnitTest | None:
    """The only unit test outside any `not`, or None. Units that pass it are the matching units."""
    parts = parts_of(condition)
    tests = [part for place, part in parts if isinstance(part, UnitTest) and "not" not in place]
    return tests[0] if len(tests) == 1 else None


def _not_too_deep(condition: Condition) -> Condition:
    for place, _ in parts_of(condition):
        if sum(isinstance(key, str) for key in place) >= DEEPEST_CONDITION:
            cause = Message("conditions can be nested %(most)s deep", most=DEEPEST_CONDITION)
            raise Problem(cause, place)
    return condition


WholeCondition = Annotated[Condition, AfterValidator(_not_too_deep)]
