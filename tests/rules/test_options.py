"""What is offered is exactly what is accepted, and a refusal changes nothing and rolls no die."""

from dataclasses import replace
from functools import partial
from itertools import cycle, product
from random import Random

from app.rules import commands as do
from app.rules import options
from app.rules.board import Direction
from app.rules.dice import FairDice
from app.rules.footing import Footing, allowance, footing_at, footing_of
from app.rules.modifiers import move_of
from app.rules.play import play
from app.rules.refusals import Refusal
from app.rules.units import Mode
from app.rules.weapons import Shape
from tests.random_battles import offered, offered_but_moves, sample_steps


class CountedDice:
    def __init__(self):
        self.thrown, self._fair = 0, FairDice(Random(0))

    def throw(self, pool):
        self.thrown += 1
        return self._fair.throw(pool)


def accepted(battle, commands):
    legal, dice, before = set(), CountedDice(), repr(battle)
    for command in commands:
        thrown = dice.thrown
        try:
            play(battle, command, dice)
        except Refusal:
            assert dice.thrown == thrown
        else:
            legal.add(command)
    assert repr(battle) == before
    return legal


def cells_and_beyond(board):
    return list(product(range(-1, board.width + 1), range(-1, board.height + 1)))


def all_but_moves(battle, unit):
    me, anyone = unit.id, [*battle.units, *battle.hidden]
    yield from (kind(me) for kind in (do.End, do.Fire, do.Cancel, do.Shield, do.Evade, do.Decline))
    yield from (do.Use(me, feat.name) for feat in unit.feats)
    for other in anyone:
        yield from (do.Dock(me, other), do.Delay(me, other))
        yield from (do.Cover(me, other), do.Cover(me, other, shield=True))
        for weapon in unit.machine.weapons:
            yield do.Counter(me, weapon.name, other)
            yield do.Attack(me, weapon.name, (other,))
            yield do.Attack(me, weapon.name, (other,), joint=True)
    for weapon in unit.machine.weapons:
        yield do.AreaAttack(me, weapon.name)
    for weapon in unit.machine.area_weapons:
        if weapon.shape is Shape.LINE:
            yield from (do.AreaAttack(me, weapon.name, direction=way) for way in Direction)
        if weapon.shape is Shape.BLAST:
            yield from (
                do.AreaAttack(me, weapon.name, at=at) for at in cells_and_beyond(battle.board)
            )


def all_ways_to_go(battle, unit, go, modes=Mode):
    return [go(unit.id, to, mode) for to in cells_and_beyond(battle.board) for mode in modes]


def test_the_actions_and_answers_offered_to_the_unit_that_decides_are_those_accepted():
    for battle, command, _ in sample_steps()[::6]:
        if unit := battle.units.get(command.unit):
            listed = set(offered_but_moves(battle, unit))
            assert listed == accepted(battle, all_but_moves(battle, unit))


def test_a_unit_that_is_not_asked_is_offered_nothing_and_may_do_nothing():
    for battle, _, _ in sample_steps()[::40]:
        for unit in battle.units.values():
            if unit.id not in options.questions(battle):
                ways = [go(unit.id, unit.at or (0, 0), Mode.FLY) for go in (do.Move, do.Launch)]
                assert offered(battle, unit) == []
                assert accepted(battle, [*all_but_moves(battle, unit), *ways]) == set()


def test_the_launches_offered_are_those_accepted():
    launches = [step for step in sample_steps() if step[1].do == "launch"]
    for battle, command, _ in launches[::2]:
        unit = battle.units[command.unit]
        listed = {each for each in offered(battle, unit) if each.do == "launch"}
        assert listed == accepted(battle, all_ways_to_go(battle, unit, do.Launch))


def test_the_moves_offered_are_those_accepted():
    for (battle, command, _), mode in zip(sample_steps()[::35], cycle(Mode)):
        if unit := battle.units.get(command.unit):
            moves = [each for each in offered(battle, unit) if each.do == "move"]
            listed = {move for move in moves if move.mode is mode}
            assert listed == accepted(battle, all_ways_to_go(battle, unit, do.Move, [mode]))


def cost_of(battle, unit, mode, path):
    def cost_at(cell):
        terrain = battle.board.custom_terrain(cell)
        above = terrain and mode is Mode.FLY and terrain.base in ".~"
        return terrain.move_cost if terrain and not above else 1

    return sum(max(map(cost_at, unit.square_at(corner).cells)) for corner in path[1:])


def legal_paths(battle, unit, mode):
    """Every path of rules 4.1 to 4.4, found by walking them all."""
    others = [other for other in battle.on_board if other.id != unit.id]

    def touching(cell):
        return [other for other in others if unit.square_at(cell).distance(other.square) == 0]

    machine = replace(unit.machine, move=move_of(battle.board, unit, mode))
    limits = {
        cell: allowance(machine, footing_at(battle.board, unit.machine, cell, mode))
        for cell in cells_and_beyond(battle.board)
        if battle.board.fits(unit.square_at(cell))
        and all(other.side == unit.side for other in touching(cell))
        and footing_at(battle.board, unit.machine, cell, mode).may_move
    }

    def is_short_enough(path):
        limit = min(limits[cell] for cell in path)
        return cost_of(battle, unit, mode, path) <= limit or (len(path) == 2 and limit >= 1)

    def walk(path):
        if path[-1] in limits and is_short_enough(path):
            yield path
            x, y = path[-1]
            for step in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - set(path):
                yield from walk((*path, step))

    paths = set(walk((unit.at,)))
    if footing_of(battle.board, unit) is Footing.STRANDED:
        paths &= {(unit.at,)} if mode is Mode.FLY else set()
    ends = {cell for cell in limits if not touching(cell)}
    return {path for path in paths if path[-1] in ends and (len(path) > 1 or mode is not unit.mode)}


def test_the_destinations_offered_are_the_ends_of_all_legal_paths_each_by_its_cheapest():
    moves = [step for step in sample_steps() if step[1].do == "move"]
    for (battle, command, _), mode in product(moves[::3], Mode):
        unit = battle.units[command.unit]
        paths = legal_paths(battle, unit, mode)
        routes = options.destinations(battle, unit, mode)
        assert set(routes) == {path[-1] for path in paths}
        assert set(routes.values()) <= paths
        cost = partial(cost_of, battle, unit, mode)
        assert all(cost(routes[path[-1]]) <= cost(path) for path in paths)
