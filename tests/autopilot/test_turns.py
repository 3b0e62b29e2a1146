from dataclasses import replace
from random import Random

from app.autopilot.tactics import ATTACK
from app.content.catalogue import shipped_feats
from app.rules.commands import AreaAttack, Attack, Dock, End, Fire, Launch, Move, Use
from app.rules.dice import FairDice, Pool
from app.rules.machines import Environment
from app.rules.units import Mode
from app.rules.weapons import AreaWeapon, Shape
from tests.autopilot.playing import after_its_plan, plan, played_out
from tests.boards import BAZOOKA, FLYER, GUN, HAWK, SHIP, armed, drawn, played, zaku

AXE = armed(HAWK)
STILL = {"machine": zaku(move=0, weapons=())}
RING = zaku(weapons=(HAWK, AreaWeapon("ring", Shape.RING, reach=2, damage=400, en=20)))


def first_attack(battle):
    tactics = dict.fromkeys(battle.units, ATTACK)
    steps = played_out(battle, tactics, FairDice(Random(0)), rounds=15)
    return next((before for before, command in steps if command.do == "attack"), None)


def test_it_goes_round_a_wall_even_when_that_leads_away_at_first():
    battle = drawn(
        """
        ...........
        .#########.
        ........A#b
        .##########""",
        A={"machine": AXE},
        b=STILL,
    )
    assert first_attack(battle).round == 5


def test_it_goes_round_water_that_it_cannot_enter():
    dry = replace(AXE, half_suited=())
    battle = drawn("A~~~~~~b  .~~~~~~.  ........", A={"machine": dry}, b=STILL)
    assert first_attack(battle).units["A"].at == (7, 1)


def test_it_flies_over_water_and_dives_through_it():
    strait = "A~~~~~~~~b"
    flyer = drawn(strait, A={"machine": replace(FLYER, weapons=(HAWK,))}, b=STILL)
    assert plan(flyer, "A") == (Move("A", (5, 0), Mode.FLY), End("A"))
    diver = replace(AXE, suited=(Environment.GROUND, Environment.UNDERWATER))
    afloat = drawn(strait, A={"machine": diver, "mode": Mode.FLOAT, "under": "~"}, b=STILL)
    assert plan(afloat, "A") == (Move("A", (5, 0), Mode.WALK), End("A"))


def test_a_stranded_flyer_takes_off():
    battle = drawn("A........b", A={"machine": zaku(suited=(Environment.AIR,))})
    assert plan(battle, "A") == (Move("A", (0, 0), Mode.FLY),)


def test_it_stays_put_when_there_is_no_way_to_the_enemy():
    assert plan(drawn("A..#.b", A={"machine": AXE}), "A") == (End("A"),)


def test_it_attacks_from_where_no_counter_reaches():
    pike = armed(HAWK, range=(1, 2))
    battle = drawn("A....b", A={"machine": pike}, b={"machine": replace(AXE, shield=False)})
    assert plan(battle, "A")[0] == Move("A", (3, 0))


def test_it_concentrates_on_the_wounded():
    battle = drawn("b.A.c", c={"hp": 300})
    assert plan(battle, "A")[-1].targets == ("c",)


def test_it_closes_in_rather_than_waste_en_but_not_for_ever():
    battle = drawn("A.........b")
    assert plan(battle, "A") == (Move("A", (5, 0)), End("A"))
    assert plan(replace(battle, round=5), "A")[-1] == Attack("A", "bazooka", ("b",))


def test_it_spends_freely_on_a_shot_that_may_finish_the_target():
    assert plan(drawn("A.........b", b={"hp": 50}), "A")[-1] == Attack("A", "bazooka", ("b",))


def test_a_multi_lock_takes_several_targets():
    battle = drawn("b..A..c", A={"machine": armed(GUN, locks=3)})
    assert set(plan(battle, "A")[-1].targets) == {"b", "c"}


