import re

import pytest

from app.formats.overrides import Origin
from app.store import battles
from app.table.table import FIGHT_BACK
from tests.battle_files import battle_file
from tests.drivers.forms import form_in
from tests.drivers.pilots import PilotDriver, in_hangar, stored
from tests.drivers.scenarios import EditorDriver, start_lined_up


def battles_page(campaign, member, query=""):
    return member.visitor().get(f"/c/{campaign.id}/battles{query}").raise_for_status().text


def titles(campaign):
    own = battles_page(campaign, campaign.gm).partition('id="shipped"')[0]
    return re.findall(r"<h3>(.*?)</h3>", own)


def test_a_player_sees_battles_and_nothing_of_any_scenario(campaign):
    mei = campaign.join("Mei")
    campaign.start(battle_file("A.b"))
    before = battles_page(campaign, mei)
    bench = EditorDriver.new(campaign, title="Ambush")
    assert "Drill" in before
    assert battles_page(campaign, mei, f"?deleted={bench.id}") == before


@pytest.mark.parametrize("who", ["player", "another campaign's GM"])
def test_only_its_gm_finds_a_scenario(server, campaign, who):
    bench, other = EditorDriver.new(campaign), server.campaign()
    member, home = (campaign.join("Mei"), campaign) if who == "player" else (other.gm, other)
    visitor, address = member.visitor(), f"/c/{home.id}/scenarios/{bench.id}"
    answers = [
        *(
            visitor.get(f"{address}/{path}")
            for path in ("", "selection", "line-up", "export", "file")
        ),
        *(
            visitor.post(f"{address}/{path}", data={"once": "1"})
            for path in ("edits", "line-up", "copy", "delete", "restore")
        ),
    ]
    assert {answer.status_code for answer in answers} == {404}


@pytest.mark.parametrize("path", ["new-scenario", "import-scenario", "scenarios/low-tide/line-up"])
def test_a_player_can_neither_make_nor_start_one(campaign, path):
    visitor, address = campaign.join("Mei").visitor(), f"/c/{campaign.id}/{path}"
    assert (visitor.get(address).status_code, visitor.post(address).status_code) == (404, 404)


def test_a_scenario_is_duplicated_deleted_and_restored(campaign):
    bench = EditorDriver.new(campaign, title="Ambush")
    for _ in range(2):
        bench.post("copy", once="twice")
    assert titles(campaign) == ["Ambush (copy)", "Ambush"]
    after = bench.visitor.get(bench.post("delete").headers["location"])
    assert "“Ambush” was deleted." in after.text
    assert (titles(campaign), bench.get().status_code) == (["Ambush (copy)"], 404)
    bench.post("restore")
    assert titles(campaign) == ["Ambush (copy)", "Ambush"]


def test_a_size_that_is_refused_keeps_the_title(campaign):
    form = {"title": "Ambush", "width": "900", "height": "9", "terrain": "."}
    answer = campaign.gm.visitor().post(f"/c/{campaign.id}/new-scenario", data=form)
    assert answer.status_code == 422
    assert ('value="Ambush"' in answer.text, "at most 200" in answer.text) == (True, True)


def test_a_new_campaign_starts_a_shipped_scenario_as_its_page_offers_it(campaign):
    mei, bench = campaign.join("Mei"), EditorDriver(campaign, "first-sortie")
    form = form_in(bench.get("line-up"), "line-up")
    battle, again = (start_lined_up(campaign, **form) for _ in range(2))
    owners = [unit["owner"] for unit in campaign.gm.view(battle)["units"].values()]
    assert (battle, owners) == (again, [mei.id, *[None] * 8])


def test_a_stand_in_on_autopilot_takes_the_seat_that_three_players_leave(campaign):
    for name in "Mei", "Bo", "Cy":
        PilotDriver(campaign, campaign.join(name)).build(name)
    page = EditorDriver(campaign, "first-sortie").get("line-up")
    assert (page.text.count("Flies itself"), "Empty seats" in page.text) == (1, False)
    battle = start_lined_up(campaign, **form_in(page, "line-up"))
    with stored(campaign) as session:
        table = battles.newest_state(session, battle).table
    stances = {unit: table.tactic_of(unit).stance for unit in table.flown}
    enemies = ["zaku1", "zaku2", "zaku3", "dopp1", "dopp2"]
    assert stances == {"comet": "capture"} | dict.fromkeys(enemies, "mission")


def test_a_battle_knows_where_its_units_came_from(campaign):
    mei = campaign.join("Mei")
    lin, voss = (
        PilotDriver(campaign, mei).build("Lin"),
        PilotDriver(campaign, campaign.gm).build("Voss"),
    )
    gundam, gouf = in_hangar(campaign, "gundam"), in_hangar(campaign, "gouf")
    bench = EditorDriver.new(campaign)
    [seat], [ace] = bench.add(pilot="stand-in", side="blue"), bench.add(machine=gouf, pilot=voss)
    battle = start_lined_up(campaign, bench.id, **{"who-1": lin, "machine-1": gundam})
    with stored(campaign) as session:
        table = battles.newest_state(session, battle).table
    assert table.origins == {seat: Origin(lin, gundam), ace: Origin(voss, gouf)}
    assert (table.owners, table.orders) == ({seat: mei.id}, {ace: FIGHT_BACK})


def test_a_line_up_with_a_pilot_twice_or_one_who_is_gone_does_not_start(campaign):
    lin = PilotDriver(campaign, campaign.join("Mei")).build("Lin")
    rows = {"who-1": lin, "who-2": lin, "who-3": "gone"}
    answer = EditorDriver(campaign, "first-sortie").post("line-up", **rows)
    assert answer.status_code == 422
    assert re.findall(r'id="(who-\d)-error"', answer.text) == ["who-2", "who-3"]


def test_the_line_up_warns_of_empty_seats_and_of_a_machine_out_of_its_element(campaign):
    lin = PilotDriver(campaign, campaign.join("Mei")).build("Lin")
    rows = {"who-1": lin, "machine-1": in_hangar(campaign, "ball")}
    page = EditorDriver(campaign, "first-sortie").get("line-up", params=rows).text
    assert "Empty seats, which are left out: 3." in page
    assert re.search(r"Stranded, so unable to move: <b[^>]*>Lin<", page)


def test_a_scenario_that_the_group_has_played_is_marked(campaign):
    def marked():
        cards = battles_page(campaign, campaign.gm).split('class="card scenario"')[1:]
        return ["Played</span>" in card for card in cards]

    assert marked() == [False] * 5
    start_lined_up(campaign)
    assert marked() == [True, *[False] * 4]

    copy = EditorDriver.opened_by(campaign, EditorDriver(campaign, "first-sortie").post("copy"))
    assert marked()[:2] == [False, True]
    start_lined_up(campaign, copy.id)
    copy.edit("describe", title="Renamed")
    assert marked()[:2] == [True, True]
