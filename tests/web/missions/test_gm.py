"""The GM's part in a mission that is being played."""

import pytest

from app.campaign.hangar import HangarMachine
from app.content.catalogue import shipped_machines
from app.store.repositories import HANGAR, PILOTS
from tests.battle_files import standoff
from tests.drivers.debriefs import StoredRecords, confirm
from tests.drivers.forms import form_in
from tests.drivers.replays import report
from tests.missions import drive_out
from tests.servers import of_kind


def test_the_gm_sees_what_waits_and_is_told_of_an_effect_that_is_passed_over(play):
    game = play()
    gm = game.campaign.gm
    waiting, spent = game.text(gm, "/gm").split("Triggers that have fired: 1")
    assert "When round 3 has come, then bring in Pilot e." in waiting
    assert "Cover us!" in spent

    game.gm_does("fire_trigger", trigger="ambush")
    game.gm_does("fire_trigger", trigger="ambush")

    assert "Undo: firing the trigger “ambush”" in game.text(gm)
    assert "Effect 1 of “ambush” is passed over. " in game.text(gm)
    assert "ambush" not in game.text(game.ann) + report(gm.visitor(), game.id)


def test_a_trigger_is_shown_by_its_label(play):
    first = {"name": "k1", "labels": {"en": "Flare"}, "when": {"round": 9}}
    first["then"] = [{"do": "bring_in", "units": ["e"]}]
    second = {"when": {"all": [{"fired": "k1"}, {"round": 9}]}, "then": first["then"]}
    game = play(triggers=[first, second])
    for _ in range(2):
        game.gm_does("fire_trigger", trigger="k1")

    shown = game.text(game.campaign.gm) + game.text(game.campaign.gm, "/gm")

    for words in "Undo: firing the trigger", "The GM fires the trigger", "Effect 1 of":
        assert f"{words} “Flare”" in shown
    assert "“Flare” has fired" in shown
    assert "k1" not in shown


def test_the_gm_is_told_why_the_triggers_were_stopped(play):
    flood = {"name": "flood", "when": {"round": 2}, "then": [{"do": "say", "text": "x"}] * 600}
    game = play(triggers=[flood, flood | {"name": "more"}])
    game.gm_does("set_turn", units=["A", "B", "C", "d"], finished=True)
    assert "stopped at “more”, after 600 effects" in game.text(game.campaign.gm)


def test_an_ending_that_was_played_on_from_does_not_end_the_report(play):
    game = play()
    game.gm_does(**drive_out("B"))
    game.gm_does(**drive_out("C"))
    game.gm_does("play_on")
    game.gm_does("extra_turn", units=["A"])

    told = report(game.ann.visitor(), game.id)

    assert told.index("plays on") < told.index("an extra turn") < told.index("So far")
    assert "Victory: Get both trucks out" in told


def test_selected_units_can_be_sent_to_a_zone_or_after_a_unit(play):
    game = play()
    offered = game.text(game.campaign.gm, "/roster")
    assert all(each in offered for each in ("Go to Exit", "Hunt Pilot B"))
    assert "Hunt Pilot e" not in offered

    game.gm_does("autopilot", units=["B"], stance="go", zone="exit")

    assert game.text(game.campaign.gm, "/roster").count("Go to Exit") > offered.count("Go to Exit")


@pytest.mark.parametrize(
    ("typed", "said"),
    [({}, ("b", None)), ({"unit": ""}, (None, None)), ({"unit": "", "name": "HQ"}, (None, "HQ"))],
)
def test_the_gm_says_a_line(campaign, typed, said):
    battle, gm = campaign.start(standoff()), campaign.gm.visitor()
    form = form_in(gm.get(f"/b/{battle}/line", params={"units": "b"})) | typed
    assert 'id="text-error"' in gm.post(f"/b/{battle}/line", data=form).text

    assert gm.post(f"/b/{battle}/line", data=form | {"text": "Halt"}).status_code == 204

    (line,) = of_kind("said", campaign.gm.log(battle))
    assert (line["unit"], line["name"], line["text"]) == (*said, "Halt")


def test_a_pilot_who_swaps_machines_keeps_place_and_turn_and_is_one_pilot_in_the_result(campaign):
    records, file, gm = StoredRecords(campaign), standoff(A={"hp": 500}), campaign.gm.visitor()
    origin = records.origin(file, "A")
    spare = records.add(HANGAR, HangarMachine(shipped_machines()["zaku"]))
    battle = records.start(file, A=origin)
    form = form_in(gm.get(f"/b/{battle}/swap", params={"units": "A"}))
    assert gm.post(f"/b/{battle}/swap", data=form | {"machine": "none"}).status_code == 422

    assert gm.post(f"/b/{battle}/swap", data=form | {"machine": spare}).status_code == 204

    view, full = campaign.gm.view(battle), shipped_machines()["zaku"].hp
    assert (view["units"]["A"]["hp"], view["units"]["A"]["at"]) == (full, [0, 0])
    assert view["acting"] == ["A"]
    campaign.gm.do(battle, "set", units=["A"], hp="-40")
    campaign.gm.do(battle, "finish", winner="blue")
    assert confirm(gm, battle, {"carry-0": "on"}).is_redirect
    assert records.all(PILOTS)[origin.pilot].record.sorties == 1
    hangar = records.all(HANGAR)
    assert (hangar[origin.machine].damage, hangar[spare].damage) == (0, 40)


def test_a_modifier_is_put_on_a_zone_and_offered_for_lifting(play):
    game = play()
    gm, address = game.campaign.gm.visitor(), f"/b/{game.id}/modifier"
    assert 'name="zones" value="exit"' in gm.get(address).text
    form = form_in(gm.get(address)) | {"name": "Smoke", "m1-changes": "ac", "m1-by": "2"}

    assert gm.post(address, data=form | {"zones": "exit"}).status_code == 204

    assert "On Exit · until the end of round 3 Lift" in game.text(game.campaign.gm, "/roster")
    assert "The GM puts “Smoke” on F1 … F2." in game.text(game.ann)
