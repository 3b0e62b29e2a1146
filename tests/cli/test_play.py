"""`sortie play`, as a real process."""

import json
import os
import subprocess
import sys

import pytest

from tests.formats.skirmish import FILE, TEXT, changed, edited

ROLLS = '"1d20=12", "35d10=190"'
BAD_FILES = {
    "ragged": (edited('"..~~.."', '"..~"'), "map[1]: the map is ragged"),
    "defense": (edited('"defense": 13', '"defense": 0'), "zaku.defense: must be at least 1"),
    "ladder": (edited("35d10", "35d4"), "weapons[0].dice: d4 is off the ladder"),
    "overlap": (edited("[1, 0]", "[0, 0]"), 'units[1].at: "b" overlaps "a"'),
    "unknown-key": (edited('"move"', '"移动力"'), "machines.zaku.移动力: unknown key"),
    "wrong-type": (edited("864", '"many"'), 'zaku.hp: must be a whole number, not "many"'),
    "surrogate": (edited("Müller", "\\ud800"), "pilots.renee.name: "),
    "deep": (edited("864", "[" * 980 + "]" * 980), "nested too deeply"),
    "cut-short": (TEXT[: TEXT.index('"units"')].encode(), "the JSON stops before it is complete"),
    "empty": (b"", "this is empty"),
    "wrong-roll": (
        edited("35d10=", "35d12="),
        "steps[1].rolls: the rules ask for 35d10, not 35d12",
    ),
    "missing-roll": (edited(ROLLS, '"1d20=12"'), "steps[1].rolls: the rules ask for 35d10, but no"),
    "spare-roll": (edited("1d20=12", "1d20=1"), "steps[1].rolls: the rules do not ask for 35d10"),
    "no-initiative": (changed(order=None), "rolls: the rules ask for 1d100, but no roll is left"),
    "spare-initiative": (changed(rolls=["1d100=5"]), "rolls: the rules do not ask for 1d100=5"),
}
CAUSES = {name: cause for name, (_, cause) in BAD_FILES.items()} | {
    "absent": "cannot be read: ",
    "folder": "cannot be read: ",
}


def sortie_play(*files, **environment):
    done = subprocess.run(
        [sys.executable, "-m", "app", "play", *map(str, files)],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
    )
    return done, [json.loads(line) for line in done.stdout.splitlines()]


def written(folder, files):
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return [folder / name for name in files]


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    """One run over many files, since starting a process is the slow part."""
    files = {
        "clean": TEXT.encode(),
        "bom": TEXT.encode("utf-8-sig"),
        "utf-16": TEXT.encode("utf-16"),
        "gb18030": TEXT.encode("gb18030"),
        "crlf": TEXT.replace("\n", "\r\n").encode(),
        "refusal": changed(steps=[{"do": "end", "unit": "b"}, {"do": "end", "unit": "a"}]),
        "initiative": changed(order=None, rolls=["1d100=5", "1d100=60"], steps=[]),
        "scenario": changed(order=None, steps=None),
    }
    done, lines = sortie_play(*written(tmp_path_factory.mktemp("good"), files))
    assert (done.returncode, done.stderr) == (0, "")
    return dict(zip(files, lines, strict=True))


@pytest.fixture(scope="module")
def bad(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bad")
    written(folder, {name: data for name, (data, _) in BAD_FILES.items()})
    (folder / "folder").mkdir()
    done, lines = sortie_play(*(folder / name for name in CAUSES), FILE)
    return done, dict(zip([*CAUSES, "sound"], lines, strict=True))


def test_a_file_gives_the_state_at_the_start_and_after_each_step(good):
    start, (declared, rolled) = good["clean"]["start"], good["clean"]["steps"]
    assert (start["round"], start["order"], start["acting"]) == (1, ["a", "b"], ["a"])
    assert (declared["refused"], declared["state"]["acting"]) == (None, [])
    assert declared["state"]["waiting"] == [{"unit": "b", "for": "reaction"}]
    expected = {"hp": 769, "en": 60, "mp": 90, "at": [1, 0], "mode": "walk", "status": "active"}
    assert rolled["state"]["units"]["b"].items() >= expected.items()


@pytest.mark.parametrize("form", ["bom", "utf-16", "gb18030", "crlf"])
def test_an_ordinary_file_plays_as_a_clean_one_does(good, form):
    assert good[form] == good["clean"]


def test_a_refused_step_changes_nothing_and_the_script_goes_on(good):
    refused, ended = good["refusal"]["steps"]
    assert refused == {"refused": "not_its_turn", "state": good["refusal"]["start"]}
    assert (ended["refused"], ended["state"]["acting"]) == (None, ["b"])


def test_without_an_order_a_script_rolls_initiative_from_its_own_rolls(good):
    assert good["initiative"]["start"]["order"] == ["b", "a"]


def test_a_scenario_without_steps_is_only_begun(good):
    assert (sorted(good["scenario"]["start"]["order"]), good["scenario"]["steps"]) == (
        ["a", "b"],
        [],
    )


@pytest.mark.parametrize("name", CAUSES)
def test_a_bad_file_is_named_with_the_place_and_the_cause(bad, name):
    done, lines = bad
    assert list(lines[name]) == ["error"]
    assert f"{name}: " in lines[name]["error"]
    assert CAUSES[name] in lines[name]["error"]
    assert lines[name]["error"] in done.stderr.splitlines()


def test_bad_files_give_one_line_each_and_status_one_and_the_other_files_still_run(bad, good):
    done, lines = bad
    assert (done.returncode, len(done.stderr.splitlines())) == (1, len(CAUSES))
    assert lines["sound"] == good["clean"]


def test_a_terminal_that_cannot_show_chinese_still_gets_the_cause(tmp_path):
    files = written(tmp_path, {"bad.json": edited('"move"', '"移动力"')})
    done, (line,) = sortie_play(*files, PYTHONIOENCODING="ascii")
    assert line["error"].endswith("machines.zaku.移动力: unknown key")
    assert done.stderr.endswith(": unknown key\n")
