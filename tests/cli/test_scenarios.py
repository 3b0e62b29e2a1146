"""`sortie scenarios`, as a real process."""

import os
import subprocess

from app.content.scenarios import shipped_battles
from app.formats.battle_file import read_scenario
from tests.servers import SORTIE


def scenarios(*key):
    """On a console that has no Chinese."""
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    return subprocess.run(
        [*SORTIE, "scenarios", *key], capture_output=True, encoding="utf-8", env=environment
    )


def test_it_lists_all_eleven_keys_one_a_line():
    result = scenarios()
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.splitlines() == list(shipped_battles())
    assert len(shipped_battles()) == 11


def test_it_prints_an_episode_as_a_whole_battle_file_for_a_full_table():
    result = scenarios("by-hand")
    assert (result.returncode, result.stderr) == (0, "")
    scenario = read_scenario(result.stdout.encode())
    assert dict(scenario.labels) == {"zh": "亲启"}
    assert [seat.side for seat in scenario.seat_pieces] == ["blue"] * 4
    assert scenario.masked == ("lighthouse",)


def test_an_unknown_key_is_refused_with_the_known_ones():
    result = scenarios("last-sortie")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("There is no scenario 'last-sortie'. Use one of: first-sortie,")
