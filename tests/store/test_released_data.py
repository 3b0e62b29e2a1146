"""Data stored by each release, and what its server said of it. These files are never remade."""

import gzip
import json
from pathlib import Path

import pytest

from tests.drivers.archives import imported
from tests.drivers.releases import digest, record_release, typed_in
from tests.drivers.replays import report
from tests.servers import Campaign, Member, Server, of_kind, refusal

RELEASED = Path(__file__).with_name("released")
FOLDERS = sorted(folder.name for folder in RELEASED.iterdir())
EXPORTS = sorted(file.parent.name for file in RELEASED.glob("*/export.zip"))  # The first had none.


@pytest.fixture
def release(request):
    if request.param == "next":
        return request.getfixturevalue("next_release")
    return RELEASED / request.param


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("release")
    record_release(scratch / "next", scratch)
    return scratch / "next"


@pytest.fixture
def then(release):
    return json.loads((release / "answers.json").read_text("utf-8"))


def serving(release, tmp_path, request):
    (tmp_path / "data").mkdir()
    database = gzip.decompress((release / "sortie.db.gz").read_bytes())
    (tmp_path / "data" / "sortie.db").write_bytes(database)
    server = Server(tmp_path)
    request.addfinalizer(server.close)
    return server


def pared_to(shape, value):
    """The value, less any fields that have been added since."""
    if isinstance(shape, dict):
        return {key: pared_to(shape[key], value[key]) for key in shape}
    if isinstance(shape, list):
        return [pared_to(*pair) for pair in zip(shape, value, strict=True)]
    return value


def api_answers_as(then, role, member):
    for path, recorded in then.get("api", {}).get(role, {}).items():
        assert pared_to(recorded, member.get(path).json()) == recorded, path


def gm_finds_all_as(then, gm):
    visitor = gm.visitor(follow_redirects=True)
    for battle, recorded in then["battles"].items():
        assert pared_to(recorded, {"view": gm.view(battle), "log": gm.log(battle)}) == recorded
        assert visitor.get(f"/b/{battle}").status_code == 200
    api_answers_as(then, "gm", gm)
    for path, typed in then.get("pages", {}).items():
        assert set(typed) <= set(typed_in(visitor.get(path).raise_for_status().text)), path
    for picture, recorded in then.get("pictures", {}).items():
        assert digest(visitor.get(f"/pictures/{picture}")) == recorded
    assert "cannot be read" not in gm.server.errors


@pytest.mark.parametrize("release", [*FOLDERS, "next"], indirect=True)
def test_it_opens_whole_and_plays_on(release, then, tmp_path, request):
    server = serving(release, tmp_path, request)
    gm, player = (Member(server, None, then["tokens"][role]) for role in ("gm", "player"))

    gm_finds_all_as(then, gm)
    api_answers_as(then, "player", player)
    assert Campaign(server, then["campaign"], then["invite"], gm).join("Newcomer").id
    [prompt] = then["battles"][then["open"]]["view"]["prompts"]
    answered = player.do(then["open"], "evade", unit=prompt["unit"], prompt=prompt["token"])
    assert answered["waiting"] == []


@pytest.mark.parametrize("release", [*EXPORTS, "next"], indirect=True)
def test_its_export_imports_whole(release, then, start_server):
    campaign = imported(start_server(), (release / "export.zip").read_bytes())
    if (group := f"/c/{campaign.id}/group") in then["pages"]:
        then["pages"][group] = []  # It lists members only once there is a bot, which stays behind.
    gm_finds_all_as(then, campaign.gm)


@pytest.mark.parametrize("release", ["1"], indirect=True)
def test_battles_from_before_there_was_an_undo_go_back_to_their_start(
    release, then, tmp_path, request
):
    server = serving(release, tmp_path, request)
    gm, player = (Member(server, None, then["tokens"][role]) for role in ("gm", "player"))

    for battle in then["battles"]:
        while (undone := gm.send(battle, "undo")).is_success:
            assert gm.visitor().get(f"/b/{battle}").status_code == 200
        assert refusal(undone) == (409, "nothing_to_undo")
        assert (gm.view(battle)["round"], gm.view(battle)["winner"]) == (1, None)
        assert player.visitor().get(f"/b/{battle}").status_code == 200


@pytest.mark.parametrize("release", ["1"], indirect=True)
@pytest.mark.parametrize("export", [None, "export", "export?rescue=true"])
def test_its_attacks_gain_their_figures_wherever_they_are_read(
    release, then, export, tmp_path, request, start_server
):
    gm = Member(serving(release, tmp_path, request), None, then["tokens"]["gm"])
    if export:
        file = gm.get(f"/api/campaigns/{then['campaign']}/{export}").raise_for_status().content
        gm = imported(start_server(), file).gm
    [battle] = (key for key, each in then["battles"].items() if of_kind("attack", each["log"]))

    [burst], [counter] = (attack["blows"] for attack in of_kind("attack", gm.log(battle)))

    assert [each["blow"]["formula"]["per_point"] for each in (burst, counter)] == [7, 10]
    assert [each["inflicted"] for each in (burst, counter)] == [420, 0]
    assert "× 13 ÷ 13 = 420" in report(gm.visitor(), battle, arithmetic=True)
