"""However the GM comes to a result, it leaves what confirming it at once would have left."""

import re
from dataclasses import replace
from random import Random

import pytest

from app.campaign.hangar import Standing
from app.campaign.pilots.pilot import CampaignPilot
from app.rules.pilots import Pilot
from app.store.database import connect
from app.store.old_campaigns import add_award_plans
from app.store.repositories import FEATS, HANGAR, PILOTS, RESULTS
from tests.battle_files import battle_file
from tests.drivers.debriefs import SHOCKER, StoredRecords, confirm, correct, withdraw
from tests.drivers.forms import form_in
from tests.drivers.pilots import stored

UNKNOWN = {"pilot": {"secret": True}, "machine": {"standing": Standing.SECRET}}
ENEMIES = {0: "1345", 1: "02", 2: "1345", 3: "02", 4: "02", 5: "02"}
PLAYERS = ("Pilot A", "Pilot C", "Reserve")
LAST_STOP = 1000


class Evening:
    """`A` and `C` flew, and Reserve did not. The units' fields are numbered in this order:

    0 A; 1 b, from the hangar, whom A has disabled; 2 C; 3 d, masked and secret in the hangar;
    4 e, from no hangar; 5 f, masked and from no hangar, with an ability that the campaign lacks.
    """

    def __init__(self, server):
        self.campaign = campaign = server.campaign()
        self.mei, self.records = campaign.join("Mei"), StoredRecords(campaign)
        file = battle_file(
            "Ab.C.def",
            A={"owner": self.mei.id, "machine": SHOCKER},
            b={"machine": {"name": "Picket"}},
            C={"owner": self.mei.id, "hp": 600},
            d={"masked": True, "hp": 500, "machine": {"name": "Ghost"}},
            e={"hp": 400, "machine": {"name": "Drifter"}},
            f={"masked": True, "machine": {"name": "Wraith", "abilities": ["Smoke"]}},
        ) | {"feats": {"Smoke": {"kind": "ability", "text": "Hides it."}}}
        origins = {
            "A": self.records.origin(file, "A", machine={"damage": 30}),
            "b": self.records.origin(file, "b", **UNKNOWN),
            "C": self.records.origin(file, "C", pilot={"awarded_points": 1}),
            "d": self.records.origin(file, "d", **UNKNOWN),
        }
        self.records.add(PILOTS, CampaignPilot(Pilot("Reserve"), self.mei.id))
        self.battle = self.records.start(file, **origins)
        campaign.gm.do(self.battle, "area_attack", unit="A", weapon="shock")
        campaign.gm.do(self.battle, "finish", winner="blue")
        self.gm = campaign.gm.visitor()

    def confirm(self, changes=()):
        assert confirm(self.gm, self.battle, self.with_ids(changes)).status_code == 303

    def correct(self, changes):
        assert correct(self.gm, self.battle, self.with_ids(changes)).status_code == 303

    def withdraw(self):
        assert withdraw(self.gm, self.battle).status_code == 303

    def with_ids(self, changes):
        """An award's field may be given as `points-Pilot A`."""
        ids = {pilot.sheet.name: key for key, pilot in self.records.all(PILOTS).items()}
        parts = ((field.partition("-"), value) for field, value in dict(changes).items())
        return {kind + dash + ids.get(who, who): value for (kind, dash, who), value in parts}

    def form(self):
        fields = form_in(self.gm.get(f"/b/{self.battle}/result"))
        return {field: value for field, value in fields.items() if field != "revision"}

    def awards(self):
        pilots = {each.sheet.name: each for each in self.records.all(PILOTS).values()}
        return [(pilots[name].awarded_points, pilots[name].awarded_feats) for name in PLAYERS]

    def machines(self, name):
        hangar = self.records.all(HANGAR)
        return {key: machine for key, machine in hangar.items() if machine.sheet.name == name}

    def edit(self, repository, key, **fields):
        with stored(self.campaign) as session:
            repository.change(
                session, self.campaign.id, key, lambda value: replace(value, **fields)
            )

    def announced(self):
        """The captures that a player is told of, wherever the battle's end is shown."""
        page = self.mei.visitor()
        parts = ("console", f"log?until={LAST_STOP}", f"replay?at={LAST_STOP}", "report")
        texts = (page.get(f"/b/{self.battle}/{part}").raise_for_status().text for part in parts)
        lines = (re.findall("Captured: (.*)", text)[:1] for text in texts)
        return [re.findall("Picket|Ghost|Drifter|Wraith|Lancer|Zaku", str(line)) for line in lines]

    def everything(self):
        """Without the ids, which no two campaigns share."""
        tables = [self.records.all(repository).values() for repository in (PILOTS, HANGAR, FEATS)]
        records = sorted(_without_ids(repr(value)) for values in tables for value in values)
        report = self.mei.visitor().get(f"/b/{self.battle}/result").text
        return records, _without_ids(report), self.announced()


