"""What `parts/mission.html` needs to word a mission: the names of the things that it mentions."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from app.formats.documents import Document
from app.formats.drafts import draft_effect
from app.formats.mission import Effect, Mission, Objective
from app.formats.overrides import Add, Impose
from app.formats.sheets import Labelled
from app.locales.language import Language
from app.rules.board import Board
from app.views.units import UnitView


@dataclass(frozen=True)
class MissionNames:
    """For the GM only. The mission must hold the sheets that its effects name."""

    mission: Mission
    units: Mapping[str, UnitView]
    board: Board
    language: Language

    @cached_property
    def to_be_added(self) -> dict[str, str]:
        """By id, the machine's name of each unit that an effect will add."""
        effects = (self.effect(each) for each in self.mission.effects if "id" in each)
        return {
            each.id: self.sheet(each.machine)
            for each in effects
            if isinstance(each, Add) and each.id and each.id not in self.units
        }

    @cached_property
    def influences(self) -> dict[str, str]:
        """What the reader calls each set of modifiers that an effect imposes, by its name."""
        effects = (self.effect(each) for each in self.mission.effects if "modifiers" in each)
        return {
            each.name: each.labels.get(self.language, each.name)
            for each in effects
            if isinstance(each, Impose)
        }

    def effect(self, written: Document) -> Effect | None:
        return draft_effect(written, self.mission.sheets)

    def zone(self, key: str) -> str | None:
        zone = self.mission.zones.get(key)
        return zone.labels.get(self.language, key) if zone else None

    def trigger(self, name: str) -> str:
        named = (each for each in self.mission.triggers if each.name == name)
        return next((each.name_in(self.language) for each in named), name)

    def objective(self, objective: Objective) -> str:
        return objective.texts.get(self.language, objective.text)

    def sheet(self, entry: Labelled) -> str:
        """The name of a machine, a pilot or a terrain that an effect holds."""
        return entry.labels.get(self.language) or str(dict(entry)["name"])
