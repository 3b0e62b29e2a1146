"""EN does not come back, so a battle can run dry with both sides standing."""

import pytest

from tests.battle_files import battle_file

TOLD = "Nobody has the EN or the ammo for another attack."


def shown(member, battle):
    return member.visitor().get(f"/b/{battle}").raise_for_status().text


@pytest.mark.parametrize(("en", "told"), [(7, True), (8, False)])
def test_the_gm_alone_is_told_once_the_cheapest_weapon_is_too_dear(campaign, en, told):
    battle = campaign.start(battle_file("Abc", A={"en": 0}, b={"en": en}, c={"hp": 0}))
    assert (TOLD in shown(campaign.gm, battle)) is told
    assert TOLD not in shown(campaign.join("Mei"), battle)


@pytest.mark.parametrize(("dry", "told"), [("A", True), ("b", False)])
def test_the_gm_is_told_as_soon_as_the_players_side_has_run_dry(campaign, dry, told):
    mei = campaign.join("Mei")
    specs = {"A": {"owner": mei.id}, "b": {}}
    specs[dry]["en"] = 7
    battle = campaign.start(battle_file("Ab", **specs))
    assert ("has no EN or ammo left" in shown(campaign.gm, battle)) is told
    assert "has no EN or ammo left" not in shown(mei, battle)


def test_a_battle_is_not_stuck_while_a_ship_can_refuel_somebody(campaign):
    ship = {"en": 0, "machine": {"size": "ship"}}
    battle = campaign.start(battle_file("S...b ..... ..... .....", S=ship, b={"en": 0}))
    assert TOLD not in shown(campaign.gm, battle)
