import json

import pytest

from app.campaign.pilots.pilot import Budget, Fate, budget_left
from app.store.battles import newest_state
from app.store.intermission.ledger import intermission_of
from app.store.intermission.shop import shop_of
from app.store.repositories import HANGAR, PILOTS, RESULTS
from tests.drivers.debriefs import StoredRecords
from tests.drivers.forms import form_in
from tests.drivers.pilots import stored
from tests.drivers.seating import ask_for_seat
from tests.drivers.stories import battle_in, change, imported_story, start_episode, stored_story
from tests.packs import small_pack
from tests.servers import Campaign, Member, eventually, next_frame


class Group:
    """Two players. The test keeps the GM's token, to decide battles without playing them."""

    def __init__(self, campaign, pack=None):
        self.campaign, self.home = campaign, f"/c/{campaign.id}"
        self.story, self.records = imported_story(campaign, pack), StoredRecords(campaign)
        change(campaign, without_gm=True)
        self.mei, self.bo = campaign.join("Mei"), campaign.join("Bo")
        self.page = self.mei.visitor()

    def start(self, episode=0, **changes):
        return battle_in(
            start_episode(self.page, self.campaign, self.story.ids[episode], **changes)
        )

    def decide(self, battle, *fallen):
        self.campaign.gm.do(battle, "set", units=fallen, hp=0)
        eventually(lambda: battle in self.records.all(RESULTS))

    @property
    def funds(self):
        with stored(self.campaign) as session:
            return sum(shop_of(session, self.campaign.id).balances.values())

    def reads(self, path=""):
        return self.page.get(self.home + path).raise_for_status().text


@pytest.fixture
def group(campaign):
    return Group(campaign)


def founded(server, **more):
    host = server.visitor()
    host.get(server.host_link)
    form = form_in(host.get("/new-story")) | {"name": "Mei"}
    first, again = (host.post("/new-story", data=form, **more) for _ in range(2))
    assert first.headers["location"] == again.headers["location"]
    key = first.headers["location"].rpartition("/")[2]
    [(invite,)] = server.sql("SELECT invite FROM campaign WHERE id = ?", key)
    return host, Campaign(server, key, invite, Member(server, None, ""))


def test_the_host_starts_the_shipped_story_as_a_player(server):
    host, campaign = founded(server)
    story, home = stored_story(campaign), f"/c/{campaign.id}"
    assert len(StoredRecords(campaign).all(PILOTS)) == 1
    assert f"/j/{campaign.invite}" in host.get(home).text
    for secret in "story/editor", f"story/episodes/{story.ids[1]}", f"scenarios/{story.ids[0]}":
        assert host.get(f"{home}/{secret}").status_code == 404
    assert host.get(f"/b/{battle_in(start_episode(host, campaign, story.ids[0]))}").is_success


def test_the_host_may_bring_a_pack_and_gives_a_lost_seat_back(server):
    host, campaign = founded(server, files={"file": ("a.json", json.dumps(small_pack()))})
    assert "Who will you be?" in host.get(f"/c/{campaign.id}").text
    bo, other = campaign.join("Bo"), campaign.join("Cy").visitor()
    asker, _, claim = ask_for_seat(campaign, bo.id)
    assert other.post(claim, data={"approved": True}).status_code == 403
    assert host.post(claim, data={"approved": True}).is_success
    assert asker.get(f"/c/{campaign.id}").is_success


def test_a_ready_made_pilot_goes_to_one_player_and_owes_no_points(group):
    address, kai = f"{group.home}/story/pilot", {"pilot": group.story.ready_made[1].pilot}
    assert [group.page.post(address, data=kai).status_code for _ in range(2)] == [303, 303]
    assert group.bo.visitor().post(address, data=kai).status_code == 409
    ((key, pilot),) = group.records.all(PILOTS).items()
    assert (pilot.sheet.name, pilot.owner) == ("Kai", group.mei.id)
    assert budget_left(pilot, Budget(20, 2)).points == 0
    assert group.page.post(f"{group.home}/pilots/{key}/delete").is_redirect
    assert group.page.post(address, data=kai).is_redirect
    assert list(group.records.all(HANGAR)) == [pilot.machine]


