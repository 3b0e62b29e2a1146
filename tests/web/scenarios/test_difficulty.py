import os
import sys
import time
from pathlib import Path

import pytest

from tests.battle_files import battle_file
from tests.drivers.scenarios import EditorDriver
from tests.games import mission_file, objective, trigger
from tests.servers import PATIENCE, sortie_after

SEATS = {f"who-{row}": "gm" for row in range(1, 5)}
FORGETFUL = "from app.live import jobs; jobs.RETURN_SECONDS = 2"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


def address(campaign, rest="", scenario="first-sortie"):
    return f"/c/{campaign.id}/scenarios/{scenario}/difficulty{rest}"


def eventually(look):
    deadline = time.monotonic() + PATIENCE
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return seen


def workers_of(server):
    tasks = Path(f"/proc/{server.pid}/task").glob("*/children")
    children = [int(child) for task in tasks for child in task.read_text().split()]
    usual = os.getpriority(os.PRIO_PROCESS, server.pid)
    return [pid for pid in children if os.getpriority(os.PRIO_PROCESS, pid) > usual]


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_looking_starts_nothing_and_a_player_finds_nothing(campaign):
    gm, ann = campaign.gm.visitor(), campaign.join("Ann").visitor()
    assert "People play differently" in gm.get(address(campaign)).text
    assert 'data-state=""' in gm.get(address(campaign, "/study")).text
    for method, rest in [("GET", ""), ("GET", "/study"), ("POST", "/study"), ("POST", "/cancel")]:
        assert ann.request(method, address(campaign, rest)).status_code == 404


def test_an_empty_seat_is_pointed_out_and_the_rest_are_scored(campaign):
    gm, short = campaign.gm.visitor(), SEATS | {"who-4": ""}
    page = gm.get(address(campaign), params=short).text
    assert "Empty seats, which are left out: 1." in page
    assert 'id="study-starts"' in page
    assert 'data-state="running"' in gm.post(address(campaign, "/study"), params=short).text
    assert 'data-state="cancelled"' in gm.post(address(campaign, "/cancel"), params=short).text


def test_two_gms_tabs_share_a_simulation_and_another_campaign_does_not(campaign):
    first, second, study = campaign.gm.visitor(), campaign.gm.visitor(), address(campaign, "/study")
    other = campaign.server.campaign()
    first.post(study, data={"thorough": True})
    assert 'data-state="running"' in second.get(study).text
    assert 'data-state=""' in other.gm.visitor().get(address(other, "/study")).text
    second.post(address(campaign, "/cancel"))
    assert "This simulation has ended" in first.get(study).text


def test_a_campaigns_simulations_count_as_its_jobs(campaign):
    gm, files = campaign.gm.visitor(), [battle_file("Ab", A={"hp": 99 + n}) for n in range(21)]
    scenarios = [EditorDriver.imported(campaign, file).id for file in files]
    answers = [gm.post(address(campaign, "/study", s), data={"thorough": True}) for s in scenarios]
    cancelled = [gm.post(address(campaign, "/cancel", each)) for each in reversed(scenarios)]
    assert [answer.status_code for answer in answers] == 20 * [200] + [429]
    assert "No battle was played." in cancelled[1].text


@on_linux
@pytest.mark.parametrize("ending", ["cancel", "leave", "kill"])
@pytest.mark.slow
def test_workers_are_humble_and_end_with_their_job_or_their_server(start_server, ending):
    server = start_server(command=sortie_after(FORGETFUL))
    campaign = server.campaign()
    gm = campaign.gm.visitor()
    gm.post(address(campaign, "/study", "stern-chase"), data={"thorough": True})
    study = address(campaign, "/study", "stern-chase")
    workers = eventually(lambda: gm.get(study) and workers_of(server))
    if ending == "cancel":
        gm.post(address(campaign, "/cancel", "stern-chase"))
    elif ending == "kill":
        os.kill(server.pid, 9)
    eventually(lambda: not any(map(running, workers)))


def test_the_line_up_and_the_home_start_battles_with_the_autopilot(campaign):
    gm = campaign.gm.visitor()

    def flown(route, **form):
        started = gm.post(f"/c/{campaign.id}/scenarios/first-sortie/{route}", data=form)
        battle = started.headers["location"].rpartition("/")[2]
        return campaign.gm.view(battle)["autopilot"]["units"]

    grunts = ["zaku1", "zaku2", "zaku3", "dopp1", "dopp2"]
    assert flown("line-up", once="1", **SEATS) == []
    assert flown("line-up", once="2", autopilot="on", **SEATS) == grunts
    assert flown("alone", once="3") == grunts[:3]  # A lone player is not told of the wave.


def test_a_certain_defeat_is_desperate_though_the_enemy_came_first_and_is_a_gms(campaign):
    gm = campaign.gm.visitor()
    [(gm_id,)] = campaign.server.sql(
        f"SELECT id FROM member WHERE campaign_id = '{campaign.id}' AND role = 'gm'"
    )
    doomed = {"hp": 1, "machine": {"weapons": []}}
    file = battle_file("bA", A=doomed, b={"owner": gm_id, "machine": {"en": 500}})
    study = address(campaign, "/study", EditorDriver.imported(campaign, file).id)

    gm.post(study)
    eventually(lambda: 'data-state="done"' in gm.get(study).text)

    page = gm.get(study).text
    assert "Judged for Blue, as the players" in page
    assert ("Desperate" in page, "Easy" in page) == (True, False)


def test_it_says_first_how_a_mission_is_lost_and_the_gms_text_stays_text(campaign):
    late = objective("green", {"round": 2}, text="<b>Too late</b>")
    arrival = {"do": "add", "machine": "A", "pilot": "A", "side": "green", "at": [2, 0]}
    file = mission_file("A#.", objectives=[late], triggers=[trigger({"round": 2}, arrival)])
    gm = campaign.gm.visitor()
    study = address(campaign, "/study", EditorDriver.imported(campaign, file).id)

    gm.post(study)
    eventually(lambda: 'data-state="done"' in gm.get(study).text)

    words, tables = gm.get(study).text.split('id="study-tables"')
    assert "The players won no battle." in words
    assert "most often lost this way: “&lt;b&gt;Too late&lt;/b&gt;”" in words
    assert ("95% interval" in words, "95% interval" in tables) == (False, True)


def test_a_fight_among_enemies_alone_is_not_scored(campaign):
    file = battle_file("Abc", A={"seat": True}, c={"side": "green"})
    page = EditorDriver.imported(campaign, file).get("difficulty", params={"who-1": ""}).text
    assert "side has nobody in action" in page
