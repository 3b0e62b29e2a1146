import json

import pytest

from tests.battle_files import battle_file

GRUNT = {"pilot": {"named": False}}
RAID = battle_file("A..b  B..c  ...d", b=GRUNT, c=GRUNT, d={"hidden": True})


@pytest.fixture
def simulate(run, tmp_path):
    def simulate(file, *flags):
        path = tmp_path / "raid.json"
        path.write_text(json.dumps(file))
        return run("simulate", path, *flags)

    return simulate


def test_the_json_counts_every_battle(simulate):
    ran = simulate(RAID, "--battles", "13", "--seed", "4", "--json")
    report = json.loads(ran.stdout)
    assert (ran.exit_code, ran.stderr) == (0, "")
    assert list(report["wins"]) == ["blue", "red"]
    assert report["battles"] == sum(report["wins"].values()) + report["draws"] == 13
    assert sum(report["rounds"].values()) == 13 - report["draws"]
    assert 1 <= report["mean_rounds"] <= 30
    assert report["waves"] == [{"round": 3, "units": ["d"]}]


def test_the_tables_vary_the_grunts_and_say_what_they_assume(simulate):
    file = battle_file("A..b", A={"machine": {"name": "[/b] :cat:"}}, b=GRUNT)
    printed = " ".join(simulate(file, "--battles", "4").stdout.split())
    for words in ("blue wins", "A (blue, [/b] :cat:)", "3 (+2)", "People play differently"):
        assert words in printed


def test_a_mission_is_told_in_words_first_and_has_no_made_up_wave(simulate):
    file = RAID | {"objectives": [{"winner": "red", "text": "Too late", "when": {"round": 2}}]}
    printed = " ".join(simulate(file, "--battles", "2", "--no-grunts").stdout.split())
    assert printed.startswith(
        "The players won no battle. It usually ends in round 1."
        " It is most often lost this way: “Too late”."
    )
    report = json.loads(simulate(file, "--battles", "2", "--json").stdout)
    assert (report["waves"], report["mopping_up"]) == ([], 0)
    assert report["endings"] == [
        {"winner": "red", "cause": "objective", "objective": 0, "battles": 2}
    ]
    assert sum(report["weapons"]["blue"].values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (battle_file("AB"), "Fewer than two sides"),
        (battle_file("A#####b"), "The sides never meet"),
        (RAID | {"map": ["..", "."]}, "ragged"),
    ],
)
def test_what_cannot_be_scored_is_refused_with_its_cause(simulate, file, cause):
    ran = simulate(file, "--json", "--battles", "3")
    assert (ran.exit_code, ran.stdout) == (1, "")
    assert "raid.json" in ran.stderr
    assert cause in ran.stderr
    assert "Traceback" not in ran.stderr
