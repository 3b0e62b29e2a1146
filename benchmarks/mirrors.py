"""Battles in which each side is the other's mirror image, and the autopilot's results in them."""

from collections import Counter
from random import Random

from app.autopilot.estimate_cache import EstimateCache
from app.autopilot.tactics import ATTACK
from app.autopilot.turns import decide, units_to_play
from app.content.catalogue import shipped_machines
from app.rules.battle import Battle
from app.rules.board import Board
from app.rules.ending import sides_in_action
from app.rules.initiative import begin
from app.rules.options import questions
from app.rules.pilots import Pilot
from app.rules.play import play
from app.rules.units import Unit
from app.simulator.playouts import SeededDice
from app.simulator.trials import USUAL_ROUNDS
from benchmarks.baseline import baseline

GRUNT = Pilot("Grunt", named=False)
NEW_PILOT = Pilot("New pilot", melee=11, shooting=11, evasion=10)
ZAKUS = ["zaku"] * 4
MIXED = ["gouf", "dom", "gm", "guncannon"]
LINE_UPS = {
    "4 Zakus, grunts": (ZAKUS, GRUNT),
    "4 Zakus, new pilots": (ZAKUS, NEW_PILOT),
    "Gouf, Dom, GM, Guncannon": (MIXED, NEW_PILOT),
}


def mirrored(machines: list[str], pilot: Pilot, width: int = 14) -> Battle:
    """On open ground, in columns of up to ten."""
    units = {}
    for side in ("blue", "red"):
        for number, key in enumerate(machines):
            machine, column = shipped_machines()[key], 1 + number // 10
            at = column if side == "blue" else width - 1 - column, 1 + number % 10 * 2
            mp = 100 if pilot.named else None
            name = f"{side}{number}"
            units[name] = Unit(name, side, machine, pilot, at, machine.hp, machine.en, mp)
    return Battle(Board(("." * width,) * (2 * min(len(machines), 10) + 1)), units)


def against_the_baseline(start: Battle, battles: int) -> Counter[str]:
    """How many the autopilot won, lost and drew. It takes each side in turn."""
    results: Counter[str] = Counter()
    reckoner = EstimateCache(start.board)
    for seed in range(battles):
        side, dice = start.sides[seed % 2], SeededDice(Random(seed))
        tactics = {unit.id: ATTACK for unit in start.units.values() if unit.side == side}
        battle = begin(start, dice).battle
        while len(sides_in_action(battle)) > 1 and battle.round <= USUAL_ROUNDS:
            plans = (
                decide(battle, unit, tactics, reckoner) for unit in units_to_play(battle, tactics)
            )
            plan = next(filter(None, plans), None)
            for command in plan or [baseline(battle, next(iter(questions(battle))))]:
                battle = play(battle, command, dice).battle
        left = sides_in_action(battle)
        results["drawn" if len(left) != 1 else "won" if left == [side] else "lost"] += 1
    return results
