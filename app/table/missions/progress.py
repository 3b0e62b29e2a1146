"""What has happened in a mission. An undo takes it back, together with the battle."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from app.formats.mission import Trigger


@dataclass(frozen=True, slots=True)
class Firing:
    round: int  # in which it last fired
    units: tuple[str, ...] = ()  # for which it has fired, if it fires for every unit


@dataclass(frozen=True, slots=True)
class MissionProgress:
    fired: Mapping[str, Firing] = field(default_factory=dict)  # by the trigger's name
    # How often triggers have changed each setting of the table. See `table/trigger_settings.py`.
    settings: Mapping[str, int] = field(default_factory=dict)
    ended_by: int | None = None  # the index of the objective that finished the battle
    deadlocked: bool = False  # or else this finished it
    played_on: bool = False

    def may_fire(self, trigger: Trigger, round_: int) -> bool:
        """Whether the trigger may fire in that round, if its condition holds."""
        last = self.fired.get(trigger.name)
        if trigger.off or last is None:
            return not trigger.off
        return trigger.every == "unit" or (trigger.every == "round" and last.round < round_)

    def fired_for(self, trigger: Trigger) -> tuple[str, ...]:
        last = self.fired.get(trigger.name)
        return last.units if last else ()

    def after_firing(self, trigger: Trigger, round_: int, units: list[str]) -> "MissionProgress":
        done = (*self.fired_for(trigger), *units) if trigger.every == "unit" else ()
        firing = Firing(round_, tuple(dict.fromkeys(done)))
        return replace(self, fired={**self.fired, trigger.name: firing})


NO_PROGRESS = MissionProgress()
