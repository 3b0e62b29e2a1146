"""What the battle scene is given to play."""

import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from app.content.catalogue import shipped_machines
from app.locales.language import Language
from app.resources import STATIC
from app.rules.board import Board, CustomTerrain, Terrain
from app.rules.commands import AreaAttack, Attack, Counter, Cover, End, Evade, Fire, Move, Shield
from app.rules.play import play
from app.rules.units import Mode
from app.rules.weapons import AreaWeapon, Effect, Shape
from app.table.state import GameState, LoggedStep
from app.table.table import Table
from app.table.visibility.log import visible_steps
from app.table.visibility.state import visible
from app.views.duel.weapons import weapon_look
from app.views.effects import effects_of
from app.views.scene import scene_of
from tests.boards import FLYER, HAWK, armed, dice, drawn, zaku
from tests.views.consoles import PEOPLE, PLAYER

NOON = datetime(2024, 1, 1, 12, tzinfo=UTC)
SWING = Attack("A", "hawk", ("z",))
SHOT = Attack("A", "gun", ("z",))
HIT = "1d20=19", "35d10=200"
MISS = ("1d20=2",)


def beats_of(battle, *steps, masked=""):
    """Of one frame that holds all these steps. A step is a command, or a command and its rolls."""
    log = []
    for number, step in enumerate(steps, start=2):
        command, *rolls = step if isinstance(step, tuple) else (step,)
        battle, events = play(battle, command, dice(*rolls))
        log.append(LoggedStep(number, NOON, events))
    state = GameState(len(log) + 1, battle, Table(masked=tuple(masked)), ())
    return effects_of(visible_steps(log, state, PLAYER), scene_of(visible(state, PLAYER), PEOPLE))


def duels_of(battle, *steps, masked=""):
    return [beat[0] for beat in beats_of(battle, *steps, masked=masked) if "parts" in beat[0]]


def parts_of(battle, *steps, masked=""):
    return [part for duel in duels_of(battle, *steps, masked=masked) for part in duel["parts"]]


def hp(fighter):
    return fighter["hp"]["before"], fighter["hp"]["after"]


def test_a_scene_comes_after_the_move_and_before_the_boards_figures_and_the_next_round():
    steps = End("z"), Move("A", (1, 0)), SWING, (Evade("z"), *HIT)
    beats = beats_of(drawn("A.z", order="zA"), *steps)
    assert [beat[0]["kind"] for beat in beats] == ["slide", "duel", "shot", "banner"]


def test_a_counter_is_the_second_part_and_each_part_starts_from_the_figures_of_its_moment():
    attack, counter = parts_of(drawn("Az"), SWING, (Counter("z", "hawk"), *HIT, *HIT))
    assert (hp(attack["attacker"]), hp(attack["targets"][0])) == ((864, 864), (864, 664))
    assert (hp(counter["attacker"]), hp(counter["targets"][0])) == ((664, 664), (864, 664))
    assert attack["targets"][0]["en"] == {"before": 60, "after": 60, "full": 60}
    assert counter["attacker"]["en"] == {"before": 60, "after": 52, "full": 60}
    assert (attack["leftwards"], counter["leftwards"]) == (False, True)
    assert counter["openings"] == [{"kind": "counter", "title": "Counter"}]


def test_an_earlier_scene_of_a_frame_does_not_show_a_later_ones_damage_or_wreck():
    steps = SWING, (Evade("z"), *MISS), Attack("B", "hawk", ("z",)), (Evade("z"), *HIT)
    first, second = (part["targets"][0] for part in parts_of(drawn("AzB", z={"hp": 150}), *steps))
    assert (hp(first), first["wreck"], first["fate"]) == ((150, 150), False, None)
    assert (hp(second), second["wreck"], second["fate"]["kind"]) == ((150, -50), False, "disabled")


@pytest.mark.parametrize(
    ("answer", "outcome", "working", "verdict", "tags"),
    [
        ((Evade("z"), *MISS), "evade", "+ 5 < 14", "miss", []),
        ((Shield("z"), *MISS), "miss", "+ 5 < 10", "miss", ["Shield"]),
        ((Shield("z"), "1d20=1"), "miss", "+ 5 < 10", "natural 1", ["Shield"]),
        ((Evade("z"), *HIT), "hit", "+ 5 ≥ 14", "hit", ["Failed to evade"]),
        ((Shield("z"), "1d20=20", "35d12=200"), "critical", "+ 5 ≥ 10", "critical", ["Shield"]),
    ],
)
def test_the_roll_and_the_reaction_are_told(answer, outcome, working, verdict, tags):
    [part] = parts_of(drawn("Az"), SWING, answer)
    told = part["outcome"], part["roll"]["sum"], part["roll"]["verdict"], part["defence_tags"]
    assert told == (outcome, working, verdict, tags)


