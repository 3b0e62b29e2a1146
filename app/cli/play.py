"""`sortie play`: battle files played by the same driver as on the server, with no database."""

import json
import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from random import SystemRandom

from app.cli.terminal import LARGEST_BATTLE_FILE_MB, read_file
from app.formats.problems import Problem, problems_within
from app.formats.script import Script, ScriptedDice, ScriptedStep, read_script
from app.locales.language import Message
from app.odds.attacks import forecast
from app.odds.limits import TooLarge
from app.rules.battle import Battle
from app.rules.commands import Command
from app.rules.dice import FairDice
from app.rules.refusals import Refusal
from app.table.driver import play_commands
from app.table.state import GameState
from app.table.steps import first_step, table_for
from app.views.state import state_of

Report = dict[str, object]


def play_files(files: Iterable[Path]) -> bool:
    """Print a line for each file, and say whether all of them could be played."""
    all_played = True
    for file in files:
        try:
            report = play_script(read_script(read_file(file, LARGEST_BATTLE_FILE_MB)))
        except Problem as problem:
            report = {"error": f"{file}: {problem}"}
            print(report["error"], file=sys.stderr)
            all_played = False
        print(json.dumps(report))
    return all_played


def play_script(script: Script) -> Report:
    state = _begin(script)
    start = state_of(state.battle)
    steps = []
    for index, step in enumerate(script.steps):
        with problems_within("steps", index):
            odds = {"forecast": _forecast(state.battle, step.command)} if step.forecast else {}
            state, report = _play_step(state, step)
        steps.append({**report, **odds, "state": state_of(state.battle)})
    return {"start": start, "steps": steps}


def _begin(script: Script) -> GameState:
    scenario = script.scenario
    battle, table, mission = scenario.battle, table_for(scenario), scenario.starting_mission
    if script.rolls is None:
        return first_step(battle, table, FairDice(SystemRandom()), mission).after
    dice = ScriptedDice(script.rolls)
    state = first_step(battle, table, dice, mission).after
    dice.check_used_up()
    return state


def _play_step(state: GameState, step: ScriptedStep) -> tuple[GameState, Report]:
    dice = ScriptedDice(step.rolls)
    try:
        steps = play_commands(state, [step.command], dice, scripted=True)
    except Refusal as refusal:
        return state, {"refused": refusal.reason}
    dice.check_used_up()
    return steps[-1].after, {"refused": None}


def _forecast(battle: Battle, command: Command) -> Report:
    try:
        return {unit: asdict(fate) for unit, fate in forecast(battle, command).items()}
    except TooLarge:
        raise Problem(Message("this attack is too large for exact odds"), ["forecast"]) from None
