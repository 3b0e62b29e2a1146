"""Data stored by each release, and what its API said of it. These files are never remade."""

import gzip
import json
from pathlib import Path

import pytest

from tests.servers import Campaign, Member, Server

RELEASED = sorted(Path(__file__).with_name("released").iterdir())


def pared_to(shape, value):
    """The value, less any fields that have been added since."""
    if isinstance(shape, dict):
        return {key: pared_to(shape[key], value[key]) for key in shape}
    if isinstance(shape, list):
        return [pared_to(*pair) for pair in zip(shape, value, strict=True)]
    return value


@pytest.mark.parametrize("release", RELEASED, ids=lambda folder: folder.name)
def test_it_opens_whole_and_plays_on(release, tmp_path, request):
    then = json.loads((release / "answers.json").read_text("utf-8"))
    (tmp_path / "data").mkdir()
    database = gzip.decompress((release / "sortie.db.gz").read_bytes())
    (tmp_path / "data" / "sortie.db").write_bytes(database)
    server = Server(tmp_path)
    request.addfinalizer(server.close)
    gm, player = (Member(server, None, then["tokens"][role]) for role in ("gm", "player"))

    for battle, recorded in then["battles"].items():
        assert pared_to(recorded, {"view": gm.view(battle), "log": gm.log(battle)}) == recorded
        assert gm.visitor().get(f"/b/{battle}").status_code == 200
    assert Campaign(server, then["campaign"], then["invite"], gm).join("Newcomer").id
    [prompt] = then["battles"][then["open"]]["view"]["prompts"]
    answered = player.do(then["open"], "evade", unit=prompt["unit"], prompt=prompt["token"])
    assert answered["waiting"] == []
