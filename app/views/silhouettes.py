"""The drawings and the colours that a machine can have, and which of them it gets."""

from typing import NamedTuple

from app.formats.name_hints import apparent_paint, apparent_silhouette
from app.locales.language import Message
from app.rules.machines import Environment, Machine, Paint, Size
from app.rules.weapons import Effect, Method


class Silhouette(NamedTuple):
    caption: Message
    usual_paint: Paint


# Each is a symbol in both static/symbols.svg and static/art/machines.svg.
SILHOUETTES = {
    "grunt": Silhouette(Message("Trooper"), Paint.GREEN),
    "guard": Silhouette(Message("Shield bearer"), Paint.IVORY),
    "hero": Silhouette(Message("Hero"), Paint.WHITE),
    "ace": Silhouette(Message("Ace"), Paint.BLUE),
    "lancer": Silhouette(Message("Lancer"), Paint.RED),
    "hover": Silhouette(Message("Hover suit"), Paint.VIOLET),
    "sniper": Silhouette(Message("Sniper suit"), Paint.BLACK),
    "cannon": Silhouette(Message("Artillery"), Paint.ORANGE),
    "tank": Silhouette(Message("Tank"), Paint.BLUE),
    "pod": Silhouette(Message("Pod"), Paint.GREY),
    "amphibious": Silhouette(Message("Amphibian"), Paint.GOLD),
    "clawed": Silhouette(Message("Clawed amphibian"), Paint.TEAL),
    "flyer": Silhouette(Message("Fighter"), Paint.OLIVE),
    "bomber": Silhouette(Message("Bomber"), Paint.VIOLET),
    "large": Silhouette(Message("Heavy"), Paint.OLIVE),
    "remote": Silhouette(Message("Mobile armour"), Paint.TEAL),
    "ship": Silhouette(Message("Ship"), Paint.WHITE),
    "cruiser": Silhouette(Message("Cruiser"), Paint.GREEN),
    "truck": Silhouette(Message("Truck"), Paint.SAND),
    "car": Silhouette(Message("Armoured car"), Paint.OLIVE),
    "helicopter": Silhouette(Message("Helicopter"), Paint.GREEN),
    "turret": Silhouette(Message("Turret"), Paint.GREY),
    "base": Silhouette(Message("Military base"), Paint.GREY),
    "building": Silhouette(Message("Building"), Paint.SAND),
}

PAINTS = {
    Paint.WHITE: Message("White paint"),
    Paint.IVORY: Message("Ivory paint"),
    Paint.GREY: Message("Grey paint"),
    Paint.BLACK: Message("Black paint"),
    Paint.RED: Message("Red paint"),
    Paint.PINK: Message("Pink paint"),
    Paint.ORANGE: Message("Orange paint"),
    Paint.GOLD: Message("Gold paint"),
    Paint.SAND: Message("Sand paint"),
    Paint.OLIVE: Message("Olive paint"),
    Paint.GREEN: Message("Green paint"),
    Paint.TEAL: Message("Teal paint"),
    Paint.BLUE: Message("Blue paint"),
    Paint.VIOLET: Message("Violet paint"),
}

_LONG_RANGE = 7


def silhouette_of(machine: Machine, *, awakened: bool = False) -> str:
    return apparent_silhouette(machine) or _by_figures(machine, awakened)


def paint_of(machine: Machine, *, awakened: bool = False) -> Paint:
    silhouette = SILHOUETTES[silhouette_of(machine, awakened=awakened)]
    return apparent_paint(machine) or silhouette.usual_paint


def _by_figures(machine: Machine, awakened: bool) -> str:
    if machine.move == 0:
        if not machine.weapons:
            return "building"
        return "turret" if machine.size is Size.NORMAL else "base"
    if machine.size is not Size.NORMAL:
        return machine.size.value
    melee = any(weapon.method is Method.MELEE for weapon in machine.aimed_weapons)
    if Environment.AIR in machine.suited and not melee:
        return "flyer"
    if Environment.UNDERWATER in machine.suited:
        return "amphibious"
    if not machine.weapons:
        return "truck" if Environment.GROUND in machine.suited else "pod"
    if awakened:
        return "ace"
    beams = any(weapon.effect is Effect.BEAM for weapon in machine.aimed_weapons)
    if any(weapon.range[1] >= _LONG_RANGE for weapon in machine.aimed_weapons):
        return "sniper" if beams else "cannon"
    return "hero" if beams else "grunt"
