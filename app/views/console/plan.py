"""The plan: what a member has chosen so far. The page sends it back with each tap."""

from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from app.locales.language import Message
from app.rules.board import Cell, Direction
from app.rules.units import Mode
from app.table.commands import AnyCommand

# A part of the console that a phone shows only on request.
Drawer = Literal["weapons", "actions", "details", "more"]


@dataclass(frozen=True, slots=True)
class AnswerPlan:
    """What is chosen for one prompt, kept while the member looks at another of their units."""

    token: str
    answer: str | None = None
    mercy: bool = False
    always: bool = False


@dataclass(frozen=True, slots=True)
class Plan:
    unit: str | None = None
    token: str | None = None  # of the prompt that the rest was planned for
    standing_in: bool = False  # the GM has chosen to decide for somebody else's unit
    interrupted: "Plan | None" = None  # a turn's plan, put aside to answer an attack
    look: str | None = None  # the unit whose sheet is open
    tap: Cell | None = None  # a tap on the board that has not been applied yet
    suggest: bool = False  # the autopilot is asked to fill in the rest
    drawer: Drawer | None = None
    ahead: bool | None = None  # whether to plan a turn that is not yet due; None: as the pace says
    pursue: bool | None = None  # likewise, for the turn that is then queued

    uses: tuple[str, ...] = ()  # special actions, which are used first
    mode: Mode | None = None
    to: Cell | None = None
    weapon: str | None = None
    pinned: bool = False  # the member chose the weapon, so it is not swapped for a better one
    targets: tuple[str, ...] = ()
    direction: Direction | None = None
    at: Cell | None = None
    mercy: bool = False
    joint: bool = False
    dock: str | None = None
    delaying: bool = False
    after: str | None = None
    ending: bool = False  # with no attack planned, the gold button ends the turn too
    confirming_end: bool = False  # the member is asked whether to drop the attack and end the turn

    answer: str | None = None
    always: bool = False
    answers: tuple[AnswerPlan, ...] = ()


@dataclass(frozen=True, slots=True)
class Button:
    """A button, and the commands that it sends."""

    label: Message
    commands: tuple[AnyCommand, ...]
    why_not: Message | None = None
    en: tuple[int, int] | None = None  # before and after


_PLAN = TypeAdapter(Plan)


def read_plan(plan: str, pick: str) -> Plan:
    """`pick` overwrites some of the plan's fields. Invalid input gives an empty plan."""
    try:
        return _PLAN.validate_python(from_json(plan or "{}") | from_json(pick or "{}"))
    except (ValidationError, ValueError, TypeError):
        return Plan()


def write_plan(plan: Plan) -> str:
    return _PLAN.dump_json(plan, exclude_defaults=True).decode()


def write_commands(commands: object) -> str:
    """The JSON that a button's form posts."""
    return to_json({"commands": commands}).decode()
