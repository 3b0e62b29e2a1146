"""Small, crowded battles that use every mechanic, and legal commands to play them with."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

from app.rules import commands as do
from app.rules import options
from app.rules.battle import Battle
from app.rules.board import Board, Direction, Square, Terrain
from app.rules.dice import LADDER, FairDice, Pool
from app.rules.footing import footing_of
from app.rules.house_rules import BurstDice, DelayLasts, HouseRules
from app.rules.initiative import begin
from app.rules.machines import SPANS, Environment, Machine, Size
from app.rules.pilots import Pilot
from app.rules.play import allowed, play
from app.rules.targeting import aimed_weapon
from app.rules.units import Mode, Unit
from app.rules.weapons import AreaWeapon, Effect, Method, Shape, Weapon
from tests.feats import random_gifts, random_modifier, terrain

# A kind of command is chosen before its details, or the many moves would drown the rest.
WEIGHTS = {"attack": 8, "move": 3, "launch": 3, "dock": 4, "counter": 3, "cover": 3, "fire": 3}


def random_battle(rng: Random) -> Battle:
    """A battle that has begun."""
    battle = Battle(_board(rng), {})
    sides = ["blue", "red", "green"][: rng.choice([2, 2, 3])]
    sizes = [Size.SHIP] * rng.choice([0, 1, 1, 2]) + [Size.LARGE] * rng.choice([0, 1, 2])
    sizes += [Size.NORMAL] * rng.randint(4, 7)
    gifts = Random("".join(battle.board.rows))
    with_feats = gifts.random() < 0.5
    for number, size in enumerate(sizes):
        unit = _unit(rng, f"u{number}", sides[number % len(sides)], size)
        if with_feats:
            unit = replace(unit, **random_gifts(gifts))
        battle = _deploy(rng, battle, unit)
    if gifts.random() < 0.5:
        battle = _with_house_rules(gifts, battle)
    if rng.random() < 0.3:
        battle = replace(battle, order=tuple(rng.sample(list(battle.units), len(battle.units))))
    return begin(battle, FairDice(rng)).battle


def random_command(battle: Battle, rng: Random) -> do.Command | None:
    """A legal command, but never `finish`. There is none once nobody is in action."""
    asked = list(options.questions(battle))
    if not asked:
        return None
    if battle.hidden and rng.random() < 0.1:
        reveal = do.Reveal(rng.choice(list(battle.hidden)))
        if allowed(battle, reveal):
            return reveal
    by_kind = defaultdict(list)
    while not by_kind:  # a unit that is outside an open joint attack may have nothing to do
        for command in offered(battle, battle.units[asked.pop(rng.randrange(len(asked)))]):
            by_kind[command.do].append(command)
    (kind,) = rng.choices(list(by_kind), [WEIGHTS.get(kind, 1) for kind in by_kind])
    return _embellished(rng, battle, rng.choice(by_kind[kind]), by_kind[kind])


def random_steps(seed, count):
    """Play a random battle, yielding each battle, its next command and the outcome."""
    rng = Random(seed)
    battle = random_battle(rng)
    for _ in range(count):
        command = random_command(battle, rng)
        if command is None:
            return
        outcome = play(battle, command, FairDice(rng))
        yield battle, command, outcome
        battle = outcome.battle


@cache
def sample_steps():
    """The steps of some thirty battles, played once for all the tests that read them."""
    return [step for seed in range(32) for step in random_steps(seed, 45)]


def offered(battle, unit):
    """All that `options` offers the unit, as commands."""
    go = do.Move if unit.aboard is None else do.Launch
    moves = [
        go(unit.id, to, mode) for mode in Mode for to in options.destinations(battle, unit, mode)
    ]
    return [*moves, *offered_but_moves(battle, unit)]


def offered_but_moves(battle, unit):
    delays = [do.Delay(unit.id, other) for other in options.delays(battle, unit)]
    return [*options.actions(battle, unit), *delays, *options.answers(battle, unit)]


def _embellished(rng, battle, command, of_its_kind):
    """Add what the options leave to the player: mercy, and a multi-lock's other targets."""
    if isinstance(command, do.Attack | do.Counter):
        command = replace(command, mercy=rng.random() < 0.2)
    if isinstance(command, do.Attack) and not command.joint:
        in_reach = [
            other.targets[0]
            for other in of_its_kind
            if other.weapon == command.weapon and not other.joint
        ]
        locks = aimed_weapon(battle.units[command.unit], command.weapon).locks
        command = replace(command, targets=tuple(rng.sample(in_reach, min(locks, len(in_reach)))))
    return command


def _board(rng):
    width, height = rng.randint(7, 9), rng.randint(6, 8)
    background = rng.choice("..*~^")
    cells = [[background] * width for _ in range(height)]
    for _ in range(rng.randint(2, 5)):
        terrain = rng.choice(list(Terrain))
        span = 1 if terrain is Terrain.BLOCKED else rng.randint(1, 4)
        corner = rng.randint(0, width - span), rng.randint(0, height - span)
        for x, y in Square(*corner, span).cells:
            cells[y][x] = terrain.value
    return Board(tuple("".join(row) for row in cells))


