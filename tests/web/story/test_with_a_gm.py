import pytest

from app.formats.episodes import SceneLine
from app.store.repositories import HANGAR, RESULTS
from tests.battle_files import standoff
from tests.drivers.debriefs import StoredRecords, confirm, correct, withdraw
from tests.drivers.forms import form_in
from tests.drivers.scenarios import EditorDriver, start_lined_up
from tests.drivers.stories import battle_in, imported_story, stored_story


class Teller:
    def __init__(self, campaign):
        self.campaign, self.story = campaign, imported_story(campaign)
        self.page, self.home = campaign.gm.visitor(), f"/c/{campaign.id}"
        self.editor = f"{self.home}/story/editor"

    def fight(self, episode, winner):
        address = f"{self.home}/scenarios/{self.story.ids[episode]}/line-up"
        battle = battle_in(self.page.post(address, data={"once": winner}))
        self.campaign.gm.do(battle, "finish", winner=winner)
        assert confirm(self.page, battle).is_redirect
        return battle

    def edit(self, key, **changes):
        address = f"{self.editor}/episodes/{key}"
        return self.page.post(address, data=form_in(self.page.get(address), "episode") | changes)


@pytest.fixture
def gm(campaign):
    return Teller(campaign)


def test_players_see_an_episode_only_once_the_gm_begins_it(gm, campaign):
    player = campaign.join("Mei").visitor()
    first = f"{gm.home}/story/episodes/{gm.story.ids[0]}"
    assert player.get(first).status_code == 404
    assert "The Pass" not in player.get(gm.home).text + player.get(f"{gm.home}/story").text
    assert gm.page.post(f"{first}/opening").is_redirect
    seen = player.get(first).text
    assert ("Clear it." in seen, "road is open" in seen) == (True, False)
    assert "打通。" in player.get(first, headers={"Accept-Language": "zh"}).text
    assert player.post(f"{first}/battle").status_code == 404


def test_the_group_follows_its_result_as_it_is_corrected(gm, campaign):
    def heading():
        return gm.page.get(gm.home).text.partition("<h1>")[2].partition("<")[0]

    battle = gm.fight(0, "red")
    assert heading() == "The Ravine"
    for verdict, next_one in ("won", "The Summit"), ("lost", "The Ravine"), ("won", "The Summit"):
        assert correct(gm.page, battle, {"verdict": verdict}).is_redirect
        assert heading() == next_one
    assert [m.sheet.name for m in StoredRecords(campaign).all(HANGAR).values()].count("Prize") == 1
    assert withdraw(gm.page, battle).is_redirect
    assert heading() == "The Pass"
    assert not StoredRecords(campaign).all(RESULTS)


def test_trying_out_a_later_episode_does_not_move_the_group(gm, campaign):
    gm.fight(2, "blue")
    assert stored_story(campaign).attempts == ()


def test_a_scene_is_typed_as_a_script_and_keeps_its_translations(gm, campaign):
    (old,) = gm.story.episodes[0].before
    typed = "Day 3: <b>rain</b>\r\n\r\nOda: Clear it.\r\n织田：快: 走\r\nOda:"
    assert gm.edit(gm.story.ids[0], before=typed).is_redirect
    assert stored_story(campaign).episodes[0].before == (
        SceneLine("Day 3: <b>rain</b>"),
        old,
        SceneLine("快: 走", speaker=old.speaker),
        SceneLine("Oda:"),
    )
    assert "&lt;b&gt;rain" in gm.page.get(f"{gm.home}/story/episodes/{gm.story.ids[0]}").text


def test_a_refused_or_overtaken_episode_keeps_what_was_typed(gm):
    key = gm.story.ids[0]
    long = gm.edit(key, before="x" * 1001, after_win="Kept")
    assert (long.status_code, "line 1 has more" in long.text, "Kept" in long.text) == (422, 1, 1)
    stale = gm.edit(key, before="Mine", revision=1)
    assert (stale.status_code, "Mine" in stale.text) == (409, True)


def test_episodes_are_added_moved_and_removed(gm, campaign):
    first, ravine, summit = gm.story.ids
    new = EditorDriver.imported(campaign, standoff()).id
    assert gm.page.post(f"{gm.editor}/episodes", data={"scenario": new}).is_redirect
    assert gm.page.post(f"{gm.editor}/episodes/{new}/place", data={"index": 1}).is_redirect
    assert gm.edit(new, on_win=summit, on_loss="end").is_redirect
    assert gm.page.post(f"{gm.home}/scenarios/{summit}/delete").status_code == 409
    assert gm.page.post(f"{gm.editor}/episodes/{summit}/removal").is_redirect
    branches = [(each.id, each.on_win, each.on_loss) for each in stored_story(campaign).episodes]
    assert branches == [(first, "next", ravine), (new, "next", "end"), (ravine, "next", "again")]


def test_the_editor_scales_a_unit_and_the_line_up_obeys(campaign):
    editor = EditorDriver.imported(campaign, standoff(A={"seat": True}))
    editor.add()
    editor.edit("change", unit="b", min_players=2)
    assert editor.unit("b")["min_players"] == 2
    assert "b" not in campaign.gm.view(start_lined_up(campaign, editor.id))["units"]


def test_a_speaker_with_lines_cannot_be_deleted(gm, campaign):
    speakers = f"{gm.editor}/speakers"
    assert gm.page.post(f"{speakers}/new", data={"once": 1, "name": "Ann"}).is_redirect
    *_, ann = stored_story(campaign).speakers
    assert gm.edit(gm.story.ids[1], before="ann: Here.").is_redirect
    assert gm.page.post(f"{speakers}/{ann}/delete").status_code == 422
    assert gm.edit(gm.story.ids[1], before="").is_redirect
    assert gm.page.post(f"{speakers}/{ann}/delete").is_redirect
    assert ann not in stored_story(campaign).speakers