def test_it_seeks_out_a_weak_point():
    ship = {"machine": replace(SHIP, weak_points=((0, 3),), weapons=())}
    battle = drawn("A.b...  ......  ......  ......", A={"machine": AXE}, b=ship)
    assert plan(battle, "A")[0] == Move("A", (1, 3))


def test_spent_it_makes_for_its_ship_docks_and_comes_back():
    battle = drawn(
        "B..........A....c  .................  .................  .................",
        order="ABc",
        A={"en": 3},
        B={"machine": SHIP},
    )
    battle = played(after_its_plan(battle, "A"), End("B"), End("c"))
    assert plan(battle, "A")[-1] == Dock("A", "B")
    battle = played(after_its_plan(battle, "A"), End("B"), End("c"))
    assert plan(battle, "A") == (Launch("A", (4, 0), Mode.WALK),)


def test_spent_with_no_ship_it_goes_to_cover_a_friend():
    battle = drawn("A...B.......c", A={"en": 0})
    assert plan(battle, "A") == (Move("A", (3, 0)), End("A"))


def test_an_area_weapon_is_fired_only_if_the_enemy_suffers_more():
    assert plan(drawn("c.Ad  ..B.", A={"machine": RING}), "A") == (AreaAttack("A", "ring"),)
    assert plan(drawn("C.Ad  ..B.", A={"machine": RING}), "A")[-1].do == "attack"


def test_it_boosts_only_when_that_brings_an_enemy_into_reach():
    booster = {"machine": AXE, "feats": (shipped_feats()["boost"],)}
    assert plan(drawn("A.......b", A=booster), "A") == (Use("A", "boost"),)
    assert plan(drawn("A....b", A=booster), "A")[0] == Move("A", (4, 0))


def test_it_opens_a_joint_attack_only_with_others_on_autopilot():
    battle = drawn("A.c.B", c={"machine": zaku(shield=False)})
    assert not plan(battle, "A")[-1].joint
    battle = played(battle, *plan(battle, "A", also="B"))
    battle = played(battle, *plan(battle, "B", also="A"))
    assert battle.joint.attackers == ("A", "B")
    assert plan(battle, "A", also="B") == (Fire("A"),)


def test_it_does_not_join_against_a_target_that_will_fall_anyway():
    battle = played(drawn("Ac.B", c={"hp": 10}), Attack("A", "hawk", ("c",), joint=True))
    assert plan(battle, "B") == ()


def test_holding_it_fires_but_never_moves():
    assert plan(drawn("A.......b"), "A", "hold") == (End("A"),)
    assert plan(drawn("A....b"), "A", "hold") == (Attack("A", "bazooka", ("b",)),)


def test_a_guard_keeps_beside_its_ward_until_the_ward_falls():
    assert plan(drawn("B...A...c"), "A", "guard", "B") == (Move("A", (1, 0)), End("A"))
    assert plan(drawn("B...A...c", B={"hp": 0}), "A", "guard", "B")[-1].do == "attack"


def test_capturing_it_shows_mercy_only_when_the_blow_could_destroy():
    assert plan(drawn("Ab", b={"hp": 100}), "A", "capture")[-1].mercy
    assert not plan(drawn("Ab", A={"machine": AXE}), "A", "capture")[-1].mercy
    assert not plan(drawn("Ab", b={"hp": 100}), "A")[-1].mercy


def test_only_the_cruel_shoot_wrecks():
    battle = drawn("Ab.............c", b={"hp": 0})
    assert plan(battle, "A", "cruel")[-1].targets == ("b",)
    assert plan(battle, "A")[-1] == End("A")


def test_a_stronger_weapon_is_preferred_when_en_is_plentiful():
    cannon = replace(BAZOOKA, dice=Pool(60, 10), ab=0, range=(1, 5), en=20)
    rich, poor = (zaku(weapons=(HAWK, cannon), en=en) for en in (400, 60))
    assert plan(drawn("Ab", A={"machine": rich}), "A")[-1].weapon == "bazooka"
    assert plan(drawn("Ab", A={"machine": poor}), "A")[-1].weapon == "hawk"