def _without_ids(text):
    return re.sub(r"\b[a-z2-7]{16}\b", "ID", text)


@pytest.fixture
def evening(server):
    return Evening(server)


def any_form(random):
    form = {
        "verdict": random.choice(["won", "drawn", "lost"]),
        "line": random.choice(["", "Held"]),
        "points": random.choice("023"),
        "feats": random.choice("01"),
    }
    for kind in "points", "feats":
        form |= {f"{kind}-{name}": random.choice(["", "", "0", "2"]) for name in PLAYERS}
    for unit, enemies in ENEMIES.items():
        for box in "fell", "captured", "carry", "written_off":
            form[f"{box}-{unit}"] = random.choice(["on", None])
        for credit in "shot_down_by", "captured_by":
            form[f"{credit}-{unit}"] = random.choice([*enemies, None])
        form[f"fate-{unit}"] = random.choice(["fit", "wounded", "dead", "dead", "prisoner"])
    return form


def changes_between(old, new):
    """The form forgets a unit's answers that did not count, so they are all given again."""
    of_units = {field for field in new if field[-1].isdigit()}
    return {
        field: value for field, value in new.items() if field in of_units or value != old[field]
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_correcting_a_result_or_confirming_it_anew_is_like_confirming_that_at_once(server, seed):
    random = Random(seed)
    first, second, last = (any_form(random) for _ in range(3))
    at_once, corrected, withdrawn = (Evening(server) for _ in range(3))

    at_once.confirm(last)
    corrected.confirm(first)
    corrected.correct(changes_between(first, second))
    corrected.correct(changes_between(second, last))
    withdrawn.confirm(second)
    withdrawn.withdraw()
    withdrawn.confirm(changes_between(second, last))

    assert corrected.everything() == withdrawn.everything() == at_once.everything()


@pytest.fixture(params=["with its plan", "stored without one"])
def confirm_either_way(request, evening):
    def confirm_and_store(changes):
        evening.confirm(changes)
        if request.param == "stored without one":
            forget = "UPDATE result SET data = json_remove(data, '$.award_plan') WHERE id = ?"
            server = evening.campaign.server
            server.sql(forget, evening.battle)
            engine = connect(server.data / "sortie.db")
            with engine.begin() as connection:
                add_award_plans(connection, evening.campaign.id)
            engine.dispose()

    return confirm_and_store


def test_a_pilot_who_was_not_killed_after_all_gets_the_new_award(evening, confirm_either_way):
    confirm_either_way({"fell-2": "on", "fate-2": "dead"})
    evening.correct({"fate-2": "wounded", "points": "5"})
    assert evening.awards() == [(5, 0), (1 + 5, 0), (0, 0)]


def test_feats_for_everyone_go_only_to_those_who_flew(evening, confirm_either_way):
    confirm_either_way({})
    evening.correct({"feats": "1"})
    assert evening.awards() == [(2, 1), (1 + 2, 1), (0, 0)]


def test_a_pilots_own_award_stays_when_everyones_is_changed(evening):
    evening.confirm({"points-Pilot A": "7"})
    evening.correct({"points": "3"})
    assert evening.awards() == [(7, 0), (1 + 3, 0), (0, 0)]


def test_the_ending_the_log_the_replay_and_the_report_name_the_confirmed_captures(evening):
    evening.confirm()
    assert evening.announced() == 4 * [["Picket"]]
    evening.correct({"captured-1": None})
    assert evening.announced() == 4 * [[]]
    evening.correct({"captured-4": "on"})
    assert evening.announced() == 4 * [["Drifter"]]
    evening.withdraw()
    assert evening.announced() == 4 * [["Picket"]]


def test_the_api_names_the_confirmed_captures_even_after_a_later_step(evening):
    evening.confirm({"captured-1": None, "captured-4": "on"})
    evening.campaign.gm.do(evening.battle, "assign", unit="b", owner=evening.mei.id)

    [finish] = [each for each in evening.mei.log(evening.battle) if each["kind"] == "finished"]
    assert finish["captured"] == evening.mei.view(evening.battle)["captured"] == ["e"]


def test_taken_back_the_form_is_as_it_was_confirmed(evening):
    edits = {"fell-2": "on", "fate-2": "dead", "shot_down_by-2": "3", "written_off-2": "on"}
    edits |= {"captured-4": "on", "carry-4": "on", "verdict": "drawn", "line": "Held"}
    typed = evening.form() | {field: [value] for field, value in edits.items()}
    typed |= evening.with_ids({"points": ["4"], "feats-Reserve": ["1"], "points-Pilot C": ["4"]})
    evening.confirm(typed)
    evening.withdraw()
    assert evening.form() == typed


def test_the_gms_edits_are_laid_over_a_battle_that_went_on_after_it_was_taken_back(evening):
    evening.confirm({"fate-1": "missing", "captured-4": "on", "points": "4"})
    evening.withdraw()
    gm = evening.campaign.gm
    gm.do(evening.battle, "undo")
    gm.do(evening.battle, "set", units=["C"], hp=0)
    gm.do(evening.battle, "finish", winner="blue")

    form = evening.form()
    kept = [form[field] for field in ("fate-1", "captured-4", "points")]
    assert (kept, form["fell-2"]) == ([["missing"], ["on"], ["4"]], ["on"])


def take_back_and_confirm(evening):
    evening.withdraw()
    assert not any(each.captured_in for each in evening.machines("Picket").values())
    evening.confirm()


def drop_and_capture(evening):
    evening.correct({"captured-1": None})
    evening.correct({"captured-1": "on"})


@pytest.mark.parametrize("second_thoughts", [take_back_and_confirm, drop_and_capture])
def test_a_captured_machine_comes_back_as_the_gm_left_it(evening, second_thoughts):
    evening.confirm()
    prize = evening.records.all(RESULTS)[evening.battle].prizes[0].machine
    sheet = replace(evening.machines("Picket")[prize].sheet, name="Trophy", attack=20)
    evening.edit(HANGAR, prize, sheet=sheet, damage=50, gm_notes="Bugged")
    hangar = evening.records.all(HANGAR)

    second_thoughts(evening)

    assert evening.records.all(HANGAR)[prize] == hangar[prize]
    assert len(evening.records.all(HANGAR)) == len(hangar)
    assert evening.records.all(HANGAR, deleted=True) == {}


@pytest.mark.parametrize("use", ["edited", "flown"])
def test_a_model_that_was_met_stays_once_it_has_been_edited_or_used(evening, use):
    evening.confirm()
    [met] = evening.machines("Drifter")
    if use == "edited":
        evening.edit(HANGAR, met, gm_notes="Comes back in spring")
    else:
        evening.records.add(PILOTS, CampaignPilot(Pilot("Rival"), machine=met))

    evening.withdraw()
    evening.confirm()

    assert list(evening.machines("Drifter")) == [met]


def test_a_correction_that_was_overtaken_comes_back_as_typed_and_can_be_saved(evening):
    evening.confirm()
    address = f"/b/{evening.battle}/result/correction"
    older = form_in(evening.gm.get(address)) | {"line": "Mine"}
    evening.correct({"line": "Theirs", "shot_down_by-1": "2"})

    refused = evening.gm.post(address, data=older)

    assert refused.status_code == 409
    assert "Now saved: Theirs" in refused.text
    assert "Now saved: Pilot C" in refused.text
    assert evening.gm.post(address, data=form_in(refused)).status_code == 303
    assert evening.records.all(RESULTS)[evening.battle].line == "Mine"
