"""The scenarios that ship with Sortie."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from app.content.files import catalogue_feats, catalogue_machines, read_content, with_terrains
from app.content.packs import shipped_pack
from app.formats.battle_file import read_scenario, scenario_of
from app.formats.documents import Document, parse
from app.formats.scenario import Scenario

FIRST_SORTIE = Path(__file__).with_name("first-sortie.json")

_LATER_LESSONS = ("low-tide", "stern-chase", "the-prototype", "voices-in-the-dark")

# The stand-ins' chance to win, to the nearest 5%, from `python -m benchmarks.scenarios`.
_CHANCES = {
    "first-sortie": 0.85,
    "low-tide": 0.85,
    "stern-chase": 0.7,
    "the-prototype": 0.55,
    "voices-in-the-dark": 0.65,
}


@dataclass(frozen=True, slots=True)
class ShippedScenario:
    key: str
    document: Document  # a whole battle file, shared by every caller: copy it to change it
    scenario: Scenario

    @property
    def chance(self) -> float:
        return _CHANCES[self.key]


@cache
def first_sortie() -> Scenario:
    return read_scenario(FIRST_SORTIE.read_bytes())


@cache
def shipped_scenarios() -> tuple[ShippedScenario, ...]:
    """They are listed in the order that teaches the game."""
    documents = {FIRST_SORTIE.stem: parse(FIRST_SORTIE.read_bytes())}
    documents |= {key: _whole_file(key) for key in _LATER_LESSONS}
    return tuple(ShippedScenario(key, file, scenario_of(file)) for key, file in documents.items())


def shipped_scenario(key: str) -> Scenario | None:
    return next((each.scenario for each in shipped_scenarios() if each.key == key), None)


def shipped_after(key: str) -> ShippedScenario | None:
    return next((later for each, later in pairwise(shipped_scenarios()) if each.key == key), None)


def shipped_battles() -> dict[str, Scenario]:
    """The scenarios and then the campaign's episodes, by key, each with all its seats."""
    return {each.key: each.scenario for each in shipped_scenarios()} | dict(shipped_pack().battles)


def _whole_file(key: str) -> Document:
    """Adds the machines, feats, terrains and shared pilots that a mission's file only names."""
    mission = with_terrains(read_content(f"missions/{key}"))
    known_pilots = read_content("missions/pilots") | mission["pilots"]
    pilots = {unit["pilot"]: known_pilots[unit["pilot"]] for unit in mission["units"]}
    machines = catalogue_machines(unit["machine"] for unit in mission["units"])
    feats = catalogue_feats(machines, pilots)
    return mission | {"machines": machines, "pilots": pilots, "feats": feats}