def _with_house_rules(rng, battle):
    """Adds all that is ours: switches, the GM's terrain, facings and limited weapons."""
    rules = HouseRules(
        area_morale=rng.random() < 0.5,
        burst_dice=rng.choice(list(BurstDice)),
        disabling_counts=rng.random() < 0.5,
        delay_lasts=rng.choice(list(DelayLasts)),
        counters_per_round=rng.choice([None, 0, 1, 1, 2]),
        en_per_round=rng.choice([0, 10]),
    )
    units, hidden = (
        {key: _limited(rng, unit) for key, unit in group.items()}
        for group in (battle.units, battle.hidden)
    )
    return replace(
        battle, board=_overgrown(rng, battle.board), units=units, hidden=hidden, rules=rules
    )


def _overgrown(rng, board):
    """Each cell keeps its base, so that every unit still fits where it is."""
    cells = list(product(range(board.width), range(board.height)))
    for number in range(rng.randint(1, 4)):
        base = board.terrain(rng.choice(cells))
        patch = [cell for cell in cells if board.terrain(cell) is base and rng.random() < 0.4]
        modifiers = [random_modifier(rng) for _ in range(rng.randint(0, 3))]
        if base is not Terrain.BLOCKED:
            cost = rng.choice([1, 2, 2, 3, 9])
            board = board.painted(
                patch, terrain(*modifiers, base=base, cost=cost, name=f"t{number}")
            )
    return board


def _limited(rng, unit):
    weapons = tuple(
        replace(weapon, ammo=rng.choice([None, 1, 2]), min_mp=rng.choice([None, None, 100, 120]))
        for weapon in unit.machine.weapons
    )
    machine = replace(unit.machine, weapons=weapons)
    return replace(unit, machine=machine, facing=rng.choice(list(Direction)))


def _deploy(rng, battle, unit):
    """Put the unit aboard a ship, in hiding or on the board. One with no room stays out."""
    ships = [
        other.id
        for other in battle.on_board
        if other.machine.size is Size.SHIP and other.side == unit.side
    ]
    if ships and unit.machine.size is not Size.SHIP and rng.random() < 0.3:
        return battle.with_units(replace(unit, aboard=rng.choice(ships), hp=unit.machine.hp))
    board = battle.board
    places = [
        replace(unit, at=(x, y))
        for y in range(board.height)
        for x in range(board.width)
        if board.fits(unit.square_at((x, y))) and battle.is_free(unit.square_at((x, y)))
    ]
    if not places:
        return battle
    tries = rng.choices(places, k=rng.choice([1, 4]))
    unit = min(tries, key=lambda placed: footing_of(board, placed).rank)
    if len(battle.units) >= 3 and rng.random() < 0.2:
        return replace(battle, hidden={**battle.hidden, unit.id: unit})
    return battle.with_units(unit)


def _unit(rng, name, side, size):
    machine, pilot = _machine(rng, size), _pilot(rng)
    mp = rng.choice([0, 10, 20, 50, 100, 100, 150, 190, 200])
    return Unit(
        id=name,
        side=side,
        machine=machine,
        pilot=pilot,
        at=None,
        hp=rng.choices([machine.hp, rng.randint(1, 60), rng.randint(-99, 0)], [7, 2, 1])[0],
        en=rng.choice([machine.en, machine.en, rng.randint(0, machine.en)]),
        mp=mp if pilot.named else None,
        mode=rng.choice([Mode.WALK, *Mode]),
    )


def _pilot(rng):
    return Pilot(
        "Pilot",
        *(rng.randint(0, 20) for _ in range(4)),
        named=rng.random() < 0.8,
        feats=rng.choice([(), ("newtype",), ("cyber_newtype",)]),
    )


def _machine(rng, size):
    suits = {where: rng.choices(["full", "half", None], [6, 2, 2])[0] for where in Environment}
    weapons = [_weapon(rng, f"weapon{number}") for number in range(rng.randint(2, 3))]
    if rng.random() < 0.4:
        weapons.append(_area_weapon(rng))
    hull = Square(0, 0, SPANS[size]).cells
    return Machine(
        "Machine",
        hp=rng.randint(80, 400),
        en=rng.randint(30, 80),
        attack=rng.randint(8, 18),
        defense=rng.randint(8, 18),
        mobility=rng.randint(0, 25),
        move=rng.choice([0, 1, 2, 3, 3, 4, 4, 5]),
        suited=tuple(where for where, suit in suits.items() if suit == "full"),
        half_suited=tuple(where for where, suit in suits.items() if suit == "half"),
        weapons=tuple(weapons),
        size=size,
        shield=rng.random() < 0.6,
        weak_points=tuple(rng.sample(hull, 2)) if size is Size.SHIP else (),
        life_support=rng.random() < 0.7,
    )


def _weapon(rng, name):
    method = rng.choice([Method.SHOOTING, *Method])
    nearest = 1 if method is Method.MELEE else rng.randint(1, 2)
    return Weapon(
        name,
        rng.choice(list(Effect)),
        method,
        (nearest, nearest + rng.randint(0, 1 if method is Method.MELEE else 4)),
        Pool(rng.randint(2, 14), rng.choice(LADDER)),
        en=rng.randint(0, 15),
        ab=rng.randint(-6, 4),
        crit=rng.choice([20, 20, 19, 15]),
        shots=rng.choice([1, 1, 1, 2, 3]),
        locks=rng.choice([1, 1, 2, 3]),
    )


def _area_weapon(rng):
    shape = rng.choice(list(Shape))
    return AreaWeapon(
        "map",
        shape,
        reach=rng.randint(1, 3),
        damage=rng.randint(20, 250),
        en=rng.randint(10, 30),
        range=(rng.randint(0, 2), rng.randint(2, 4)) if shape is Shape.BLAST else (0, 0),
    )
