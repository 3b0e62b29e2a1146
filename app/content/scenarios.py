"""The ready scenarios."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from app.formats.battle_file import Scenario, read_scenario, scenario_of
from app.formats.documents import Document, parse

FIRST_SORTIE = Path(__file__).with_name("first-sortie.json")


@dataclass(frozen=True, slots=True)
class ShippedScenario:
    key: str
    document: Document  # a whole battle file, shared by every caller: copy it to change it
    scenario: Scenario


@cache
def first_sortie() -> Scenario:
    return read_scenario(FIRST_SORTIE.read_bytes())


@cache
def shipped_scenarios() -> tuple[ShippedScenario, ...]:
    """In the order that teaches the game."""
    document = parse(FIRST_SORTIE.read_bytes())
    return (ShippedScenario(FIRST_SORTIE.stem, document, scenario_of(document)),)