@pytest.mark.parametrize(("count", "units"), [(1, ["one", "a"]), (2, ["one", "two", "a", "b"])])
def test_the_enemy_is_scaled_to_those_who_fly(group, count, units):
    flying = [group.mei.id, group.bo.id][:count]
    view = group.campaign.gm.view(group.start(flying=flying))
    assert list(view["units"]) == units
    assert [pilot.owner for pilot in group.records.all(PILOTS).values()] == flying


def test_nobody_flying_is_refused(group):
    answer = start_episode(group.page, group.campaign, group.story.ids[0], flying=[])
    assert (answer.status_code, "Tick from 1 to 2 players." in answer.text) == (422, True)


def test_a_member_of_another_campaign_cannot_be_made_to_fly(group, server):
    outsider = server.campaign().join("Eve")
    answer = start_episode(group.page, group.campaign, group.story.ids[0], flying=outsider.id)
    assert (answer.status_code, group.records.all(PILOTS)) == (422, {})


def test_a_friend_who_joins_while_the_scene_is_read_flies_too(group):
    group.start(flying=group.mei.id, listed=group.mei.id)
    assert len(group.records.all(PILOTS)) == 2


def test_a_unit_that_a_trigger_adds_is_flown_by_the_autopilot(campaign):
    pack = small_pack()
    add = {
        "do": "add",
        "id": "c",
        "side": "green",
        "machine": "zaku",
        "pilot": "grunt",
        "at": [4, 0],
    }
    pack["episodes"][0]["battle"]["triggers"] = [{"when": {"round": 1}, "then": [add]}]
    battle = Group(campaign, pack).start()

    def flown():
        with stored(campaign) as session:
            return newest_state(session, battle).table.flown

    eventually(lambda: "c" in flown())


def test_two_players_who_start_it_get_one_battle(group):
    address = f"{group.home}/story/episodes/{group.story.ids[0]}"
    form = form_in(group.page.get(address), "sortie")
    battle = group.start(pace="post")
    assert battle_in(group.bo.visitor().post(f"{address}/battle", data=form)) == battle
    assert group.campaign.server.sql("SELECT 1 FROM schedule WHERE battle_id = ?", battle)


def test_a_win_is_confirmed_and_rewarded_and_leads_on(group):
    paths = "", "/story", "/hangar", "/feats", f"/story/episodes/{group.story.ids[0]}"
    seen = "".join(map(group.reads, paths))
    assert not [word for word in ("Summit", "Prize", "Rocket", "road is open") if word in seen]
    battle = group.start()
    group.decide(battle, "a", "b")
    assert "The road is open." in group.page.get(f"/b/{battle}/result").text
    assert "The Summit" in group.reads()
    assert "Ravine" not in group.reads("/story")
    assert [each.sheet.name for each in group.records.all(HANGAR).values()].count("Prize") == 1
    with stored(group.campaign) as session:
        assert intermission_of(session, group.campaign.id).spares == ("Rocket",)
    group.decide(group.start(2), "a", "b")
    assert "The end" in group.reads()


def test_after_a_loss_every_pilot_is_fit_and_either_way_is_open(group):
    group.decide(battle := group.start(), "one", "two")
    assert not any(unit.captured for unit in group.records.all(RESULTS)[battle].units)
    assert {pilot.fate for pilot in group.records.all(PILOTS).values()} == {Fate.FIT}
    assert "The Ravine" in group.reads()
    assert "Try The Pass again" in group.reads()
    group.decide(group.start(), "a", "b")
    assert "The Summit" in group.reads()


def test_a_loss_costs_nothing_and_repairs_never_eat_the_pay_for_a_win(group):
    group.decide(group.start(), "one", "two")
    assert group.funds == 0
    assert "Funds to spend" not in group.reads()
    battle = group.start()
    group.campaign.gm.do(battle, "set", units=["one", "two"], hp=1)
    group.decide(battle, "a", "b")
    assert group.funds == 4000