def test_a_coverer_steps_in_only_if_the_blow_hits():
    covering = SWING, Cover("y", "z", shield=True)
    [hit] = parts_of(drawn("Azy", y={"hp": 500}), *covering, (Evade("z"), *HIT))
    assert (hp(hit["targets"][0]), hp(hit["covered"])) == ((500, 400), (864, 864))
    assert hit["defence_tags"] == ["Cover", "Shield"]
    [missed] = parts_of(drawn("Azy", y={"hp": 500}), *covering, (Evade("z"), *MISS))
    assert hp(missed["targets"][0]) == (864, 864)
    assert (missed["covered"], missed["shielded"]) == (None, False)


def test_the_view_is_sent_to_the_target_even_if_a_coverer_is_hit():
    [duel] = duels_of(drawn("Azy"), SWING, Cover("y", "z", shield=True), (Evade("z"), *HIT))
    assert (duel["unit"], duel["target"]) == ("A", "z")


def test_a_joint_attacks_target_falls_at_the_last_hit():
    strikes = (Attack(unit, "hawk", ("z",), joint=True) for unit in "AB")
    steps = *strikes, Fire("A"), (Evade("z"), *HIT, *HIT)
    parts = parts_of(drawn("AzB", z={"hp": 100}), *steps)
    targets = [part["targets"][0] for part in parts]
    assert [hp(target) for target in targets] == [(100, -100), (-100, -300)]
    assert [target["fate"] and target["fate"]["kind"] for target in targets] == [None, "destroyed"]
    assert [len(part["partners"]) for part in parts] == [1, 1]


@pytest.mark.parametrize(("picture", "shown", "caught"), [("A.", 0, 0), ("vwAxy", 3, 4)])
def test_an_area_weapon_shows_a_few_of_its_targets_and_counts_them_all(picture, shown, caught):
    shocker = zaku(weapons=(AreaWeapon("shock", Shape.RING, reach=2, damage=70, en=5),))
    [part] = parts_of(drawn(picture, A={"machine": shocker}), AreaAttack("A", "shock"))
    assert [target["damage"] for target in part["targets"]] == ["−70"] * shown
    assert (part["weapon"]["motion"], part["defence_tags"]) == ("ring", [f"{caught} in the area"])


def test_a_masked_units_sheet_changes_nothing_in_its_scene():
    def scene_with(machine):
        steps = SWING, (Counter("z", "hawk"), *HIT, *MISS)
        return duels_of(drawn("Az", z={"machine": machine}), *steps, masked="z")

    other = replace(armed(HAWK, effect=Effect.BEAM, ab=1), hp=999, en=77, mobility=9, shield=False)
    [duel] = scene_with(armed(HAWK))
    assert [duel] == scene_with(other)
    assert [part["roll"]["sum"] for part in duel["parts"]] == ["+ 5 vs ?", "+ ? vs 10"]
    assert duel["parts"][0]["targets"][0]["hp"] is None


@pytest.mark.parametrize(
    ("target", "backdrop"),
    [
        ({}, "ground"),
        ({"under": "*", "hp": 1}, "space"),
        ({"under": "~"}, "underwater"),
        ({"under": "~", "machine": FLYER, "mode": Mode.FLY}, "water"),
    ],
)
def test_the_backdrop_is_the_targets_terrain_even_if_it_is_destroyed(target, backdrop):
    [duel] = duels_of(drawn("A.z", z=target), SHOT, (Evade("z"), "1d20=18", "24d10=200"))
    assert duel["backdrop"] == backdrop


@pytest.mark.parametrize(("look", "backdrop"), [("forest", "forest"), ("candy", "ground")])
def test_a_custom_terrain_has_the_backdrop_of_its_look(look, backdrop):
    board = Board((".f",), {"f": CustomTerrain("Woods", Terrain.GROUND, look=look)})
    [duel] = duels_of(replace(drawn("Az"), board=board), SWING, (Evade("z"), *HIT))
    assert duel["backdrop"] == backdrop
    assert f'id="{backdrop}-near"' in (STATIC / "art" / "effects.svg").read_text("utf-8")


def test_the_shipped_weapons_look_as_they_are_named_and_use_every_motion():
    looks = {}
    for machine in shipped_machines().values():
        state = GameState(1, drawn("A", A={"machine": machine}), Table(), ())
        unit = scene_of(visible(state, PLAYER), PEOPLE).units["A"]
        for weapon in machine.weapons:
            look = weapon_look(unit, weapon.name, Language.EN, area=weapon.method == "area")
            looks[look["name"]] = look["motion"], look["held"]
    assert looks["Heat hawk"] == ("chop", "axe")
    assert looks["Beam saber"] == ("slash", "saber")
    assert looks["Bazooka"] == ("shell", "bazooka")
    assert looks["Machine gun"] == ("burst", "machine-gun")
    assert looks["Beam rifle"] == ("beam", None)
    scripts = "".join(file.read_text("utf-8") for file in STATIC.glob("js/duel/*.js"))
    playable = ", ".join(re.findall(r"const (?:MELEE|RANGED) = { (.*) }", scripts)).split(", ")
    assert {motion for motion, _ in looks.values()} == set(playable)
