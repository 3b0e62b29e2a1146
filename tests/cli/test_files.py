import pytest

from app.cli.terminal import LARGEST_BATTLE_FILE_MB, LARGEST_SHEETS_FILE_MB
from tests.foreign_maps import uvtt
from tests.formats.skirmish import TEXT


@pytest.mark.parametrize(
    ("command", "limit"),
    [
        ("play", LARGEST_BATTLE_FILE_MB),
        ("simulate", LARGEST_BATTLE_FILE_MB),
        ("sheets", LARGEST_SHEETS_FILE_MB),
    ],
)
def test_a_file_past_the_limit_is_refused(run, tmp_path, command, limit):
    file = tmp_path / "large.json"
    file.write_bytes(TEXT.encode().ljust(limit * 2**20 + 1))
    result = run(command, file)
    assert result.exit_code == 1
    assert f"{file}: this file is larger than {limit} MB" in result.output


def test_a_battle_file_at_the_limit_is_played(run, tmp_path):
    file = tmp_path / "large.json"
    file.write_bytes(TEXT.encode().rjust(LARGEST_BATTLE_FILE_MB * 2**20))
    assert run("play", file).exit_code == 0


def test_another_programs_map_past_the_limit_is_named(run, tmp_path):
    file = tmp_path / "hangar.dd2vtt"
    file.write_bytes(uvtt(LARGEST_BATTLE_FILE_MB * 2**20))
    assert "This is a Universal VTT map" in run("play", file).output
