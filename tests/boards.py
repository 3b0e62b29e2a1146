"""Battles drawn as text.

A capital letter is a blue unit and a small one is red. Each stands on `terrain` unless it is given
what is `under` it, and is a rookie in a Zaku II unless a keyword of its name says otherwise:

    drawn("A.b", b={"hp": 1, "machine": zaku(shield=False)})

A big machine is drawn by its top-left cell. The order is alphabetical unless one is given.
A digit is a cell of the GM's terrain: `drawn("A1b", terrains={"1": FOREST})`. `rules` has switches.
"""

from dataclasses import replace

from app.formats.script import ScriptedDice, read_rolls
from app.rules.battle import Battle
from app.rules.board import Board
from app.rules.dice import Pool
from app.rules.events import Outcome
from app.rules.house_rules import HouseRules
from app.rules.initiative import begin
from app.rules.machines import Environment, Machine, Size
from app.rules.pilots import Pilot
from app.rules.play import check, play
from app.rules.refusals import refusal_of
from app.rules.units import Unit
from app.rules.weapons import Effect, Method, Weapon

HAWK = Weapon("hawk", Effect.PHYSICAL, Method.MELEE, (1, 1), Pool(35, 10), en=8)
GRENADE = Weapon("grenade", Effect.PHYSICAL, Method.SHOOTING, (3, 3), Pool(60, 10), en=22, ab=-10)
GUN = Weapon("gun", Effect.PHYSICAL, Method.SHOOTING, (2, 4), Pool(24, 10), en=8, ab=-2, crit=19)
BAZOOKA = Weapon("bazooka", Effect.PHYSICAL, Method.SHOOTING, (3, 5), Pool(40, 10), en=16, ab=-5)
ZAKU = Machine(
    "Zaku II",
    hp=864,
    en=60,
    attack=13,
    defense=13,
    mobility=16,
    move=5,
    shield=True,
    suited=(Environment.SPACE, Environment.GROUND),
    half_suited=(Environment.UNDERWATER,),
    weapons=(HAWK, GRENADE, GUN, BAZOOKA),
)
FLYER = replace(ZAKU, suited=(*ZAKU.suited, Environment.AIR))
LARGE = replace(ZAKU, size=Size.LARGE)
SHIP = replace(ZAKU, size=Size.SHIP)
ROOKIE = Pilot("Rookie")


def zaku(**changes):
    return replace(ZAKU, **changes)


def armed(weapon, **changes):
    """A Zaku II that carries only this weapon, with those changes to it."""
    return zaku(weapons=(replace(weapon, **changes),))


def rookie(**changes):
    return replace(ROOKIE, **changes)


def drawn(picture, *, order=None, terrain=".", terrains=None, rules=None, **specs):
    rows, units, hidden = [], {}, {}
    for y, line in enumerate(picture.split()):
        row = ""
        for x, sign in enumerate(line):
            if sign.isalpha():
                spec = dict(specs.get(sign, {}))
                row += spec.pop("under", terrain)
                place = hidden if spec.pop("hidden", False) else units
                place[sign] = _unit(sign, (x, y), spec)
            else:
                row += sign
        rows.append(row)
    units = dict(sorted(units.items(), key=lambda item: item[0].lower()))
    board, switches = Board(tuple(rows), terrains or {}), HouseRules(**rules or {})
    battle = Battle(board, units, hidden, order=tuple(order or units), rules=switches)
    return begin(battle, dice()).battle


def dice(*rolls):
    return ScriptedDice(read_rolls(rolls))


def played(battle, *steps):
    """Play commands in turn. The rolls that a command must use, and no others, follow it."""
    return _outcome(battle, steps).battle


def happened(battle, *steps, kind=None):
    """The events of playing those steps, or only those of one kind."""
    return [event for event in _outcome(battle, steps).events if kind in (None, event.kind)]


def refusal(battle, command):
    """The reason why the command is refused, or None if it is legal."""
    refused = refusal_of(check, battle, command)
    return refused and refused.reason


def _outcome(battle, steps):
    steps, outcome = list(steps), Outcome(battle)
    while steps:
        command, rolls = steps.pop(0), []
        while steps and isinstance(steps[0], str):
            rolls.append(steps.pop(0))
        scripted = dice(*rolls)
        outcome = outcome.then(play(outcome.battle, command, scripted))
        scripted.check_used_up()
    return outcome


def _unit(name, at, spec):
    machine, pilot = spec.pop("machine", ZAKU), spec.pop("pilot", ROOKIE)
    fields = {
        "side": "blue" if name.isupper() else "red",
        "hp": machine.hp,
        "en": machine.en,
        "mp": 100 if pilot.named else None,
    }
    return Unit(id=name, machine=machine, pilot=pilot, at=at, **(fields | spec))
