from app.formats.pack import read_pack
from app.rules.board import CustomTerrain, Terrain
from app.rules.feats import Feat
from app.store.repositories import FEATS, SCENARIOS, TERRAINS
from tests.battle_files import standoff
from tests.drivers import archives
from tests.drivers.debriefs import StoredRecords
from tests.drivers.scenarios import EditorDriver
from tests.drivers.stories import begun_story, imported_story, send_pack, stored_story
from tests.packs import small_pack


def exported(campaign):
    return campaign.gm.visitor().get(f"/c/{campaign.id}/story/editor/pack")


def test_a_pack_moves_to_another_campaign_whole(server, campaign):
    begun_story(campaign)
    other, file = server.campaign(), exported(campaign).content
    assert send_pack(other, file).is_redirect
    assert exported(other).content == file
    portrait = next(iter(stored_story(other).speakers.values())).portrait
    assert other.gm.visitor().get(f"/pictures/{portrait}").is_success
    assert read_pack(file).intermission


def test_a_copy_of_a_campaign_stands_where_the_campaign_stood(server, campaign):
    story = begun_story(campaign)
    copy = archives.imported(server, archives.exported(campaign))
    (attempt,) = stored_story(copy).attempts
    assert attempt.episode not in story.ids
    address = f"/c/{copy.id}/story/episodes/{attempt.episode}"
    assert "Clear it." in copy.join("Mei").visitor().get(address).text
    assert exported(copy).content == exported(campaign).content


def test_an_export_has_nothing_of_the_members(campaign):
    mei = campaign.join("Meiling")
    campaign.say(mei, "A private word")
    scenario = EditorDriver.imported(campaign, standoff(A={"owner": mei.id})).id
    campaign.gm.visitor().post(
        f"/c/{campaign.id}/story/editor/episodes", data={"scenario": scenario}
    )
    file = exported(campaign)
    assert not [each for each in (mei.id, "Meiling", "private", scenario) if each in file.text]
    assert read_pack(file.content).battles["episode-1"].seats == ("A",)


def test_a_clash_of_names_renames_the_packs_own(campaign):
    records, sharp = StoredRecords(campaign), Feat("Sharp", "The GM's")
    marsh = CustomTerrain("Marsh", Terrain.GROUND, move_cost=9)
    kept = records.add(FEATS, sharp), records.add(TERRAINS, marsh)
    assert "Sharp 2" in send_pack(campaign, small_pack()).text
    assert (records.all(FEATS)[kept[0]], records.all(TERRAINS)[kept[1]]) == (sharp, marsh)
    pack = read_pack(exported(campaign).content)
    battle = pack.battles["episode-1"].battle
    assert [(each.name, len(each.modifiers)) for each in battle.units["one"].feats] == [
        ("Sharp 2", 1)
    ]
    assert battle.board.terrains["F"].move_cost == 2
    assert pack.pilots[pack.ready_made[0].pilot].feats == ("Sharp 2",)


def test_a_second_pack_follows_the_first_and_a_repeated_form_adds_nothing(campaign):
    first = imported_story(campaign)
    for _ in range(2):
        assert send_pack(campaign, small_pack() | {"title": "More"}, once="same").is_redirect
    both = stored_story(campaign)
    assert (both.title, both.episodes[:3], len(both.ids)) == (first.title, first.episodes, 6)
    assert both.episodes[3].on_win == both.ids[5]


def test_a_refused_pack_changes_nothing(campaign):
    pack = small_pack()
    pack["episodes"][2]["on_win"] = "nowhere"
    answer = send_pack(campaign, pack)
    assert (answer.status_code, "episodes[2].on_win" in answer.text) == (422, True)
    assert not StoredRecords(campaign).all(SCENARIOS)


def test_an_unfinished_episode_is_named_and_not_exported(campaign):
    scenario = EditorDriver.new(campaign, title="Blank Map").id
    campaign.gm.visitor().post(
        f"/c/{campaign.id}/story/editor/episodes", data={"scenario": scenario}
    )
    answer = exported(campaign)
    assert (answer.status_code, "not ready to export: Blank Map" in answer.text) == (409, True)
