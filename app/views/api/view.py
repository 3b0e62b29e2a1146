"""The API's view of a battle, in two typed parts that `cache.py` serialises, and its log."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import TypedDict

from msgspec import Raw

from app.formats.documents import Document
from app.formats.stances import Tactic
from app.formats.writing import terrain_document
from app.rules.battle import Coverer, OpenAttack, Reaction, Strike
from app.rules.house_rules import HouseRules
from app.rules.pilots import Attribute
from app.rules.reactions import Question
from app.rules.refusals import Reason
from app.rules.reminders import Reminder
from app.table.queueing import Commands
from app.table.state import Prompt
from app.table.table import Halt, Pace, StandingOrders
from app.table.viewer import Role
from app.table.visibility.calls import VisibleCall
from app.table.visibility.log import VisibleStep
from app.table.visibility.state import VisibleState
from app.views.api.mission import MissionView, mission_view
from app.views.api.prompts import PromptEntry, fields_of
from app.views.api.units import Sheets
from app.views.state import Progress, progress_of


class You(TypedDict):
    id: str
    role: Role


class AttackEntry(TypedDict):
    strikes: tuple[Strike, ...]
    targets: tuple[str, ...]
    reactions: Mapping[str, Reaction]
    coverers: Mapping[str, Coverer]


class CallEntry(TypedDict):
    call: int
    contest: bool
    dc: int | None
    secret: bool
    reason: str
    units: list[str | None]
    attributes: list[Attribute]
    awaited: list[str | None]


class AutopilotEntry(TypedDict):
    units: list[str]
    stances: dict[str, Tactic]
    halt: Halt | None


class QueuedEntry(TypedDict):
    commands: Commands
    pursue: bool


class AwaitedEntry(TypedDict):
    unit: str
    since: datetime
    due: datetime | None


class SharedView(Progress):
    """The fields that are the same for all members who see the same units."""

    units: dict[str, Raw]  # each an `ApiUnit`
    step: int
    map: tuple[str, ...]
    terrains: dict[str, Document]
    sides: list[str]
    rules: HouseRules
    machines: list[Document]
    pilots: list[Document]
    attack: AttackEntry | None
    joint: AttackEntry | None


class OwnView(MissionView):
    """The rest of a member's view."""

    you: You
    calls: list[CallEntry]
    time_limit: int | None
    pace: Pace
    deadline: int | None
    awaited: list[AwaitedEntry]
    queued: dict[str, QueuedEntry]
    queue_refused: dict[str, Reason]
    paused: bool
    orders: dict[str, StandingOrders]
    autopilot: AutopilotEntry
    reminders: list[Reminder]
    prompts: list[PromptEntry]


def prompts_for(state: VisibleState) -> list[Prompt]:
    """The prompts that the viewer may answer now."""
    table, viewer = state.table, state.viewer
    if table.paused and not viewer.is_gm:
        return []
    return [prompt for prompt in state.open_prompts if table.may_command(viewer, prompt.unit)]


def log_view(steps: Iterable[VisibleStep]) -> list[Document]:
    return [
        {"step": step.number, "time": step.time, "undone": step.undone, **fields_of(event)}
        for step in steps
        for event in step.events
    ]


def shared_view(state: VisibleState, sheets: Sheets, units: dict[str, Raw]) -> SharedView:
    battle = state.battle
    waiting = {
        each.unit: each.question for each in state.prompts if each.question is not Question.TURN
    }
    return {
        **progress_of(battle, [] if battle.attack else state.acting_group, waiting),
        "captured": state.captured,
        "units": units,
        "step": state.step,
        "map": battle.board.rows,
        # Only those on the map: a trigger may be waiting to paint another.
        "terrains": {
            sign: terrain_document(terrain)
            for sign, terrain in battle.board.terrains.items()
            if sign in battle.board.signs
        },
        "sides": list(dict.fromkeys(unit.side for unit in battle.everyone.values())),
        "rules": battle.rules,
        "machines": sheets.machines,
        "pilots": sheets.pilots,
        "attack": _attack(battle.attack),
        "joint": _attack(battle.joint),
    }


def own_view(state: VisibleState, reminders: list[Reminder], prompts: list[PromptEntry]) -> OwnView:
    table, viewer = state.table, state.viewer
    units = state.battle.everyone  # The GM's table still has the settings of removed units.
    raised = reminders if viewer.is_gm else []
    return {
        **mission_view(state),
        "you": {"id": viewer.member, "role": viewer.role},
        "calls": [_call(call) for call in state.calls if call.open],
        "time_limit": table.time_limit,
        "pace": table.pace,
        "deadline": table.deadline,
        "awaited": [
            {"unit": each.unit, "since": each.since, "due": each.due} for each in state.waits
        ],
        "queued": {
            key: {"commands": turn.commands, "pursue": turn.pursue}
            for key, turn in table.queued.items()
            if key in units
        },
        "queue_refused": {key: why.reason for key, why in state.refused_turns.items()},
        "paused": table.paused,
        "orders": {key: table.orders_of(key) for key in table.orders if key in units},
        "autopilot": {
            "units": [key for key in table.flown if key in units],
            "stances": {key: tactic for key, tactic in table.tactics.items() if key in units},
            "halt": table.halt,
        },
        "reminders": [each for each in raised if each not in table.dismissed],
        "prompts": prompts,
    }


def _attack(attack: OpenAttack | None) -> AttackEntry | None:
    if attack is None:
        return None
    return {
        "strikes": attack.strikes,
        "targets": attack.targets,
        "reactions": attack.reactions,
        "coverers": attack.coverers,
    }


def _call(call: VisibleCall) -> CallEntry:
    return {
        "call": int(call.id),
        "contest": call.contest,
        "dc": call.dc,
        "secret": call.secret,
        "reason": call.reason,
        "units": [asked.who for asked in call.asked],
        "attributes": [asked.attribute for asked in call.asked],
        "awaited": [asked.who for asked in call.asked if asked.awaited],
    }
