import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.battle_files import battle_file
from tests.drivers.chat import send
from tests.drivers.debriefs import confirm
from tests.drivers.replays import every_frame, log_of, shared, stored_picture
from tests.pictures import plain


@pytest.fixture
def finished(campaign):
    battle = campaign.start(battle_file("A...b"))
    campaign.gm.do(battle, "finish", winner="blue")
    return battle


@pytest.fixture
def gm(campaign):
    return campaign.gm.visitor()


def test_a_result_leads_only_the_gm_to_sharing(campaign, gm, finished):
    confirm(gm, finished)
    result, sharing = f"/b/{finished}/result", f'href="/b/{finished}/share"'
    assert sharing in gm.get(result).text
    assert sharing not in campaign.join("Ann").visitor().get(result).text


def test_a_stranger_watches_and_is_told_nothing_else_of_the_campaign(campaign, gm, finished):
    ann = campaign.join("Ann")
    for text in "Well fought", "/w GM psst", ".rh d20 unseen":
        send(campaign, ann, text, battle=finished).raise_for_status()
    link, stranger = shared(gm, finished), campaign.server.visitor()
    page, frames = stranger.get(f"{link}/?from=groupmessage"), every_frame(stranger, link)
    assert "Blue wins" in log_of(frames[-1])
    assert log_of(frames[-1]).endswith("AnnWell fought")
    assert (page.status_code, dict(stranger.cookies)) == (200, {})
    for private in campaign.id, campaign.invite, finished, ann.id, "Ashen Tide":
        assert private not in page.text + json.dumps(frames)
    assert stranger.get(f"/b/{finished}/replay").status_code == 404


def test_even_the_gm_sees_a_spectators_view_by_the_link(campaign, gm):
    battle = campaign.start(battle_file("A.s.b", s={"hidden": True}))
    campaign.gm.do(battle, "finish", winner="blue")
    assert "Pilot s" in gm.get(f"/b/{battle}/replay").text
    assert "Pilot s" not in gm.get(shared(gm, battle)).text


def test_only_the_gm_shares_and_only_what_is_over(campaign, gm, finished):
    link, player = shared(gm, finished), campaign.join("Ann").visitor()
    sharing = f"/b/{finished}/share"
    tries = player.get(sharing), player.post(sharing), player.post(f"{sharing}/take-back")
    assert [each.status_code for each in tries] == [403] * 3
    assert link not in player.get(f"/b/{finished}/replay").text
    refused = gm.post(f"/b/{campaign.start(battle_file('A...b'))}/share")
    assert refused.status_code == 409
    assert "once it is over" in refused.text


def test_a_link_is_made_once_and_one_taken_back_never_works_again(server, gm, finished):
    first = shared(gm, finished)
    assert shared(gm, finished) == first
    gm.post(f"/b/{finished}/share/take-back")
    second, stranger = shared(gm, finished), server.visitor()
    paths = first, f"{first}/frame?at=1", second
    assert [stranger.get(path).status_code for path in paths] == [404, 404, 200]


def test_undoing_the_finish_suspends_the_link(campaign, gm, finished):
    link, stranger = shared(gm, finished), campaign.server.visitor()
    campaign.gm.do(finished, "undo")
    assert [stranger.get(path).status_code for path in (link, f"{link}/frame?at=1")] == [404] * 2
    assert "The finish was undone" in gm.get(f"/b/{finished}/share").text
    campaign.gm.do(finished, "finish", winner="red")
    assert "Red wins" in log_of(every_frame(stranger, link)[-1])


def test_the_link_loads_this_battles_pictures_and_no_others(campaign, gm):
    names = "map", "hero", "spy", "spare", "face"
    ids = {name: stored_picture(campaign, name, plain()) for name in names}
    file = battle_file(
        "A.s.b",
        A={"machine": {"picture": ids["hero"]}, "pilot": {"portrait": ids["face"]}},
        s={"hidden": True, "machine": {"picture": ids["spy"]}},
    )
    battle = campaign.start(file | {"backdrop": {"picture": ids["map"], "width": 5, "height": 1}})
    for command in {"do": "reveal", "unit": "s"}, {"do": "undo"}, {"do": "finish", "winner": "red"}:
        campaign.gm.do(battle, **command)
    link, stranger = shared(gm, battle), campaign.server.visitor()
    address = {name: f"{link}/pictures/{picture}" for name, picture in ids.items()}
    last = every_frame(stranger, link)[-1]
    for drawn in stranger.get(link).text, last["html"] + last["ground"]:
        assert set(re.findall('<image [^>]*href="([^"]+)"', drawn)) == {
            address["map"],
            address["hero"],
            address["face"],
        }
    assert f'data-pictures="{link}/pictures/"' in stranger.get(link).text
    assert [stranger.get(address[name]).status_code for name in names] == [200, 200, 404, 404, 200]
    gm.post(f"/b/{battle}/share/take-back")
    assert stranger.get(address["map"]).status_code == 404


def test_a_link_is_not_exported_and_dies_with_its_campaign(campaign, gm, finished):
    link = shared(gm, finished)
    with ZipFile(BytesIO(gm.get(f"/c/{campaign.id}/export").raise_for_status().content)) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert finished.encode() in everything
    assert link.removeprefix("/watch/").encode() not in everything
    assert gm.post(f"/c/{campaign.id}/deletion", data={"name": "Ashen Tide"}).status_code == 303
    assert gm.post(f"/c/{campaign.id}/restoration").status_code == 303
    assert gm.get(f"/b/{finished}/replay").status_code == 200
    assert campaign.server.visitor().get(link).status_code == 404
