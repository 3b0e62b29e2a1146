"""How long exact odds and a unit's legal cells take, from cold caches."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from statistics import median, quantiles
from time import perf_counter

from app.odds.attacks import attack_odds
from app.odds.blows import clear_caches
from app.rules.battle import Battle, OpenAttack, Reaction, Strike
from app.rules.board import Board, CustomTerrain, Terrain
from app.rules.dice import Pool
from app.rules.feats import Modifier, Stat
from app.rules.house_rules import BurstDice, HouseRules
from app.rules.machines import Environment, Machine, Size
from app.rules.movement import routes
from app.rules.pilots import Pilot
from app.rules.units import Unit
from app.rules.weapons import Effect, Method, Weapon
from benchmarks.markdown import ms, print_table

RUNS = 200

HAWK = Weapon("hawk", Effect.PHYSICAL, Method.MELEE, (1, 1), Pool(35, 10), en=8)
GUN = Weapon("gun", Effect.PHYSICAL, Method.SHOOTING, (1, 4), Pool(24, 10), en=8, crit=19, shots=5)
VULCAN = replace(GUN, name="vulcan", dice=Pool(10, 6), shots=10)
BEAM = replace(GUN, name="beam", effect=Effect.BEAM, dice=Pool(40, 12), shots=3)
ZAKU = Machine(
    "Zaku II",
    hp=864,
    en=60,
    attack=13,
    defense=13,
    mobility=16,
    move=5,
    suited=(Environment.GROUND,),
    weapons=(HAWK, GUN, VULCAN, BEAM),
)
COVER = Modifier(Stat.AC, 2), Modifier(Stat.DAMAGE_TAKEN, -10, percent=True)
FOREST = CustomTerrain("Forest", Terrain.GROUND, move_cost=2, modifiers=COVER)
HOUSE_RULES = HouseRules(burst_dice=BurstDice.ONCE, disabling_counts=False)
PLACES = {"a": (0, 1), "b": (1, 0), "c": (2, 1)}


def main() -> None:
    blue = [Unit(name, "blue", ZAKU, Pilot(name), at, 864, 60, 100) for name, at in PLACES.items()]
    # A better pilot, so that the counter cannot reuse the attack's table of damage.
    red = Unit("target", "red", ZAKU, Pilot("Ace", melee=8), (1, 1), 864, 60, 100)
    battle = Battle(Board(("...",) * 3), {}).with_units(*blue, red)
    bursts = [Strike("a", "gun"), Strike("b", "vulcan"), Strike("c", "beam", mercy=True)]
    ruled = replace(battle, board=Board(("fff",) * 3, {"f": FOREST}), rules=HOUSE_RULES)
    print_table(
        ["attack", "median", "p95"],
        ["a Zaku's, with its counter", *timed(battle, countered([Strike("a", "hawk")]))],
        [
            "a burst in a forest, under house rules, with a counter",
            *timed(ruled, countered(bursts[:1])),
        ],
        ["three joint bursts, with a counter", *timed(battle, countered(bursts))],
    )
    print_table(
        ["legal cells on a 30×20 map with move costs", "median", "p95"],
        ["a Zaku, with Move 5", *timed_moves(ZAKU)],
        ["a ship, with Move 8", *timed_moves(replace(ZAKU, size=Size.SHIP, move=8))],
        ["a machine that can cross the whole map", *timed_moves(replace(ZAKU, move=99))],
    )


def countered(strikes: Sequence[Strike]) -> OpenAttack:
    counter = OpenAttack((Strike("target", "hawk"),), ("a",))
    return OpenAttack(
        tuple(strikes), ("target",), {"target": Reaction.COUNTER}, {"target": counter}
    )


def timed(battle: Battle, attack: OpenAttack) -> list[str]:
    return median_and_p95([cold_milliseconds(battle, attack) for _ in range(RUNS)])


def timed_moves(machine: Machine) -> list[str]:
    """Each run has a new map, so that nothing is cached."""
    rng, times = Random(0), []
    unit = Unit("a", "blue", machine, Pilot("a"), (14, 9), 864, 60, 100)
    others = [
        Unit(f"e{n}", "red", ZAKU, unit.pilot, (n % 20, n // 20), 864, 60, 100) for n in range(39)
    ]
    for _ in range(RUNS):
        rows = tuple("".join(rng.choices(".fh", [3, 2, 1], k=30)) for _ in range(20))
        board = Board(rows, {"f": FOREST, "h": replace(FOREST, name="Hills", move_cost=3)})
        battle = Battle(board, {}).with_units(unit, *others)
        start = perf_counter()
        list(routes(battle, unit, unit.mode))
        times.append((perf_counter() - start) * 1000)
    return median_and_p95(times)


def median_and_p95(times: Sequence[float]) -> list[str]:
    return [ms(median(times)), ms(quantiles(times, n=20)[-1])]


def cold_milliseconds(battle: Battle, attack: OpenAttack) -> float:
    clear_caches()
    start = perf_counter()
    attack_odds(battle, attack)
    return (perf_counter() - start) * 1000


if __name__ == "__main__":
    main()
