import pytest

from app.store.upgrades import upgraded_snapshot
from tests.battle_files import GUN, STRIKE
from tests.games import mission

SAFE, FRAIL = {"machine": {"hp": 100_000}}, {"hp": 150}


def attacked(picture="Ab", pace="post", orders=None, before=(), **specs):
    game = mission(picture, **{"A": SAFE} | specs).do("pace", pace=pace)
    for unit, given in (orders or {}).items():
        game.do("orders", unit=unit, **given)
    for command in before:
        game.send(command)
    return game.send(STRIKE)


def asked(game):
    return [prompt.unit for prompt in game.state.open_prompts if prompt.question != "turn"]


@pytest.mark.parametrize(
    ("order", "target", "reactions"),
    [
        ("careful", SAFE, {"counter"}),
        ("careful", FRAIL, {"shield", "evade"}),
        ("ask_in_danger", SAFE, {"counter"}),
        ("ask_in_danger", {"machine": {"hp": 100_000, "weapons": [GUN]}}, {"shield", "evade"}),
    ],
)
def test_a_careful_unit_counters_unless_it_could_fall(order, target, reactions):
    game = attacked(pace="live", orders={"b": {"reaction": order}}, b=target)
    [reaction] = game.told("reacted", "reaction")
    assert reaction in reactions


def test_ask_in_danger_asks_only_if_the_unit_could_fall():
    orders = {"b": {"reaction": "ask_in_danger"}}
    assert asked(attacked(orders=orders, b=FRAIL)) == ["b"]
    assert asked(attacked("Abc", orders=orders, b=FRAIL, c=SAFE)) == []  # It is covered.


@pytest.mark.parametrize(
    ("target", "coverer", "covers"), [(FRAIL, SAFE, 1), (SAFE, SAFE, 0), (FRAIL, {"hp": 50}, 0)]
)
def test_to_save_covers_only_a_target_in_danger_and_at_no_risk(target, coverer, covers):
    game = attacked("Abc", b=target, c=coverer)
    assert (len(game.told("covered")), len(game.told("declined"))) == (covers, 1 - covers)


@pytest.mark.parametrize(
    ("pace", "orders", "waiting"),
    [
        ("live", {}, ["b", "c"]),
        ("post", {}, []),
        ("post", {"b": {"cover": "ask"}, "c": {"reaction": "ask", "mercy": True}}, []),
        ("post", {"b": {"reaction": "ask"}}, ["b"]),
        ("post", {"c": {"cover": "ask"}}, ["c"]),
    ],
)
def test_by_post_nobody_is_asked_unless_they_chose_to_be(pace, orders, waiting):
    assert asked(attacked("Abc", pace, orders, b=SAFE, c=SAFE)) == waiting


def test_an_order_can_be_unset():
    unset = {"do": "orders", "unit": "b", "reaction": "usual"}
    assert asked(attacked(orders={"b": {"reaction": "ask"}}, before=[unset], b=SAFE)) == []


def test_an_order_knows_no_more_of_a_masked_attacker_than_its_owner():
    def reaction(dice):
        hawk = GUN | {"name": "hawk", "range": [1, 1], "dice": dice}
        attacker = {"machine": {"weapons": [hawk]}}
        mask = {"do": "mask", "units": ["A"]}
        game = attacked(before=[mask], A=attacker, b={"owner": "player"})
        return game.told("reacted", "reaction")

    assert reaction("1d6") == reaction("200d20") == ["counter"]


def test_what_an_earlier_release_stored_as_ask_is_not_set():
    snapshot = {"table": {"orders": {"A": {"reaction": "ask", "cover": "never"}}}}
    orders = upgraded_snapshot(2, snapshot, tuple)["table"]["orders"]
    assert orders == {"A": {"reaction": "usual", "cover": "never"}}
