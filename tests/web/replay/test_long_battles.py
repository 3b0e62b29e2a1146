"""A battle too long to read in a thread."""

import pytest

from tests.battle_files import battle_file


@pytest.mark.slow
def test_its_replay_is_whole_and_goes_on_with_the_battle(campaign):
    battle, gm = campaign.start(battle_file("A.....b")), campaign.gm.visitor()
    for turn in range(1010):
        campaign.gm.do(battle, "end", unit="Ab"[turn % 2])

    catching_up = gm.post(f"/b/{battle}/catch-up", data={"after": 900, "step": 1011})
    assert "after=900" in catching_up.headers["location"]  # Only the replay reads the battle.
    page = gm.get(catching_up.headers["location"]).text
    assert ('max="1011"' in page, 'value="900"' in page) == (True, True)
    campaign.gm.do(battle, "end", unit="A")
    assert 'max="1012"' in gm.get(f"/b/{battle}/replay").text
