"""Ammo, uses and each round's changes, as the API, the log and a report give them."""

from tests.battle_files import battle_file
from tests.drivers.replays import report

RING = {"name": "ring", "method": "area", "shape": "ring", "reach": 1, "damage": 200, "en": 20}
FEATS = {
    "rush": {"action": {"uses": 2}},
    "mend": {"modifiers": [{"changes": "hp_per_round", "by": 77}]},
}


def test_what_is_spent_and_regained_is_told_except_for_a_masked_unit(campaign):
    gm, mei = campaign.gm, campaign.join("Mei")
    machine = {"weapons": [RING | {"ammo": 3}], "abilities": [*FEATS]}
    ours, boss = {"machine": machine, "owner": mei.id}, {"machine": machine, "masked": True}
    file = battle_file("Ab", A=ours, b=boss) | {"feats": FEATS, "rules": {"en_per_round": 10}}
    battle = campaign.start(file)
    for unit in "Ab":
        gm.do(battle, "use", unit=unit, action="rush")
        gm.do(battle, "area_attack", unit=unit, weapon="ring")

    units = mei.view(battle)["units"]
    left = [(unit["ammo_left"], unit["uses_left"]) for unit in units.values()]
    assert left == [({"ring": 2}, {"rush": 1}), ({}, {})]

    told = report(mei.visitor(), battle, arithmetic=True)
    assert "HP regained: Pilot A +77, Pilot b. EN regained: Pilot A +6." in told
    assert "Pilot A EN 40 → 46 (+10% house rule)" in told
    assert "Pilot A MP 100 → 110 (+10 landed a hit)" in told
    assert [told.count(text) for text in ("Ammo 3 → 2", "Uses left: 1", "mend")] == [1, 1, 1]
    assert "Pilot A +77, Pilot b +77." in report(gm.visitor(), battle, secrets=True)
    assert "HP regained:" in mei.visitor().get(f"/b/{battle}").text
