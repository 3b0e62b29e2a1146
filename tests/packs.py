"""A small adventure pack: a win leads from the Pass to the Summit, and a loss to the Ravine."""

from base64 import b64encode
from copy import deepcopy

from tests.battle_files import ZAKU
from tests.pictures import plain

DOWN = ["disabled", "destroyed"]
SCORES = {"melee": 10, "shooting": 10, "evasion": 10, "awakening": 5}


def unit(key, side, pilot, at, **more):
    return {"id": key, "side": side, "machine": "zaku", "pilot": pilot, "at": at, **more}


def battle(title):
    return {
        "format": 1,
        "title": title,
        "map": ["........", "...F...."],
        "terrains": {"F": {"name": "Marsh", "base": ".", "move_cost": 2}},
        "units": [
            unit("one", "blue", "ren", [0, 0], seat=True),
            unit("two", "blue", "kai", [0, 1], seat=True),
            unit("a", "red", "grunt", [7, 0], masked=True),
            unit("b", "red", "grunt", [7, 1], min_players=2),
        ],
        "order": ["one", "two", "a", "b"],
        "objectives": [
            {"winner": "blue", "text": "Win", "when": {"units": ["a", "b"], "status": DOWN}},
            {"winner": "red", "text": "Lose", "when": {"side": "blue", "status": DOWN}},
        ],
    }


def small_pack():
    ability = {"kind": "ability", "modifiers": [{"changes": "move", "by": 1}]}
    return {
        "format": "sortie-pack",
        "version": 1,
        "title": "Over the Top",
        "intermission": True,
        "machines": {"zaku": deepcopy(ZAKU), "prize": deepcopy(ZAKU) | {"name": "Prize"}},
        "pilots": {
            "ren": {"name": "Ren", **SCORES, "feats": ["Sharp"]},
            "kai": {"name": "Kai", **SCORES, "melee": 20},
            "grunt": {"name": "Grunt", "named": False, **SCORES},
        },
        "feats": {"Sharp": {"modifiers": [{"changes": "ab", "by": 1}]}, "Rocket": ability},
        "ready_made": [{"pilot": "ren", "machine": "zaku"}, {"pilot": "kai", "machine": "zaku"}],
        "speakers": {
            "oda": {"name": "Oda", "labels": {"zh": "织田"}, "portrait": "oda"},
            "ghost": {"name": "Ghost", "enemy": True},
        },
        "episodes": [
            {
                "id": "pass",
                "battle": battle("The Pass"),
                "before": [{"speaker": "oda", "text": "Clear it.", "texts": {"zh": "打通。"}}],
                "after_win": [{"text": "The road is open."}],
                "after_loss": [{"text": "They fell back."}],
                "on_win": "summit",
                "on_loss": "ravine",
                "rewards": {"machines": ["prize"], "parts": ["Rocket"]},
            },
            {"id": "ravine", "battle": battle("The Ravine")},
            {
                "id": "summit",
                "battle": battle("The Summit"),
                "before": [{"speaker": "ghost", "text": "I was waiting."}],
            },
        ],
        "pictures": {"oda": b64encode(plain()).decode()},
    }
