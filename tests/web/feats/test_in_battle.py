import re

from tests.battle_files import STRIKE, standoff
from tests.servers import refusal

FEATS = {
    "size": {"labels": {"zh": "巨体"}, "modifiers": [{"changes": "ab", "by": 3}]},
    "Focus": {"action": {"en": 5}, "modifiers": [{"changes": "ab", "by": 2}]},
    "Flare": {"action": {}, "text": "The GM lights up <the night>."},
}
GIFTED = standoff(A={"pilot": {"feats": [*FEATS, "Diver"]}}) | {"feats": FEATS}


def words_on(response):
    return " ".join(re.sub(r"<[^>]*>", "", response.text).split())


def test_the_api_offers_a_special_action_and_shows_what_it_left(campaign):
    gm, battle = campaign.gm, campaign.start(GIFTED)
    [prompt] = gm.view(battle)["prompts"]
    assert {"do": "use", "unit": "A", "action": "Focus"} in prompt["options"]

    unit = gm.do(battle, "use", unit="A", action="Focus")["units"]["A"]

    assert (unit["en"], unit["used"], list(unit["feats"])) == (55, ["Focus"], list(FEATS))
    assert [(each["name"], each["last_round"]) for each in unit["influences"]] == [("Focus", 1)]
    assert refusal(gm.send(battle, "use", unit="A", action="Focus")) == (409, "already_used")


def test_the_log_names_each_modifier_even_after_it_has_ended(campaign):
    gm, battle = campaign.gm, campaign.start(GIFTED)
    uses = [{"do": "use", "unit": "A", "action": name} for name in ("Flare", "Focus")]
    assert gm.visitor().submit(battle, *uses, STRIKE).status_code == 204
    for do, unit in [("evade", "b"), ("decline", "c"), ("end", "b"), ("end", "c")]:
        gm.do(battle, do, unit=unit)

    english = words_on(gm.visitor().get(f"/b/{battle}"))
    assert "Pilot A uses Flare. The GM lights up &lt;the night&gt;." in english
    assert "AB 5 melee, +3 size, +2 Focus" in english
    assert "Focus wears off for Pilot A." in english
    chinese = gm.visitor(headers={"Accept-Language": "zh"}).get(f"/b/{battle}")
    assert "+3 巨体、+2 Focus" in words_on(chinese)
