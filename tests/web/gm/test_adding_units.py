import pytest

from tests.battle_files import standoff
from tests.drivers.forms import form_in


@pytest.mark.parametrize(("typed", "side"), [("红方", "red"), ("Blue", "blue"), ("海盗", "海盗")])
def test_a_side_is_offered_and_read_by_the_name_that_the_gm_sees(campaign, typed, side):
    battle = campaign.start(standoff())
    gm, before = campaign.gm.visitor(headers={"Accept-Language": "zh"}), campaign.gm.view(battle)
    form = form_in(gm.get(f"/b/{battle}/add", params={"x": 3, "y": 2}))
    assert form["side"] == ["红方"]

    gm.post(f"/b/{battle}/add", data=form | {"side": typed}).raise_for_status()

    units = campaign.gm.view(battle)["units"]
    assert [units[added]["side"] for added in units.keys() - before["units"]] == [side]
