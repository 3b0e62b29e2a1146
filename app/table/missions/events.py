"""The events of a mission. Players are told only how it ends, and that it goes on."""

from dataclasses import dataclass
from typing import Literal

from app.rules.labels import Labels
from app.rules.refusals import Reason


@dataclass(frozen=True, slots=True)
class TriggerFired:
    trigger: str
    by_gm: bool = False
    labels: Labels = ()
    kind: Literal["trigger_fired"] = "trigger_fired"


@dataclass(frozen=True, slots=True)
class EffectSkipped:
    trigger: str
    effect: int  # its index in `then`
    do: str
    reason: Reason
    figures: tuple[tuple[str, int], ...] = ()  # the refusal's
    labels: Labels = ()
    kind: Literal["effect_skipped"] = "effect_skipped"


@dataclass(frozen=True, slots=True)
class TriggersStopped:
    """One command set off too much, so the battle was paused before this trigger."""

    trigger: str
    effects: int  # how many had been set off
    labels: Labels = ()
    kind: Literal["triggers_stopped"] = "triggers_stopped"


@dataclass(frozen=True, slots=True)
class MissionEdited:
    kind: Literal["mission_edited"] = "mission_edited"


@dataclass(frozen=True, slots=True)
class ObjectiveMet:
    winner: str | None
    text: str
    texts: Labels = ()
    kind: Literal["objective_met"] = "objective_met"


@dataclass(frozen=True, slots=True)
class Deadlocked:
    """Nobody can ever attack again, and no trigger or objective can still come."""

    kind: Literal["deadlocked"] = "deadlocked"


@dataclass(frozen=True, slots=True)
class PlayedOn:
    kind: Literal["played_on"] = "played_on"


MissionEvent = (
    TriggerFired
    | EffectSkipped
    | TriggersStopped
    | MissionEdited
    | ObjectiveMet
    | Deadlocked
    | PlayedOn
)
