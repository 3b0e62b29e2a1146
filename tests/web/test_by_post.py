"""The pages of a battle by post."""

import re
from dataclasses import dataclass
from html import unescape

import pytest

from tests.battle_files import STRIKE, battle_file, sturdy
from tests.drivers.archives import exported, imported
from tests.drivers.forms import form_in
from tests.drivers.scenarios import EditorDriver, start_lined_up
from tests.drivers.seating import give_role
from tests.servers import Campaign, Member, eventually

HIT_BACK = {"do": "attack", "unit": "b", "weapon": "hawk", "targets": ["A"]}


def text(response):
    return " ".join(unescape(re.sub("<[^>]*>", "", response.raise_for_status().text)).split())


@dataclass
class Game:
    campaign: Campaign
    id: str
    mei: Member

    def gm_does(self, do, **fields):
        return self.campaign.gm.do(self.id, do, **fields)

    def page(self, path="", member=None):
        return text((member or self.mei).visitor().get(f"/b/{self.id}{path}"))

    def look(self):
        step = self.mei.view(self.id)["step"]
        assert self.mei.visitor().post(f"/b/{self.id}/visit", data={"step": step}).is_success


@pytest.fixture
def game(campaign):
    """It is the turn of the GM's `b`, and then that of Mei's `A`."""
    mei = campaign.join("Mei")
    file = battle_file("Ab...", order="bA", A={"owner": mei.id}, b={"machine": {"name": "<i>Dom"}})
    game = Game(campaign, campaign.start(sturdy(file)), mei)
    game.gm_does("pace", pace="post")
    return game


def pace_of(campaign, battle):
    view = campaign.gm.view(battle)
    return view["pace"], view["deadline"]


def test_the_line_up_chooses_the_pace_and_starts_from_the_campaigns(campaign):
    gm, settings = campaign.gm.visitor(), f"/c/{campaign.id}/settings"
    line_up = EditorDriver(campaign, "first-sortie")
    assert form_in(line_up.get("line-up"), "line-up")["pace"] == ["live"]
    assert pace_of(campaign, start_lined_up(campaign, pace="post")) == ("post", 86_400)

    assert gm.post(settings, data=form_in(gm.get(settings)) | {"pace": "post"}).status_code == 303

    assert form_in(gm.get(settings))["pace"] == ["post"]
    assert form_in(line_up.get("line-up"), "line-up")["pace"] == ["post"]
    assert pace_of(campaign, start_lined_up(campaign)) == ("post", 86_400)
    assert pace_of(campaign, start_lined_up(campaign, pace="live")) == ("live", None)
    assert line_up.post("line-up", pace="soon").status_code == 422
    alone = line_up.post("alone").headers["location"].rpartition("/")[2]
    assert pace_of(campaign, alone) == ("live", None)


def test_the_front_page_and_the_home_show_who_is_awaited_and_for_how_long(game):
    def awaited(member):
        pages = (text(member.visitor().get(path)) for path in ("/", f"/c/{game.campaign.id}"))
        return {re.search(r"(Your turn|Waiting for the GM)Drill|$", page)[1] for page in pages}

    gm = game.campaign.gm
    assert (awaited(gm), awaited(game.mei)) == ({"Your turn"}, {None})
    game.gm_does("end", unit="b")
    assert (awaited(gm), awaited(game.mei)) == ({None}, {"Your turn"})
    assert "23 h 59 min left" in text(game.mei.visitor().get("/"))
    assert "23 h 59 min left" in game.page("/console")
    game.gm_does("pause")
    assert (awaited(gm), awaited(game.mei)) == ({"Waiting for the GM"}, {None})


def test_a_visitor_is_told_what_they_missed_until_their_page_has_shown_it(game):
    game.look()
    assert game.page("/visit") == ""
    game.gm_does(**HIT_BACK)

    for _ in range(2):
        missed = game.page("/visit")
        assert re.search(r"Since your last visit.*countered for you.*Your turn.*min left", missed)
    assert missed in game.page()
    assert "<i>Dom" not in game.mei.visitor().get(f"/b/{game.id}").text

    game.look()
    assert "Since your last visit" not in game.page()


def test_a_spectator_is_told_what_they_missed_too(game):
    watcher = give_role(game.campaign, game.campaign.join("Watcher"), "spectator")
    game.gm_does(**HIT_BACK)
    assert "The battle so far" in game.page(member=watcher)

    visitor = watcher.visitor()
    form = form_in(visitor.get(f"/b/{game.id}/visit"))
    assert visitor.post(f"/b/{game.id}/catch-up", data=form).is_redirect

    assert game.page("/visit", watcher) == ""


