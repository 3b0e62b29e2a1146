"""Correcting a confirmed result, and taking it back."""

from dataclasses import replace

import pytest

from app.campaign.hangar import Standing
from app.campaign.pilots.pilot import Fate, ServiceRecord
from app.store.repositories import HANGAR, PILOTS, RESULTS
from tests.battle_files import battle_file
from tests.drivers.debriefs import confirm, correct, withdraw
from tests.drivers.forms import form_in
from tests.drivers.pilots import stored
from tests.servers import at_once, refusal

HARSH = {"fell-2": "on", "fate-2": "dead", "carry-2": "on", "written_off-2": "on"}
EVERYTHING = HARSH | {"carry-1": "on", "feats": "1", "line": "Held", "verdict": "drawn"}


def everything(fought):
    return [fought.records.all(repository) for repository in (PILOTS, HANGAR, RESULTS)]


def change(fought, repository, key, **fields):
    with stored(fought.campaign) as session:
        repository.change(session, fought.campaign.id, key, lambda value: replace(value, **fields))


def spend_the_award(fought):
    pilot = fought.pilot("A")
    change(fought, PILOTS, fought.origins["A"].pilot, sheet=replace(pilot.sheet, melee=30))


def prize_id(fought):
    return fought.records.all(RESULTS)[fought.id].prizes[0].machine


def board_the_prize(fought):
    change(fought, PILOTS, fought.origins["A"].pilot, machine=prize_id(fought))


def fly_again(fought, **changes):
    return fought.records.start(battle_file("Cb"), C=replace(fought.origins["C"], **changes))


def test_taking_it_back_leaves_the_campaign_as_it_was_and_the_battle_open_to_undo(fought):
    before = everything(fought)
    fought.confirm(EVERYTHING)
    assert everything(fought)[:2] != before[:2]

    assert withdraw(fought.gm, fought.id).status_code == 303

    assert everything(fought) == before
    assert "Waiting for the result" in fought.mei.visitor().get(fought.address).text
    assert fought.campaign.gm.do(fought.id, "undo")["winner"] is None


def test_confirmed_again_it_counts_once(fought):
    fought.confirm()
    withdraw(fought.gm, fought.id)
    fought.confirm()
    assert (fought.pilot("A").record, fought.pilot("A").awarded_points) == (
        ServiceRecord(1, 1, 1),
        2,
    )
    assert len(fought.prizes) == 1


def test_a_correction_that_is_not_touched_changes_nothing(fought):
    fought.confirm(EVERYTHING | {fought.award_field("points", "A"): "5"})
    before = everything(fought)
    assert correct(fought.gm, fought.id).status_code == 303
    assert everything(fought) == before


def test_a_correction_moves_a_kill_an_award_a_fate_and_a_lost_machine(fought):
    fought.confirm(HARSH)
    correct(fought.gm, fought.id, {"shot_down_by-1": "2", "points": "1", "fell-2": None})

    assert [fought.pilot(unit).record for unit in "AC"] == [
        ServiceRecord(1, 0, 1),
        ServiceRecord(5, 4, 2),
    ]
    assert (fought.pilot("A").awarded_points, fought.pilot("C").fate) == (1, Fate.FIT)
    assert fought.machine("C").damage == 264
    assert refusal(fought.campaign.gm.send(fought.id, "undo")) == (409, "result_confirmed")


def test_a_capture_is_dropped_made_and_damaged(fought):
    fought.confirm()
    correct(fought.gm, fought.id, {"captured-1": None})
    assert fought.prizes == []
    correct(fought.gm, fought.id, {"captured-1": "on"})
    correct(fought.gm, fought.id, {"carry-1": "on"})
    assert [(each.standing, each.damage) for each in fought.prizes] == [(Standing.OURS, 863)]


def test_what_has_happened_since_stays_through_a_correction_of_something_else(fought):
    fought.confirm({"carry-2": "on"})
    spend_the_award(fought)
    board_the_prize(fought)
    later = fly_again(fought)
    fought.campaign.gm.do(later, "finish", winner="blue")
    confirm(fought.gm, later)
    prize = prize_id(fought)

    assert correct(fought.gm, fought.id, {"shot_down_by-1": "2"}).status_code == 303

    assert (fought.pilot("C").record, fought.machine("C").damage) == (ServiceRecord(6, 4, 2), 0)
    assert fought.pilot("A").machine == prize == prize_id(fought)
    refused = withdraw(fought.gm, fought.id)
    assert (refused.status_code, "later battle's result" in refused.text) == (409, True)


@pytest.mark.parametrize(
    ("since", "correction", "cause"),
    [
        (spend_the_award, {"points": "1"}, "Pilot A has spent the award"),
        (board_the_prize, {"captured-1": None}, "The captured Picket has a pilot now"),
        (lambda f: fly_again(f, machine=prize_id(f)), {"captured-1": None}, "Picket has been in"),
        (fly_again, {"carry-2": None}, "has been in a later battle"),
        (fly_again, {"fate-2": "dead"}, "Pilot C has flown in a later battle"),
        (
            lambda f: change(f, PILOTS, f.origins["C"].pilot, fate=Fate.MISSING),
            {"fate-2": "dead"},
            "fate has been changed since",
        ),
        (
            lambda f: change(f, HANGAR, f.origins["C"].machine, damage=7),
            {"carry-2": None},
            "has been changed since. Set it in the hangar",
        ),
    ],
)
def test_what_would_undo_something_later_is_refused_whole(fought, since, correction, cause):
    fought.confirm({"fell-2": "on", "fate-2": "wounded", "carry-2": "on"})
    since(fought)
    before = everything(fought)

    corrected = correct(fought.gm, fought.id, correction | {"line": "Typed"})
    withdrawn = withdraw(fought.gm, fought.id)

    for answer in corrected, withdrawn:
        assert (answer.status_code, cause in answer.text) == (409, True)
    assert form_in(corrected)["line"] == ["Typed"]
    assert everything(fought) == before


def test_a_double_tap_corrects_once_and_an_older_form_changes_nothing(fought):
    fought.confirm()
    address, older = f"{fought.address}/correction", form_in(fought.gm.get(fought.address))
    form = form_in(fought.gm.get(address))

    answers = at_once(*3 * [lambda: fought.gm.post(address, data=form | {"points": "5"})])
    late = [
        fought.gm.post(address, data=form | {"points": "9"}),
        fought.gm.post(f"{fought.address}/withdrawal", data=older),
    ]

    assert [answer.status_code for answer in answers + late] == [303, 303, 303, 409, 409]
    assert fought.pilot("A").awarded_points == 5


def test_a_result_that_kept_nothing_of_what_it_replaced_is_taken_back_to_fit_and_whole(fought):
    fought.confirm(HARSH)
    forget = "UPDATE result SET data = json_remove(data, '$.before') WHERE id = ?"
    fought.campaign.server.sql(forget, fought.id)
    withdraw(fought.gm, fought.id)
    assert (fought.pilot("C").fate, fought.machine("C").damage) == (Fate.FIT, 0)
