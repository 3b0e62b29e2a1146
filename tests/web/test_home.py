from tests.battle_files import battle_file
from tests.drivers.debriefs import StoredRecords, confirm
from tests.drivers.pilots import PilotDriver
from tests.servers import next_frame


def home(campaign, member):
    return member.visitor().get(f"/c/{campaign.id}").raise_for_status().text


def won(campaign, title="Drill", **specs):
    battle = campaign.start(battle_file("Abc", **specs) | {"title": title})
    campaign.gm.do(battle, "finish", winner="blue")
    return battle


def saying(words):
    return lambda frame: words in frame.get("html", "")


def test_a_new_campaign_leads_the_gm_to_set_up_and_a_player_to_build_a_pilot(campaign):
    gm, mei = home(campaign, campaign.gm), home(campaign, campaign.join("Mei"))
    for step in "Invite players", "Stock the hangar", "Start this battle":
        assert (step in gm, step in mei) == (True, False)
    assert ("Build your pilot" in gm, "Build your pilot" in mei) == (False, True)


def test_once_there_is_a_pilot_the_gm_is_led_to_a_battle_that_seats_them(campaign):
    mei = campaign.join("Mei")
    StoredRecords(campaign).origin(battle_file("Ab", A={"owner": mei.id}), "A")
    line_up = f"/c/{campaign.id}/scenarios/first-sortie/line-up"
    assert f'class="confirm" href="{line_up}"' in home(campaign, campaign.gm)
    assert "Pilot A" in campaign.gm.visitor().get(line_up).raise_for_status().text
    assert "Improve Pilot A" in home(campaign, mei)
    assert "Build your pilot" not in home(campaign, mei)


def test_the_gm_is_told_who_has_yet_to_build_a_pilot(campaign):
    assert "Yet to build" not in home(campaign, campaign.gm)
    mei, bo = campaign.join("Mei"), campaign.join("Bo")
    assert "Yet to build a pilot: Mei, Bo." in home(campaign, campaign.gm)
    PilotDriver(campaign, mei).build()
    assert "Yet to build a pilot: Bo." in home(campaign, campaign.gm)
    PilotDriver(campaign, bo).build()
    assert "Yet to build" not in home(campaign, campaign.gm)


def test_a_player_who_has_built_a_pilot_is_led_home_and_the_gm_back_to_the_pilots(campaign):
    for member, onward in (campaign.join("Mei"), ""), (campaign.gm, "/pilots"):
        saved = PilotDriver(campaign, member).send("new", name="Lin")
        assert saved.headers["location"] == f"/c/{campaign.id}{onward}"


def test_a_spectator_is_not_asked_to_build_a_pilot(campaign):
    watcher = campaign.join("Wu")
    campaign.server.sql("UPDATE member SET role = 'spectator' WHERE id = ?", watcher.id)
    assert "Build your pilot" not in home(campaign, watcher)


def test_a_result_waits_on_the_home_and_then_joins_the_past_battles_without_a_reload(campaign):
    mei = campaign.join("Mei")
    StoredRecords(campaign).origin(battle_file("Ab", A={"owner": mei.id}), "A")
    battle = won(campaign, b={"hp": 0}, c={"hp": 0})
    assert f'class="confirm" href="/b/{battle}/result"' in home(campaign, campaign.gm)

    with mei.visitor().socket(f"/c/{campaign.id}/socket") as socket:
        next_frame(socket, saying("The GM has yet to confirm"))
        confirm(campaign.gm.visitor(), battle, {"line": "Held the pass"})
        pushed = next_frame(socket, saying("Past battles"))["html"]
    for words in "Won", "Points +2", "Captured: Zaku II ×2", "Held the pass", "22 to spend":
        assert words in pushed


def test_the_home_lists_the_last_four_battles_and_the_history_all(campaign):
    battles = [won(campaign, f"Fight {number}") for number in range(6)]
    confirm(campaign.gm.visitor(), battles[-1])
    history = campaign.gm.visitor().get(f"/c/{campaign.id}/battles").text
    assert [n for n in range(6) if f"Fight {n}" in home(campaign, campaign.gm)] == [2, 3, 4, 5]
    assert [history.count(words) for words in ("Fight ", "Result to confirm")] == [6, 5]


def test_past_battles_are_listed_without_opening_them(campaign):
    battle = won(campaign, "Cinder Pass")
    confirm(campaign.gm.visitor(), battle)
    campaign.server.sql("UPDATE step SET snapshot = x'00' WHERE battle_id = ?", battle)
    assert "Cinder Pass" in home(campaign, campaign.gm)


def test_a_thumbnail_is_a_picture_for_members_alone(server, campaign):
    address = f"/b/{won(campaign)}/thumbnail"
    picture = campaign.join("Mei").visitor().get(address)
    assert (picture.headers["content-type"], picture.text.count("<g ")) == ("image/svg+xml", 3)
    assert server.campaign().gm.visitor().get(address).status_code == 404


def test_a_finished_battles_page_is_told_when_the_next_begins(campaign):
    old = won(campaign)
    with campaign.join("Mei").visitor().socket(f"/c/{campaign.id}/socket?battle={old}") as socket:
        assert "A new battle" not in next_frame(socket)["html"]
        new = campaign.start(battle_file("Ab") | {"title": "Saltgate"})
        told = next_frame(socket, saying("A new battle has begun: Saltgate"))
    assert f'href="/b/{new}"' in told["html"]
