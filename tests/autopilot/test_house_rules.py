from dataclasses import replace

import pytest

from app.autopilot.estimate_cache import EstimateCache
from app.odds.attacks import attack_odds
from app.rules.battle import OpenAttack, Strike
from app.rules.board import CustomTerrain, Direction, Terrain
from app.rules.commands import Dock, End, Use
from app.rules.dice import Pool
from app.rules.feats import Action, Feat, Modifier, Stat
from tests.autopilot.playing import after_its_plan, plan
from tests.boards import GUN, HAWK, SHIP, armed, drawn, zaku


def terrain(*modifiers, cost=1):
    return {"1": CustomTerrain("terrain", Terrain("."), move_cost=cost, modifiers=modifiers)}


FORT = terrain(Modifier(Stat.DAMAGE_TAKEN, -30, percent=True))
FIRE = terrain(Modifier(Stat.HP_PER_ROUND, -20, percent=True))
BASE = terrain(Modifier(Stat.HP_PER_ROUND, 20, True), Modifier(Stat.EN_PER_ROUND, 20))
LANCE = replace(HAWK, name="lance", dice=Pool(70, 10), ammo=1)
VALOR = Feat("Valor", modifiers=(Modifier(Stat.DAMAGE_DEALT, 100, True),), action=Action(uses=1))
ACE = {"machine": zaku(hp=3000)}


def ends_at(picture, terrains, **specs):
    return after_its_plan(drawn(picture, terrains=terrains, **specs), "A").units["A"].at


@pytest.mark.parametrize("picture", ["...1. A..b. .....", "..... A..b. ...1."])
def test_it_attacks_from_cover(picture):
    x, y = ends_at(picture, FORT, A={"machine": armed(HAWK)})
    assert picture.split()[y][x] == "1"


def test_it_does_not_stop_where_it_would_burn():
    assert ends_at("..1. A1b. ..1.", FIRE, A={"machine": armed(HAWK)}) == (3, 1)
    assert ends_at("A1.#b", FIRE, A={"under": "1", "en": 0}) == (2, 0)


def test_it_goes_round_costly_ground():
    picture = """
        A111111111b
        ..........."""
    assert ends_at(picture, terrain(cost=5), A={"machine": armed(HAWK)}) == (4, 1)


@pytest.mark.parametrize("need", [{"hp": 100}, {"en": 0}])
def test_it_goes_to_a_base_when_hurt_or_spent(need):
    assert ends_at("1..A..........b", BASE, A=need) == (0, 0)
    assert ends_at("1..A..........b", BASE) == (8, 0)


def test_it_docks_for_ammo():
    empty = {"machine": armed(LANCE), "ammo_spent": (("lance", 1),)}
    battle = drawn("B....A..c " + "......... " * 5, A=empty, B={"machine": SHIP})
    assert plan(battle, "A")[-1] == Dock("A", "B")


def weapon_used(picture, **specs):
    specs["A"] = {"machine": zaku(weapons=(HAWK, LANCE))} | specs.get("A", {})
    return plan(drawn(picture, **specs), "A")[-1].weapon


def test_it_saves_its_last_shot_for_the_strongest_enemy():
    assert weapon_used("Ab.......c", c=ACE) == "hawk"
    assert weapon_used("Ac.......b", c=ACE) == "lance"


def test_it_saves_no_shot_that_it_may_not_live_to_fire_nor_one_of_several():
    assert weapon_used("Ab.......c", c=ACE, A={"hp": 400}) == "lance"
    loaded = {"machine": zaku(weapons=(HAWK, replace(LANCE, ammo=2)))}
    assert weapon_used("Ab.......c", c=ACE, A=loaded) == "lance"


def test_it_saves_its_one_use_for_the_strongest_enemy_but_not_for_ever():
    early = drawn("Ab.......c", A={"feats": (VALOR,), "machine": armed(HAWK)}, c=ACE)
    assert plan(early, "A")[-1].do == "attack"
    assert plan(replace(early, round=11), "A") == (Use("A", "Valor"),)
    assert plan(drawn("Ac.......b", A={"feats": (VALOR,)}, c=ACE), "A") == (Use("A", "Valor"),)


def test_it_does_not_close_in_with_a_weapon_that_needs_more_mp():
    picky = zaku(weapons=(replace(HAWK, min_mp=120), GUN))
    assert plan(drawn("A..b", A={"machine": picky}), "A")[-1].weapon == "gun"
    assert plan(drawn("A..b", A={"machine": picky, "mp": 120}), "A")[-1].weapon == "hawk"


def test_a_cheap_weapon_finishes_off_the_nearly_fallen():
    heavy = replace(HAWK, name="heavy", dice=Pool(90, 10), en=16)
    assert weapon_used("Ab", A={"machine": zaku(weapons=(heavy, HAWK))}) == "heavy"
    assert weapon_used("Ab", A={"machine": zaku(weapons=(heavy, HAWK))}, b={"hp": 20}) == "hawk"


def test_it_fires_freely_when_en_comes_back():
    def last(**rules):
        return plan(drawn("A........b", A={"en": 24, "machine": wasteful}, rules=rules), "A")[-1]

    wasteful = zaku(weapons=(HAWK, replace(GUN, en=20)))
    assert last() == End("A")
    assert last(en_per_round=100).weapon == "gun"


def test_it_does_not_fear_a_counter_that_the_rules_forbid():
    def weapon(**rules):
        fierce = {"machine": armed(HAWK, dice=Pool(90, 10))}
        return plan(drawn("A..b", A={"hp": 300}, b=fierce, rules=rules), "A")[-1].weapon

    assert weapon() != "hawk"
    assert weapon(counters_per_round=0) == "hawk"


@pytest.mark.parametrize("burst_dice", ["each_hit", "once"])
def test_its_estimate_of_a_burst_is_near_the_exact_odds(burst_dice):
    burst, target = {"machine": armed(GUN, shots=4)}, {"machine": zaku(hp=9000), "en": 0}
    battle = drawn("A.b", A=burst, b=target, rules={"burst_dice": burst_dice})
    cache = EstimateCache(battle.board)
    cache.follow(battle)
    me, it = map(cache.fighter, battle.units.values())
    exact = attack_odds(battle, OpenAttack((Strike("A", "gun"),), ("b",)))
    assert cache.estimate(me, me.weapons[0], it).mean == pytest.approx(
        9000 - exact.fates["b"].hp, rel=0.03
    )


@pytest.mark.parametrize(("facing", "x"), [(Direction.EAST, 0), (Direction.WEST, 5)])
def test_it_goes_for_a_ships_engines_whichever_way_it_faces(facing, x):
    ship = {"machine": replace(SHIP, weak_points=((0, 2),)), "facing": facing, "en": 0}
    quick = {"machine": zaku(move=12, weapons=(HAWK,))}
    assert ends_at("...A.. .b.... " + "...... " * 4, None, A=quick, b=ship)[0] == x
