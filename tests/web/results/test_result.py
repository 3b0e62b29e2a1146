import re

import pytest

from app.campaign.hangar import Standing
from app.campaign.pilots.pilot import Fate, ServiceRecord
from app.store.repositories import FEATS, HANGAR, PILOTS, RESULTS
from tests.battle_files import battle_file
from tests.drivers.debriefs import StoredRecords, confirm
from tests.drivers.forms import form_in
from tests.servers import at_once


def test_the_proposal_as_it_stands_records_awards_repairs_and_captures(fought):
    assert fought.confirm().status_code == 303

    assert [fought.pilot(unit).record for unit in "AC"] == [
        ServiceRecord(1, 1, 1),
        ServiceRecord(5, 3, 2),
    ]
    assert [fought.pilot(unit).awarded_points for unit in "AbC"] == [2, 0, 3]
    assert fought.pilot("b").fate is Fate.PRISONER
    assert [fought.machine(unit).damage for unit in "AC"] == [0, 0]
    [prize] = fought.prizes
    assert (prize.sheet.name, prize.standing, prize.damage) == ("Picket", Standing.OURS, 0)


def test_the_gm_moves_a_kill_and_drops_a_capture(fought):
    fought.confirm({"shot_down_by-1": "2", "captured-1": None})
    assert [fought.pilot(unit).record for unit in "AC"] == [
        ServiceRecord(1, 0, 0),
        ServiceRecord(5, 4, 2),
    ]
    assert fought.prizes == []


def test_the_gm_awards_everyone_at_once_or_each_alone(fought):
    own = {fought.award_field("points", "A"): "５", fought.award_field("feats", "C"): "0"}
    fought.confirm({"points": "3", "feats": "1", **own})
    awarded = [(each.awarded_points, each.awarded_feats) for each in map(fought.pilot, "AC")]
    assert awarded == [(5, 1), (4, 0)]


def test_a_pilot_who_did_not_fly_is_proposed_nothing_but_can_be_awarded(fought):
    file = battle_file("Ab", A={"owner": fought.mei.id})
    absent = fought.records.origin(file, "A").pilot
    assert form_in(fought.gm.get(fought.address))[f"points-{absent}"] == ["0"]
    fought.confirm({f"points-{absent}": "1"})
    pilot = fought.records.all(PILOTS)[absent]
    assert (pilot.awarded_points, pilot.record) == (1, ServiceRecord())


def test_damage_is_carried_over_where_it_is_ticked_and_a_wreck_keeps_1_hp(fought):
    fought.confirm({"carry-1": "on", "carry-2": "on"})
    assert [fought.machine(unit).damage for unit in "AbC"] == [0, 0, 264]
    assert fought.prizes[0].damage == 863


def test_the_gm_decides_a_fate_and_that_a_lost_machine_leaves_the_hangar(fought):
    fought.confirm({"fell-2": "on", "fate-2": "dead", "written_off-2": "on"})
    assert (fought.pilot("C").fate, fought.machine("C")) == (Fate.DEAD, None)
    assert list(fought.records.all(HANGAR, deleted=True)) == [fought.origins["C"].machine]


def test_what_was_chosen_for_a_fall_goes_with_it_when_it_is_unticked(fought):
    fought.confirm({"fell-1": None, "fate-2": "dead", "written_off-2": "on"})
    assert (fought.pilot("A").record.kills, fought.pilot("C").fate) == (0, Fate.FIT)
    assert fought.machine("C") is not None


def test_a_double_tap_confirms_once(fought):
    form = form_in(fought.gm.get(fought.address))
    answers = at_once(*3 * [lambda: fought.gm.post(fought.address, data=form)])
    assert [answer.status_code for answer in answers] == 3 * [303]
    assert (fought.pilot("A").awarded_points, len(fought.prizes)) == (2, 1)


def test_a_second_form_changes_nothing_and_says_so(fought):
    second = form_in(fought.gm.get(fought.address)) | {"points": "9"}
    fought.confirm()
    answer = fought.gm.post(fought.address, data=second)
    assert (answer.status_code, fought.pilot("A").awarded_points) == (409, 2)
    assert "already been confirmed" in answer.text


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("points", "lots", "must be a whole number"),
        ("points", "-1", "must be at least 0"),
        ("fate-1", "promoted", "choose one of these"),
        ("line", "长" * 201, "at most 200 characters"),
    ],
)
def test_a_refused_form_keeps_what_was_typed_and_changes_nothing(fought, field, typed, cause):
    answer = fought.confirm({field: typed, "feats": "7", "carry-2": "on"})
    assert (answer.status_code, fought.records.all(RESULTS), fought.prizes) == (422, {}, [])
    assert cause in answer.text
    assert f'aria-describedby="{field}-error"' in answer.text
    assert (form_in(answer)["feats"], form_in(answer)["carry-2"]) == (["7"], ["on"])


