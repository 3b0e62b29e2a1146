"""The ready scenarios."""

from functools import cache
from pathlib import Path

from app.formats.battle_file import Scenario, read_scenario

FIRST_SORTIE = Path(__file__).with_name("first-sortie.json")


@cache
def first_sortie() -> Scenario:
    return read_scenario(FIRST_SORTIE.read_bytes())
