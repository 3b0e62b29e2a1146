"""The careful cover order guards the unit that the mission is about."""

import pytest

from tests.battle_files import STRIKE
from tests.games import mission, objective

SAFE = {"machine": {"hp": 100_000}}
FALLS = {"units": ["b"], "status": ["disabled", "destroyed"]}


@pytest.mark.parametrize(
    ("target", "coverer", "secret", "covers"),
    [
        (SAFE, SAFE, False, 1),
        (SAFE, {"hp": 50}, False, 0),
        (SAFE, SAFE, True, 0),
        (SAFE | {"owner": "bo"}, SAFE, False, 0),
    ],
    ids=["an NPC", "at a risk", "a secret objective", "a player"],
)
def test_an_npc_whose_fall_is_known_to_lose_is_covered_early(target, coverer, secret, covers):
    objectives = [objective("blue", FALLS, secret=secret)]
    game = mission("Abc", objectives=objectives, A=SAFE, b=target, c=coverer | {"owner": "mei"})

    game = game.do("pace", pace="post").send(STRIKE)

    assert (len(game.told("covered")), len(game.told("declined"))) == (covers, 1 - covers)
