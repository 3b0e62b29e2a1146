import re
from dataclasses import replace

import pytest

from app.campaign.hangar import HangarMachine, Standing
from app.campaign.pilots.pilot import CampaignPilot
from app.formats.stat_blocks.writer import write_stat_block
from app.locales.language import Language
from app.rules.pilots import Pilot
from app.store.repositories import PILOTS
from tests.battle_files import battle_file
from tests.drivers.forms import form_in
from tests.drivers.hangars import ZAKU


def pilot(bay, name, **kept):
    return bay.records.add(PILOTS, CampaignPilot(Pilot(name, 5, 5, 5, 5), **kept))


def seats(bay):
    return [each.machine for each in bay.records.all(PILOTS).values()]


def test_the_catalogue_adds_copies_once_and_the_hangar_numbers_them(bay):
    for _ in range(2):
        bay.post("hangar/catalogue/zaku", {"once": "1", "standing": "secret", "copies": 3})

    assert list(bay.machines.values()) == 3 * [HangarMachine(ZAKU, Standing.SECRET)]
    assert "Zaku II #3" in bay.get("hangar").text
    catalogue = bay.get("hangar/catalogue").text
    assert "Secret ×3" in catalogue
    assert catalogue.count("s figures</span>") == 1


@pytest.mark.parametrize(
    ("model", "copies", "status"), [("zaku", 0, 422), ("zaku", 13, 422), ("none", 1, 404)]
)
def test_the_catalogue_refuses_what_it_does_not_offer(bay, model, copies, status):
    form = {"once": "1", "standing": "ours", "copies": copies}
    assert (bay.post(f"hangar/catalogue/{model}", form).status_code, bay.machines) == (status, {})


def test_a_clone_has_the_sheet_but_not_the_history_and_a_repair_takes_only_the_damage(bay):
    machine = bay.park(damage=300, captured_in="battle", notes="Red")
    for _ in range(2):
        bay.post(f"machines/{machine}/clone", {"once": "1"})
    assert "564 of 864 HP" in bay.get(f"machines/{machine}").text
    bay.post(f"machines/{machine}/repair")

    clone = HangarMachine(ZAKU, notes="Red")
    assert list(bay.machines.values()) == [replace(clone, captured_in="battle"), clone]


def test_a_deleted_machine_is_offered_back_and_returns_with_its_pilot(bay):
    machine = bay.park()
    pilot(bay, "Lin", machine=machine)

    hangar = bay.post(f"machines/{machine}/delete", follow_redirects=True)

    assert "Zaku II was deleted." in hangar.text
    assert bay.get(f"machines/{machine}").status_code == 404
    assert "<b>Lin</b>" in bay.post(f"machines/{machine}/restore", follow_redirects=True).text


def test_the_gm_puts_a_pilot_in_and_takes_them_out_of_this_machine_only(bay):
    machine, other = bay.park(), bay.park()
    lin = pilot(bay, "Lin", machine=other)
    assert "Lin (now in Zaku II #2)" in bay.get(f"machines/{machine}").text

    bay.post(f"machines/{machine}/board", {"pilot": lin})
    bay.post(f"machines/{other}/leave", {"pilot": lin})
    assert seats(bay) == [machine]
    bay.post(f"machines/{machine}/leave", {"pilot": lin})
    assert seats(bay) == [None]


def test_notes_are_not_overwritten_in_silence(bay):
    machine = bay.park()
    form = form_in(bay.get(f"machines/{machine}"), "notes-form")
    bay.post(f"machines/{machine}/notes", form | {"notes": "First"})

    answer = bay.post(f"machines/{machine}/notes", form | {"notes": "Second"})

    assert (answer.status_code, "Now saved: First" in answer.text) == (409, True)
    bay.post(f"machines/{machine}/notes", form_in(answer, "notes-form"))
    assert bay.machines[machine].notes == "Second"


def test_a_player_can_copy_a_machine_as_text(bay, player):
    page = player.get(bay.at(f"machines/{bay.park()}"), headers={"Accept-Language": "zh"})
    assert f">{write_stat_block(ZAKU, Language.ZH)}</textarea>" in page.text


def test_an_edit_leaves_a_battle_under_way_alone_and_the_gm_is_shown_the_way_there(
    campaign, bay, player
):
    file = battle_file("A.b")
    origin = bay.records.origin(file, "A")
    battle, path = bay.records.start(file, A=origin), f"machines/{origin.machine}"
    before = campaign.gm.view(battle)

    assert bay.edit(origin.machine, {"hp": "5", "weapon": []}).sheet.hp == 5

    assert campaign.gm.view(battle) == before
    way_there = f'class="button" href="/b/{battle}"'
    assert all(way_there in bay.get(page).text for page in (path, f"{path}/edit"))
    assert way_there not in player.get(bay.at(path)).text + bay.get(f"machines/{bay.park()}").text
    campaign.gm.do(battle, "finish", winner="blue")
    assert battle not in bay.get(path).text


def test_the_gm_changes_whose_a_machine_is_on_its_page(bay):
    machine = bay.park(standing=Standing.SECRET, damage=300)
    bay.post(f"machines/{machine}/standing", {"standing": "met"})
    assert bay.machines[machine] == HangarMachine(ZAKU, Standing.MET, damage=300)


@pytest.mark.parametrize(
    ("standing", "flown", "status"),
    [
        (Standing.OURS, False, 303),
        (Standing.OURS, True, 409),
        (Standing.MET, False, 409),
        (Standing.SECRET, False, 404),
    ],
)
def test_a_player_is_offered_a_machine_and_takes_it_only_if_it_is_free(
    campaign, bay, standing, flown, status
):
    mei, machine = campaign.join("Mei"), bay.park(standing=standing)
    lin = pilot(bay, "Lin", owner=mei.id)
    pilot(bay, "Zhou", owner=campaign.join("Bo").id, machine=machine if flown else None)
    page, address = mei.visitor(), f"/c/{campaign.id}/machines/{machine}"

    offers = re.findall(r"Put (\w+) in this machine", page.get(address).text)
    answer = page.post(f"{address}/take", data={"pilot": lin})

    taken = status == 303
    assert (offers, answer.status_code) == (["Lin"] if taken else [], status)
    assert seats(bay) == [machine if taken else None, machine if flown else None]
