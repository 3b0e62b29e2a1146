"""The GM's commands for a mission in play. Like overrides, they are logged and can be undone."""

from dataclasses import dataclass, replace
from typing import Literal

from app.formats.mission import Mission, Objectives, Trigger, Triggers, Zones
from app.formats.mission_checks import mission_problems
from app.rules.battle import Battle
from app.rules.refusals import Reason, Refusal, require


@dataclass(frozen=True, slots=True)
class FireTrigger:
    trigger: str
    do: Literal["fire_trigger"] = "fire_trigger"


@dataclass(frozen=True, slots=True)
class SwitchTrigger:
    trigger: str
    on: bool
    do: Literal["switch_trigger"] = "switch_trigger"


@dataclass(frozen=True, slots=True)
class SwitchObjective:
    objective: int  # its index
    on: bool
    do: Literal["switch_objective"] = "switch_objective"


@dataclass(frozen=True, slots=True)
class EditMission:
    """Each part that is given replaces the mission's, whole."""

    zones: Zones | None = None
    objectives: Objectives | None = None
    triggers: Triggers | None = None
    do: Literal["edit_mission"] = "edit_mission"


@dataclass(frozen=True, slots=True)
class PlayOn:
    do: Literal["play_on"] = "play_on"


MissionEdit = SwitchTrigger | SwitchObjective | EditMission
MissionCommand = FireTrigger | MissionEdit | PlayOn


def trigger_named(mission: Mission, name: str) -> Trigger:
    for trigger in mission.triggers:
        if trigger.name == name:
            return trigger
    raise Refusal(Reason.UNKNOWN_TRIGGER)


def edited(mission: Mission, battle: Battle, command: MissionEdit) -> Mission:
    match command:
        case SwitchTrigger():
            old = trigger_named(mission, command.trigger)
            new = old.model_copy(update={"off": not command.on})
            return replace(
                mission, triggers=tuple(new if t is old else t for t in mission.triggers)
            )
        case SwitchObjective(objective=index):
            objectives = list(mission.objectives)
            require(0 <= index < len(objectives), Reason.UNKNOWN_OBJECTIVE)
            objectives[index] = objectives[index].model_copy(update={"off": not command.on})
            return replace(mission, objectives=tuple(objectives))
        case EditMission():
            parts = {part: getattr(command, part) for part in ("zones", "objectives", "triggers")}
            after = replace(
                mission, **{key: part for key, part in parts.items() if part is not None}
            )
            _refuse_new_problems(mission, after, battle)
            return after


def _refuse_new_problems(before: Mission, after: Mission, battle: Battle) -> None:
    """Play causes problems too, as by removing a unit. Those must not bar every edit."""
    known = [problem.cause for problem in mission_problems(before, battle)]
    for problem in mission_problems(after, battle):
        if problem.cause not in known:
            raise problem
        known.remove(problem.cause)
