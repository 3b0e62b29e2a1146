"""What a mission adds to the time that the rules take for a command."""

from dataclasses import replace
from random import Random
from statistics import median
from time import perf_counter

from app.campaign.scenarios.edits import GRUNT
from app.content.catalogue import DEFAULT_MACHINE, shipped_machines
from app.formats.battle_file import scenario_of
from app.formats.documents import Document
from app.formats.mission import NO_MISSION
from app.formats.writing import machine_document, pilot_document
from app.rules.commands import End
from app.rules.dice import FairDice
from app.table.state import GameState
from app.table.steps import first_step, table_for, take_step
from benchmarks.markdown import print_table

RUNS = 2000
GONE = ["disabled", "destroyed", "retreated", "surrendered"]
DICE = FairDice(Random(0))


def main() -> None:
    rows = []
    for units, triggers in (12, 50), (40, 50), (40, 200):
        state = started(units, triggers)
        without, with_them = milliseconds(replace(state, mission=NO_MISSION)), milliseconds(state)
        figures = (f"{each:.2f} ms" for each in (without, with_them - without))
        rows.append([f"{units} units, {triggers} triggers", *figures])
    print_table(["ending a turn", "with no mission", "the mission adds"], *rows)


def started(units: int, triggers: int) -> GameState:
    """No trigger is due, so every command has to try them all."""
    sides = [("blue", 2), ("red", 20)]
    scenario = scenario_of(
        {
            "format": 1,
            "map": ["." * 30] * 20,
            "machines": {"m": machine_document(shipped_machines()[DEFAULT_MACHINE])},
            "pilots": {"p": pilot_document(GRUNT)},
            "units": [
                {"id": f"{side}{y}", "side": side, "machine": "m", "pilot": "p", "at": [x, y]}
                for side, x in sides
                for y in range(units // 2)
            ],
            "zones": {"exit": {"cells": [[29, y] for y in range(20)]}},
            "objectives": [
                {"winner": winner, "text": "Destroy all", "when": {"side": loser, "status": GONE}}
                for winner, loser in (("blue", "red"), ("red", "blue"))
            ],
            "triggers": [trigger(number) for number in range(triggers)],
        }
    )
    return first_step(scenario.battle, table_for(scenario), DICE, scenario.starting_mission).after


def trigger(number: int) -> Document:
    """In turn: a wave, an escape, a rival who breaks off, a meeting and a side that is losing."""
    kinds: list[Document] = [
        {"when": {"any": [{"round": 9}, {"side": "red", "status": GONE}]}},
        {"when": {"side": "blue", "in": "exit"}, "every": "unit"},
        {"when": {"units": ["red0"], "hp_up_to": 30}},
        {"when": {"side": "blue", "near": "red1", "within": 2, "at_least": 1}},
        {"when": {"side": "blue", "status": GONE, "at_least": 2}},
    ]
    return kinds[number % len(kinds)] | {"then": [{"do": "say", "text": "Now"}]}


def milliseconds(state: GameState) -> float:
    command, times = End(state.prompts[0].unit), []
    for _ in range(RUNS):
        start = perf_counter()
        take_step(state, command, DICE)
        times.append((perf_counter() - start) * 1000)
    return median(times)


if __name__ == "__main__":
    main()
