"""A turn that is planned ahead, and the command that queues it. `queued_turns.py` plays it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from app.formats.problems import Problem
from app.locales.language import Message
from app.rules.battle import Battle
from app.rules.commands import AreaAttack, Attack, Delay, Dock, Launch, Move, TurnCommand, Use
from app.rules.refusals import Reason, require
from app.rules.special_actions import special_actions
from app.rules.targeting import weapon_named
from app.rules.units import Unit

MOST_QUEUED_COMMANDS = 16

Commands = tuple[Annotated[TurnCommand, Field(discriminator="do")], ...]


@dataclass(frozen=True, slots=True)
class Queue:
    unit: str
    commands: Annotated[Commands, Field(max_length=MOST_QUEUED_COMMANDS)]  # none withdraws it
    pursue: bool | None = None  # if not given, only by post
    do: Literal["queue"] = "queue"


@dataclass(frozen=True, slots=True)
class QueuedTurn:
    commands: Commands
    pursue: bool
    wrecks: tuple[str, ...] = ()  # the targets that had fallen already, and so are meant as wrecks


@dataclass(frozen=True, slots=True)
class RefusedTurn:
    """Why a queued turn was not played. It is shown for as long as that prompt is open."""

    token: str
    reason: Reason
    figures: tuple[tuple[str, int], ...] = ()


def queued_turn(battle: Battle, command: Queue, *, by_post: bool) -> QueuedTurn:
    """Checks only that all it names exists: what is legal may change before its turn comes."""
    require(not battle.over, Reason.BATTLE_OVER)
    unit = battle.unit(command.unit)
    for index, each in enumerate(command.commands):
        if each.unit != unit.id:
            cause = Message("must be the unit whose turn is queued")
            raise Problem(cause, ["commands", index, "unit"])
        _check_names(battle, unit, each)
    attacks = (each for each in command.commands if isinstance(each, Attack))
    wrecks = (key for each in attacks for key in each.targets if battle.units[key].wreck)
    pursue = by_post if command.pursue is None else command.pursue
    return QueuedTurn(command.commands, pursue, tuple(wrecks))


def _check_names(battle: Battle, unit: Unit, command: TurnCommand) -> None:
    match command:
        case Move(to=cell) | Launch(to=cell):
            require(cell in battle.board, Reason.BLOCKED)
        case Use(action=name):
            require(any(feat.name == name for feat in special_actions(unit)), Reason.UNKNOWN_ACTION)
        case Attack(weapon=weapon, targets=targets):
            weapon_named(unit, weapon)
            require(battle.units.keys() >= set(targets), Reason.UNKNOWN_UNIT)
            require(len(set(targets)) == len(targets), Reason.REPEATED_TARGET)
        case AreaAttack(weapon=weapon, at=at):
            weapon_named(unit, weapon)
            require(at is None or at in battle.board, Reason.NEEDS_CELL)
        case Dock(ship=other) | Delay(after=other):
            battle.unit(other)
