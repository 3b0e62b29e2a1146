"""How well and how fast the autopilot plays, and how fast the simulator runs."""

import os
from dataclasses import replace
from itertools import permutations
from random import Random
from statistics import median, quantiles
from time import perf_counter, process_time

from app.formats.conditions import UnitTest
from app.formats.mission import Mission, Objective
from app.rules.ending import sides_in_action
from app.rules.initiative import begin
from app.rules.play import play
from app.rules.units import Status
from app.simulator.playouts import SeededDice
from app.simulator.studies import run_study, study_of
from app.simulator.trials import Trial
from app.table.driver import next_plan
from app.table.state import GameState
from app.table.table import Table
from app.workers import cores
from benchmarks.markdown import ms, print_table
from benchmarks.mirrors import LINE_UPS, MIXED, NEW_PILOT, ZAKUS, against_the_baseline, mirrored

MIRRORED_BATTLES = 200
SIMULATED_BATTLES = 1000
ROUNDS_OF_FORTY = 8
FALLEN = Status.DISABLED, Status.DESTROYED


def strength() -> None:
    rows = []
    for name, line_up in LINE_UPS.items():
        results = against_the_baseline(mirrored(*line_up), MIRRORED_BATTLES)
        shares = (results[kind] / MIRRORED_BATTLES for kind in ("won", "drawn", "lost"))
        rows.append([name, *(f"{share:.0%}" for share in shares)])
    print_table(["each side has", "won", "drawn", "lost"], *rows)


def decisions() -> None:
    """As at a table: each command is thought out afresh, with nothing remembered."""
    dice = SeededDice(Random(0))
    battle = begin(mirrored((ZAKUS + MIXED) * 2 + ZAKUS, NEW_PILOT, width=24), dice).battle
    table, times = Table(flown=tuple(battle.units)), []
    while battle.round <= ROUNDS_OF_FORTY and len(sides_in_action(battle)) > 1:
        started = process_time()
        plan = next_plan(GameState(0, battle, table, ()))
        times.append(1000 * (process_time() - started))
        battle = play(battle, plan[0], dice).battle
    figures = median(times), quantiles(times, n=20)[-1], max(times)
    row = [str(len(times)), *map(ms, figures)]
    print_table(["decisions among 40 units", "median", "p95", "slowest"], row)


def simulation() -> None:
    plain = Trial(mirrored(ZAKUS, NEW_PILOT))
    objectives = tuple(
        Objective(winner=winner, text="Destroy all", when=UnitTest(side=loser, status=FALLEN))
        for winner, loser in permutations(plain.sides)
    )
    print_table(
        ["four against four", "battles", "cores", "elapsed", "workers' CPU time"],
        ["with no objectives", *_timed(plain)],
        ["with objectives", *_timed(replace(plain, mission=Mission(objectives=objectives)))],
    )


def _timed(trial: Trial) -> list[str]:
    started, before = perf_counter(), os.times()
    run_study(study_of(trial, SIMULATED_BATTLES, seed=0, vary_grunts=False))
    elapsed, used = perf_counter() - started, os.times().children_user - before.children_user
    return [str(SIMULATED_BATTLES), str(cores()), f"{elapsed:.1f} s", f"{used:.1f} s"]


if __name__ == "__main__":
    strength()
    decisions()
    simulation()