def test_an_ending_that_the_gm_played_on_from_is_not_the_last_word(game):
    game.gm_does("finish", winner="red")
    game.gm_does("play_on")
    assert re.search("Red wins.*the GM plays on", game.page("/visit"))


def test_a_gms_preview_of_a_players_page_is_no_visit(game):
    game.gm_does(**HIT_BACK)
    preview = game.campaign.gm.visitor().get(f"/b/{game.id}", params={"as": game.mei.id})
    assert "/visit" not in preview.raise_for_status().text


def test_watching_it_starts_the_replay_where_they_left_off(game):
    game.gm_does("move", unit="b", to=[2, 0])
    game.look()
    game.gm_does(**HIT_BACK | {"weapon": "gun"})
    mei = game.mei.visitor(follow_redirects=True)

    replay = mei.post(f"/b/{game.id}/catch-up", data=form_in(mei.get(f"/b/{game.id}/visit")))

    assert replay.url.params["catching_up"]
    assert "moves to C1" in text(replay)
    assert "declares" not in text(replay)
    assert game.page("/visit") == ""


def test_what_a_hidden_unit_did_is_not_in_it(game):
    sheets = battle_file("z")
    secret = {"machine": sheets["machines"]["z"], "pilot": sheets["pilots"]["z"]}
    game.look()
    game.gm_does("add", **secret, side="red", at=[4, 0], hidden=True)
    assert game.page("/visit") == ""


def test_the_owner_is_told_why_a_queued_turn_was_not_played_and_nobody_else_is(game):
    other = game.campaign.join("Other")
    game.mei.do(game.id, "queue", unit="A", commands=[STRIKE], pursue=False)
    for member, sees in (game.mei, True), (game.campaign.gm, True), (other, False):
        assert ("with hawk" in game.page("/console", member)) == sees
        assert bool(member.view(game.id)["queued"]) == sees

    game.gm_does("move", unit="b", to=[4, 0])
    game.gm_does("end", unit="b")

    why = "Out of range: 4 away, needs 1."
    assert f"Your queued turn was not played. {why}" in game.page("/console")
    assert f"did not play the queued turn. {why}" in game.page("/visit")
    assert f"did not play the queued turn. {why}" in game.page("/log?until=99")
    assert game.mei.view(game.id)["queue_refused"] == {"A": "out_of_range"}
    assert "queued" not in game.page("", other)


def test_a_deadline_passes_with_nobody_looking_and_the_log_says_so(game):
    game.gm_does("pace", pace="post", deadline=1)
    eventually(lambda: any(each["kind"] == "timed_out" for each in game.mei.log(game.id)))
    game.gm_does("pause")

    log = game.page("/log?until=99")
    assert "by post, with 1 s for each decision" in log
    assert re.search("The deadline has passed for .*: the autopilot decides", log)


def test_an_export_keeps_the_pace_and_the_queue_and_its_clocks_start_afresh(game):
    game.mei.do(game.id, "queue", unit="A", commands=[STRIKE])
    game.look()

    copy = imported(game.campaign.server, exported(game.campaign))

    [battle] = (each["id"] for each in copy.gm.get(f"/api/campaigns/{copy.id}/battles").json())
    eventually(lambda: copy.gm.view(battle)["awaited"])
    view = copy.gm.view(battle)
    assert (view["pace"], list(view["queued"])) == ("post", ["A"])
    assert view["awaited"][0]["due"] > game.mei.view(game.id)["awaited"][0]["due"]


def test_a_damaged_schedule_starts_afresh_and_erasing_leaves_no_row(game):
    server, campaign = game.campaign.server, game.campaign

    def rows():
        query = "SELECT count(*) FROM {} WHERE battle_id = ?"
        return [server.sql(query.format(table), game.id)[0][0] for table in ("schedule", "visit")]

    game.look()
    server.sql("UPDATE schedule SET data = '?' WHERE battle_id = ?", game.id)
    assert campaign.gm.visitor().get("/").is_success
    assert game.gm_does("end", unit="b")["awaited"][0]["due"]
    assert rows() == [1, 1]

    campaign.gm.visitor().post(f"/c/{campaign.id}/deletion")
    host = server.visitor(follow_redirects=True)
    host.get(server.host_link)
    host.post(f"/c/{campaign.id}/erasure").raise_for_status()

    assert rows() == [0, 0]
