import json
import subprocess
import sys

import pytest

ATTACK = {"do": "attack", "unit": "a", "weapon": "club", "targets": ["b"]}


def battle_file(path, steps, **weapon):
    club = {"name": "club", "effect": "physical", "method": "melee", "range": [1, 1], "en": 0}
    figures = {"hp": 4, "en": 0, "attack": 1, "defense": 1, "mobility": 15, "move": 1}
    machine = {"name": "M", **figures, "suited": ["ground"], "weapons": [club | weapon]}
    pilot = {"name": "P", "melee": 5, "shooting": 5, "evasion": 5, "awakening": 5}
    units = [
        {"id": name, "side": name, "machine": "m", "pilot": "p", "at": [x, 0]}
        for x, name in enumerate("ab")
    ]
    sheets = {"machines": {"m": machine}, "pilots": {"p": pilot}}
    document = {"format": 1, "map": [".."], **sheets, "units": units, "order": ["a", "b"]}
    path.write_text(json.dumps({**document, "steps": steps}))
    return path


def sortie_play(*files):
    command = [sys.executable, "-m", "app", "play", *files]
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    return process, [json.loads(line) for line in process.stdout.splitlines()]


def test_a_step_that_asks_gets_its_forecast(tmp_path):
    steps = [
        ATTACK,
        {"do": "shield", "unit": "b", "forecast": True},
        {"do": "evade", "unit": "b", "forecast": True, "rolls": ["1d20=1"]},
    ]
    process, [line] = sortie_play(battle_file(tmp_path / "duel.json", steps, dice="1d6"))
    declared, refused, rolled = line["steps"]
    unharmed = {"disabled": 0, "destroyed": 0, "hp": 4}

    assert process.returncode == 0
    assert "forecast" not in declared
    assert refused["refused"]
    assert refused["forecast"] == {"a": unharmed, "b": unharmed}
    assert rolled["forecast"]["a"] == unharmed
    # 9 to 19 hit with a d6, and 20 with a d8.
    assert rolled["forecast"]["b"] == pytest.approx(
        {"disabled": 0.55 * 3 / 6 + 0.05 * 5 / 8, "destroyed": 0, "hp": 4 - 0.55 * 3.5 - 0.05 * 4.5}
    )


def test_a_forecast_too_large_is_that_files_error_and_the_next_still_runs(tmp_path):
    steps = [ATTACK, {"do": "evade", "unit": "b", "forecast": True}]
    vast = battle_file(tmp_path / "vast.json", steps, dice="1000d20", shots=100)
    process, lines = sortie_play(vast, battle_file(tmp_path / "small.json", [ATTACK], dice="1d6"))
    error = f"{vast}: steps[1].forecast: this attack is too large for exact odds"

    assert process.returncode == 1
    assert process.stderr == error + "\n"
    assert lines[0] == {"error": error}
    assert lines[1]["steps"][0]["refused"] is None
