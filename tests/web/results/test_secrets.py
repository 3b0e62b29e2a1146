import re

from app.campaign.hangar import Standing
from app.store.repositories import HANGAR, PILOTS
from tests.battle_files import battle_file
from tests.drivers.debriefs import StoredRecords, confirm

UNKNOWN = {"pilot": {"secret": True}, "machine": {"standing": Standing.SECRET}}


def test_what_was_met_becomes_known_unless_it_stayed_hidden_or_masked(campaign):
    records = StoredRecords(campaign)
    file = battle_file("Abcde", c={"hidden": True}, d={"masked": True}, e={"masked": True, "hp": 0})
    origins = {unit: records.origin(file, unit, **UNKNOWN) for unit in "bcde"}
    battle = records.start(file, **origins)
    campaign.gm.do(battle, "finish", winner="blue")
    confirm(campaign.gm.visitor(), battle)

    pilots, machines = records.all(PILOTS), records.all(HANGAR)
    assert [unit for unit in "bcde" if not pilots[origins[unit].pilot].secret] == ["b", "e"]
    standings = [machines[origins[unit].machine].standing for unit in "bcde"]
    assert standings == ["met", "secret", "secret", "met"]


def test_no_hidden_unit_or_masked_figure_changes_a_byte_of_what_a_player_is_shown(server):
    def shown(picture, hp, **hidden):
        campaign = server.campaign()
        mei, records = campaign.join("Mei"), StoredRecords(campaign)
        masked = {
            "masked": True,
            "hp": hp - 1,
            "machine": {"hp": hp},
            "pilot": {"melee": hp // 100},
        }
        file = battle_file(picture, A={"owner": mei.id}, b=masked, **hidden)
        battle = records.start(file, b=records.origin(file, "b", **UNKNOWN))
        campaign.gm.do(battle, "finish", winner="blue")
        page = mei.visitor()
        paths = [f"/b/{battle}/result", f"/b/{battle}/thumbnail", f"/c/{campaign.id}/battles"]
        before = [page.get(path).raise_for_status().text for path in paths]
        assert confirm(campaign.gm.visitor(), battle, {"carry-1": "on"}).status_code == 303
        text = "".join([*before, *(page.get(path).raise_for_status().text for path in paths)])
        return re.sub(rf'{campaign.id}|{battle}|datetime="[^"]*"', "", text)

    assert shown("Ab.", 900) == shown("Abc", 1700, c={"hidden": True, "side": "green"})
