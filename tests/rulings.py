"""Overrides, played on drawn battles or chosen at random."""

from app.formats.mission import Zone
from app.formats.writing import machine_document, pilot_document
from app.rules.board import Direction, Square, Terrain
from app.rules.reactions import waiting
from app.rules.units import Departure, Mode
from app.table.commands import COMMANDS
from app.table.overrides.apply import apply_override
from tests.boards import dice
from tests.random_battles import random_battle

ZONES = {"corner": Zone(tuple(Square(0, 0, 4).cells))}


def ruled(battle, do, *rolls, **fields):
    """The battle after an override, and the kinds of its events."""
    scripted = dice(*rolls)
    after, events = apply_override(
        battle, COMMANDS.read({"do": do, **fields}), "9", scripted, ZONES
    )
    scripted.check_used_up()
    return after, [event.kind for event in events]


def sheets(machine, pilot):
    return {"machine": machine_document(machine), "pilot": pilot_document(pilot)}


def random_override(battle, rng):
    """Legal or not, and more often than not aimed at whoever is in the open attack."""
    attack = battle.attack or battle.joint
    everyone = [*battle.units, *battle.hidden]
    involved = [*attack.attackers, *attack.targets] if attack else []
    involved += [coverer.unit for coverer in attack.coverers.values()] if attack else []
    involved += [*waiting(battle), *attack.reactions] * 2 if attack else []
    pool = involved if involved and rng.random() < 0.7 else everyone
    units = rng.choices(pool, k=rng.choice([1, 1, 2, 3]))
    side = rng.choice(["blue", "red", "green"])

    def cell():
        return rng.randrange(battle.board.width), rng.randrange(battle.board.height)

    def some_sheets():
        donor = rng.choice(list(random_battle(rng).units.values()))
        return sheets(donor.machine, donor.pilot)

    def modifier():
        return {
            "changes": rng.choice(["ab", "move", "range", "en_cost"]),
            "by": rng.choice([-9, -1, 2, 40]),
        }

    if side in battle.side_influences and rng.random() < 0.5:
        # Empty the side, and then lift its modifier.
        on_side = [unit.id for unit in battle.everyone.values() if unit.side == side]
        emptying = {"do": "set", "units": on_side, "side": "green"}
        lifting = {"do": "lift", "name": "Fog", "sides": [side]}
        return COMMANDS.read(emptying if on_side else lifting)

    do, fields = rng.choice(
        [
            ("set", lambda: {"units": units, "hp": rng.choice([0, -100, 50, "+500", "-120"])}),
            ("set", lambda: {"units": units, "hp": rng.choice([-500, 1]), "at": cell()}),
            ("set", lambda: {"units": units, "en": rng.choice([0, "+50"])}),
            ("set", lambda: {"units": units, "mp": rng.choice([0, 100, 200])}),
            ("set", lambda: {"units": units, "at": cell()}),
            ("set", lambda: {"units": units, "mode": rng.choice(list(Mode))}),
            ("set", lambda: {"units": units, "side": side}),
            ("set", lambda: {"units": units, "facing": rng.choice(list(Direction))}),
            ("extra_turn", lambda: {"units": units}),
            ("say", lambda: {"unit": rng.choice([None, *units]), "text": "Go!"}),
            ("set_turn", lambda: {"units": units, "finished": rng.random() < 0.5}),
            ("reorder", lambda: {"units": units, "before": rng.choice([None, *everyone])}),
            (
                "add",
                lambda: some_sheets() | {"side": side, "at": cell(), "hidden": rng.random() < 0.3},
            ),
            ("bring_in", lambda: {"units": list(battle.hidden)[:2] or units}),
            ("discard", lambda: {"units": list(battle.hidden)[-1:] or units}),
            ("leave", lambda: {"units": units[:1], "how": rng.choice(list(Departure))}),
            ("refit", lambda: some_sheets() | {"unit": units[0], "fresh": rng.random() < 0.5}),
            (
                "paint",
                lambda: {
                    "cells": [cell() for _ in range(12)],
                    "terrain": rng.choice(
                        [
                            *Terrain,
                            {"name": "Bog", "base": ".", "move_cost": 3, "modifiers": [modifier()]},
                        ]
                    ),
                },
            ),
            (
                "impose",
                lambda: {"name": "Fog", "modifiers": [modifier()], "units": units, "rounds": 1},
            ),
            ("impose", lambda: {"name": "Fog", "modifiers": [modifier()], "sides": [side]}),
            ("impose", lambda: {"name": "Fog", "modifiers": [modifier()], "zones": ["corner"]}),
            ("lift", lambda: {"name": "Fog", "units": everyone, "zones": ["corner"]}),
        ]
    )
    return COMMANDS.read({"do": do, **fields()})