def test_a_failed_write_leaves_nothing_half_done(fought):
    sql, name = fought.campaign.server.sql, f"fail_{fought.id}"
    refuse = f"WHEN NEW.id = '{fought.id}' BEGIN SELECT RAISE(ABORT, 'disk full'); END"
    sql(f"CREATE TRIGGER {name} BEFORE INSERT ON result {refuse}")
    assert fought.confirm().status_code == 503
    assert (fought.pilot("A").record, fought.prizes) == (ServiceRecord(), [])
    sql(f"DROP TRIGGER {name}")
    assert fought.confirm().status_code == 303


def test_a_player_waits_for_the_result_and_then_is_led_to_spend_the_award(fought):
    mei, form = fought.mei.visitor(), form_in(fought.gm.get(fought.address))
    assert "Waiting for the result" in mei.get(fought.address).text
    assert mei.post(fought.address, data=form).status_code == 403

    fought.confirm({"line": "Held <the> pass"})
    report = mei.get(fought.address).text
    for words in "Victory", "Held &lt;the&gt; pass", "Picket", "Spend Pilot A's award":
        assert words in report
    assert "Spend Pilot C" not in report


def test_a_battle_under_way_has_no_result_to_confirm(campaign):
    battle, gm = campaign.start(battle_file("Ab")), campaign.gm.visitor()
    form = {"step": campaign.gm.view(battle)["step"], "verdict": "won"}
    assert "This battle is not over" in gm.get(f"/b/{battle}/result").text
    assert gm.post(f"/b/{battle}/result", data=form).status_code == 409
    assert StoredRecords(campaign).all(RESULTS) == {}


def test_a_capture_from_a_file_brings_the_abilities_that_the_campaign_lacks(campaign):
    records, gm = StoredRecords(campaign), campaign.gm.visitor()
    file = battle_file(
        "Ab", b={"hp": 0, "machine": {"abilities": ["Smoke"]}, "pilot": {"feats": ["Grudge"]}}
    )
    for text in "Hides it.", "Another text.":
        feats = {"Smoke": {"kind": "ability", "text": text}, "Grudge": {}}
        battle = campaign.start(file | {"feats": feats})
        campaign.gm.do(battle, "finish", winner="blue")
        confirm(gm, battle)

    assert [each.sheet.abilities for each in records.all(HANGAR).values()] == 2 * [("Smoke",)]
    brought = [each for each in records.all(FEATS).values() if each.name in ("Smoke", "Grudge")]
    assert [(each.name, each.text) for each in brought] == [("Smoke", "Hides it.")]


def test_the_gm_can_say_which_side_the_players_flew_for(campaign):
    battle, gm = campaign.start(battle_file("AbC", A={"hp": 0})), campaign.gm.visitor()
    campaign.gm.do(battle, "finish", winner="red")
    assert form_in(gm.get(f"/b/{battle}/result"))["verdict"] == ["lost"]

    gm.post(f"/b/{battle}/result", data=form_in(gm.get(f"/b/{battle}/result?side=red")))
    assert "Victory" in gm.get(f"/b/{battle}/result").text
    assert [each.captured_in for each in StoredRecords(campaign).all(HANGAR).values()] == [battle]


def test_grunts_that_share_their_sheets_make_one_sortie_and_leave_our_machine_alone(campaign):
    records = StoredRecords(campaign)
    file = battle_file(
        "Abc", b={"hp": 0, "pilot": {"named": False}}, c={"hp": 500, "pilot": {"named": False}}
    )
    shared = records.origin(file, "b", machine={"damage": 30})
    battle = records.start(file, b=shared, c=shared)
    campaign.gm.do(battle, "finish", winner="blue")
    confirm(campaign.gm.visitor(), battle, {"carry-2": "on"})

    grunt = records.all(PILOTS)[shared.pilot]
    assert (grunt.record, grunt.fate) == (ServiceRecord(sorties=1), Fate.FIT)
    assert [each.damage for each in records.all(HANGAR).values()] == [30, 0]


def test_only_a_captured_grunt_of_several_is_offered_to_be_left_damaged(campaign):
    records, grunt = StoredRecords(campaign), {"pilot": {"named": False}}
    file = battle_file("Abcd", b=grunt | {"hp": 0}, c=grunt | {"hp": 500}, d=grunt | {"hp": 300})
    shared, single = (records.origin(file, u, machine={"standing": Standing.MET}) for u in "bd")
    battle = records.start(file, b=shared, c=shared, d=single)
    campaign.gm.do(battle, "finish", winner="blue")

    page = campaign.gm.visitor().get(f"/b/{battle}/result").text
    offers = re.findall(r'<div class="(if-captured|)">.*?damaged: (\d+) HP', page, re.DOTALL)
    assert offers == [("if-captured", "1"), ("if-captured", "500"), ("", "300")]
