import pytest

from tests.battle_files import battle_file, standoff
from tests.servers import Member, bearer, refusal


def test_health_and_the_front_page_need_no_token(server):
    assert server.http.get("/healthz").status_code == 200
    front = server.http.get("/")
    assert front.status_code == 200
    assert "Join a game" in front.text
    assert "Start a campaign" in front.text


def test_the_host_makes_a_campaign_and_its_invite_seats_any_number_of_players(server):
    made = Member(server, None, server.host_key).post("/api/campaigns", {"name": "灰烬之潮"})
    assert (made.status_code, set(made.json())) == (201, {"id", "token", "invite"})

    join = f"/api/invites/{made.json()['invite']}/join"
    first, second = (server.http.post(join, json={"name": "Ann"}).json() for _ in range(2))

    assert set(first) == {"id", "campaign", "token"}
    assert first["campaign"] == second["campaign"] == made.json()["id"]
    assert first["id"] != second["id"]
    assert first["token"] != second["token"]


def test_only_the_host_key_makes_a_campaign(server, campaign):
    def create(headers):
        return refusal(server.http.post("/api/campaigns", json={"name": "Mine"}, headers=headers))

    assert create({}) == (401, "no_token")
    assert create(bearer(server.host_key[:-1])) == (401, "no_token")
    assert create(bearer(campaign.gm.token)) == (403, "not_yours")


def test_an_unknown_invite_seats_nobody(server):
    answer = server.http.post("/api/invites/unknown/join", json={"name": "Ann"})
    assert refusal(answer) == (404, "not_found")


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "two\nlines", "x" * 101, 7, None, ["Ann"]])
def test_a_name_is_one_short_line_of_text(server, campaign, name):
    host = Member(server, None, server.host_key)
    for path in ("/api/campaigns", f"/api/invites/{campaign.invite}/join"):
        answer = host.post(path, {"name": name})
        assert refusal(answer) == (422, "invalid")
        assert answer.json()["message"].startswith("name: ")


def test_members_list_their_battles_newest_first_as_they_now_stand(server, campaign):
    gm, ann = campaign.gm, campaign.join("Ann")
    server.campaign().start(standoff())
    old, new = campaign.start(battle_file("Ab")), campaign.start(standoff() | {"title": "Dusk"})
    gm.do(old, "end", unit="A")
    gm.do(old, "end", unit="b")
    gm.do(old, "finish", winner="red")

    assert ann.get(f"/api/campaigns/{campaign.id}/battles").json() == [
        {"id": new, "title": "Dusk", "round": 1, "winner": None, "over": False},
        {"id": old, "title": "Drill", "round": 2, "winner": "red", "over": True},
    ]


def test_only_the_gm_starts_a_battle(campaign):
    answer = campaign.join("Ann").post(f"/api/campaigns/{campaign.id}/battles", standoff())
    assert refusal(answer) == (403, "not_yours")


@pytest.mark.parametrize(
    ("file", "start"),
    [
        (standoff(b={"machine": {"defense": 0}}), "machines.b.defense: must be at least 1"),
        (standoff(b={"at": [0, 0]}), 'units[1].at: "b" overlaps "A"'),
        (standoff() | {"map": ["....", ".."]}, "map[1]: the map is ragged"),
        (standoff() | {"weather": "rain"}, "weather: unknown key"),
        (standoff() | {"steps": [{"do": "end", "unit": "A"}]}, "steps: "),
        (standoff() | {"rolls": ["1d100=100"]}, "rolls: "),
    ],
)
def test_a_bad_battle_file_is_refused_with_its_place_and_cause(campaign, file, start):
    path = f"/api/campaigns/{campaign.id}/battles"
    answer = campaign.gm.post(path, file)

    assert refusal(answer) == (422, "invalid")
    assert answer.json()["message"].startswith(start)
    assert campaign.gm.get(path).json() == []


def test_a_body_is_read_as_utf8_or_refused(server, campaign):
    def join(encoding):
        body = '{"name": "白鲸"}'.encode(encoding)
        return server.http.post(f"/api/invites/{campaign.invite}/join", content=body)

    assert [join(each).status_code for each in ("utf-8", "utf-8-sig", "gb18030")] == [201, 201, 422]
    assert join("gb18030").json()["message"] == "the body must be in UTF-8"
