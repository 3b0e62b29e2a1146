"""Why a command is refused: a code with figures, which the views translate."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import ParamSpec

Arguments = ParamSpec("Arguments")


class Reason(StrEnum):
    BATTLE_OVER = auto()
    UNKNOWN_UNIT = auto()
    UNKNOWN_SIDE = auto()
    UNKNOWN_WEAPON = auto()
    UNKNOWN_ACTION = auto()

    NOT_ITS_TURN = auto()
    CONFUSED = auto()
    HELPLESS = auto()
    DOCKED = auto()
    ATTACK_OPEN = auto()
    JOINT_OPEN = auto()
    ALREADY_JOINED = auto()
    NOT_JOINED = auto()
    NOT_THE_JOINT_TARGET = auto()
    ALREADY_DELAYED = auto()
    NOT_LATER = auto()
    NOT_AFTER_MOVING = auto()
    ALREADY_USED = auto()
    NO_USES_LEFT = auto()

    ALREADY_MOVED = auto()
    STRANDED = auto()
    UNSUITED = auto()
    BLOCKED = auto()
    OCCUPIED = auto()
    NO_PATH = auto()
    GOING_NOWHERE = auto()

    SWIMMING = auto()
    NOT_AWAKENED = auto()
    NOT_ENOUGH_EN = auto()
    NO_AMMO = auto()
    NOT_ENOUGH_MP = auto()
    NOT_A_TARGET = auto()
    TARGET_COUNT = auto()
    REPEATED_TARGET = auto()
    OUT_OF_RANGE = auto()
    TARGET_IN_THE_AIR = auto()
    TARGET_ON_THE_SURFACE = auto()
    AREA_WEAPON = auto()
    NOT_AN_AREA_WEAPON = auto()
    NEEDS_DIRECTION = auto()
    NEEDS_CELL = auto()

    NOT_ASKED = auto()
    NO_SHIELD = auto()
    NO_COUNTERS_LEFT = auto()
    NOT_AN_ATTACKER = auto()
    CANNOT_COVER = auto()

    NOT_ITS_SHIP = auto()
    SHIPS_DO_NOT_DOCK = auto()
    NOT_BESIDE_SHIP = auto()
    NOT_DOCKED = auto()

    NO_RIVAL = auto()
    NOT_CALLED = auto()
    ALREADY_ROLLED = auto()

    NOT_HIDDEN = auto()
    NO_ROOM = auto()
    NEEDS_WARD = auto()
    NEEDS_TARGET = auto()

    UNKNOWN_ZONE = auto()
    UNKNOWN_TRIGGER = auto()
    UNKNOWN_OBJECTIVE = auto()
    UNREADABLE_EFFECT = auto()
    ID_TAKEN = auto()
    NOT_OVER = auto()

    STILL_HIDDEN = auto()
    DESTROYED = auto()
    TOO_MANY_UNITS = auto()
    TOO_MANY_DICE = auto()
    TOO_MANY_ADDED = auto()
    TOO_MANY_CALLS = auto()
    TOO_MANY_INFLUENCES = auto()
    TOO_MANY_TERRAINS = auto()
    UNKNOWN_TERRAIN = auto()
    NO_CHANGE = auto()
    PAUSED = auto()
    TARGET_FALLEN = auto()
    QUEUE_UNDONE = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    ALREADY_UNDONE = auto()
    OVERTAKEN = auto()
    RESULT_CONFIRMED = auto()


class Refusal(Exception):
    def __init__(self, reason: Reason, **figures: int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.figures = figures


def require(condition: object, reason: Reason, **figures: int) -> None:
    if not condition:
        raise Refusal(reason, **figures)


def refusal_of(
    check: Callable[Arguments, object], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Refusal | None:
    """Runs a check, and returns its refusal instead of raising it."""
    try:
        check(*args, **kwargs)
    except Refusal as refusal:
        return refusal
    return None
