"""A battle that was stored when area weapons changed nobody's MP keeps that rule."""

import json

from tests.battle_files import ZAKU, battle_file
from tests.drivers.archives import exported, imported
from tests.servers import Campaign, Member, of_kind
from tests.store.test_released_data import RELEASED, serving

RING = {"name": "ring", "method": "area", "shape": "ring", "reach": 99, "damage": 1, "en": 0}


def changes_of_mp(gm, battle):
    """When a unit that has just been given a ring fires it."""
    unit = gm.view(battle)["acting"][0]
    gm.do(battle, "refit", unit=unit, machine=ZAKU | {"weapons": [RING]})
    gm.do(battle, "area_attack", unit=unit, weapon="ring")
    fired = of_kind("area_attack", gm.log(battle))[-1]
    assert fired["harm"]
    return fired["mp"]


def test_it_holds_through_further_steps_and_an_export(tmp_path, request, start_server):
    release = RELEASED / "4"
    then = json.loads((release / "answers.json").read_text("utf-8"))
    server, battle = serving(release, tmp_path, request), then["open"]
    gm = Member(server, None, then["tokens"]["gm"])
    campaign = Campaign(server, then["campaign"], then["invite"], gm)
    gm.do(battle, "evade", unit=gm.view(battle)["waiting"][0]["unit"])
    assert changes_of_mp(gm, battle) == []

    assert changes_of_mp(imported(start_server(), exported(campaign)).gm, battle) == []
    assert changes_of_mp(gm, campaign.start(battle_file("Ab")))
