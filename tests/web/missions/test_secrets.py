"""A mission's secrets change no byte of a player's pages, API, replay or report."""

from tests.battle_files import battle_file
from tests.web.replay.test_secrets import MOVE, retold
from tests.web.test_secrets import seen_after

HOLD_OUT = {"winner": "blue", "text": "Hold out", "when": {"round": 8}}
PLAIN = {"objectives": [HOLD_OUT]}
SECRETS = {
    "terrains": {"L": {"name": "Lava", "base": "."}},
    "zones": {"trap": {"cells": [[1, 0]], "secret": True}},
    "objectives": [
        HOLD_OUT,
        {"winner": "red", "text": "Ambush", "when": {"round": 5}, "secret": True},
        {"winner": "blue", "text": "Flee", "when": {"round": 4}, "off": True},
    ],
    "triggers": [
        {
            "when": {"units": ["A"], "in": "trap"},
            "then": [
                {"do": "set", "units": ["s"], "hp": "-5"},
                {"do": "say", "unit": "s", "text": "Got you"},
            ],
        },
        {"when": {"round": 3}, "then": [{"do": "paint", "cells": [[0, 0]], "terrain": "L"}]},
    ],
}


def plain(**owner):
    return battle_file("A... ...b", A=owner) | PLAIN


def with_secrets(**owner):
    return battle_file("A..s ...b", A=owner, s={"hidden": True}) | SECRETS


def test_in_a_battle_by_post(server):
    def seen(file):
        commands = [{"do": "pace", "pace": "post"}, MOVE]
        return seen_after(server, lambda ann: file(owner=ann.id), lambda _: commands)

    assert seen(with_secrets) == seen(plain)


def test_afterwards(server):
    assert retold(server, with_secrets(), [MOVE]) == retold(server, plain(), [MOVE])