def test_the_home_offers_an_earned_machine_and_upgrades_until_they_are_taken(group):
    assert 'id="preparations"' not in group.reads()
    group.decide(group.start(), "a", "b")
    assert "Change to a new machine" in group.reads()
    assert "Funds to spend" not in group.reads()
    (prize,) = (
        key for key, each in group.records.all(HANGAR).items() if each.sheet.name == "Prize"
    )
    (mei,) = (key for key, each in group.records.all(PILOTS).items() if each.owner == group.mei.id)
    assert group.page.post(f"{group.home}/machines/{prize}/take", data={"pilot": mei}).is_redirect
    for offer in "Upgrade Prize", "Funds to spend: 4,800", "Spare parts to fit: 1":
        assert offer in group.reads()
    for page in group.page, group.bo.visitor():
        assert "Change to a new machine" not in page.get(group.home).text


def test_players_are_not_sent_to_the_empty_seat_of_the_gm(group):
    assert f"member-{group.bo.id}" in group.reads("/members")
    assert group.reads("/members").count('id="member-') == 2
    asker, _, _ = ask_for_seat(group.campaign, group.bo.id)
    assert "Tell the host this code" in asker.get(f"{group.home}/claim").text


def test_players_are_told_that_the_host_sets_up_the_bot_and_shares_a_replay(group):
    battle = group.start()
    paths = f"{group.home}/group", f"/b/{battle}/replay", f"/b/{battle}/report"
    for without_gm in True, False:
        change(group.campaign, without_gm=without_gm)
        pages = (group.page.get(path).raise_for_status().text for path in paths)
        assert ["“Enter as GM”" in page for page in pages] == [without_gm] * 3


def test_the_gm_is_shown_the_players_goal_even_if_the_enemys_is_listed_first(campaign):
    pack = small_pack()
    file = pack["episodes"][0]["battle"] | {
        key: pack[key] for key in ("machines", "pilots", "feats")
    }
    file["objectives"].reverse()
    page = campaign.gm.visitor().get(f"/b/{campaign.start(file)}").text
    header = page.partition('id="objective"')[2].partition("</summary>")[0]
    assert (">Win<" in header, ">Lose<" in header) == (True, False)


def test_a_battle_with_no_objectives_is_finished_too(campaign):
    pack = small_pack()
    del pack["episodes"][0]["battle"]["objectives"]
    group = Group(campaign, pack)
    group.decide(group.start(), "a", "b")
    assert "The Summit" in group.reads()


def test_a_result_that_a_crash_cut_off_is_confirmed_at_the_next_visit(group):
    battle = group.start()
    change(group.campaign, without_gm=False)
    group.campaign.gm.do(battle, "finish", winner="blue")
    change(group.campaign, without_gm=True)
    assert "The Summit" in group.reads()


def test_players_cover_for_an_absent_friend_or_give_up_for_no_points(group):
    battle = group.start()
    address = f"{group.home}/story/battles/{battle}"
    episode = f"/story/episodes/{group.story.ids[0]}"
    assert "fly for Bo" in group.reads(episode)
    assert group.page.post(f"{address}/autopilot", data={"member": group.bo.id}).is_redirect
    assert "fly for Bo" not in group.reads(episode)
    assert group.page.post(f"{address}/surrender").is_redirect
    result = group.records.all(RESULTS)[battle]
    assert (result.verdict, result.awards) == ("lost", ())


def test_an_open_page_never_says_that_a_loss_captured_something(group):
    battle = group.start()
    step = group.campaign.gm.view(battle)["step"]
    with group.page.socket(f"{group.home}/socket?battle={battle}&after={step}") as socket:
        next_frame(socket)
        group.decide(battle, "one", "two")
        first = next_frame(socket, lambda frame: "is over" in str(frame.get("console")))
    assert "Nothing was captured." in first["console"]
    assert "Captured" not in first["html"]
