"""A data folder and an export with everything in them, and what the server said of them."""

import gzip
import json
import signal
from contextlib import closing
from hashlib import sha256
from html import unescape

from app.store.repositories import FEATS
from tests.battle_files import battle_file
from tests.drivers.archives import exported, lived_in
from tests.drivers.bots import GM_QQ, bot_at, new_token
from tests.drivers.crawling import crawl
from tests.drivers.forms import form_in
from tests.drivers.hangars import HangarDriver
from tests.drivers.pilots import PilotDriver
from tests.drivers.scenarios import start_lined_up
from tests.drivers.seating import ask_for_seat
from tests.pictures import BLUE, plain
from tests.servers import Server

# Later versions may word a page differently, but must still show these wherever this one does.
TYPED = (
    "灰烬之潮",
    "安 Ann",
    "Lancer",
    "Pilot A",
    "Drill",
    "Farewell",
    "Psst",
    "凌 Lin",
    "Old Habit",
)


def record_release(folder, scratch):
    with closing(Server(scratch, backup_minutes="0")) as server:
        campaign = server.campaign("灰烬之潮")
        player, waiting = _fill(campaign)
        _erase(server.campaign())
        for (table,) in server.sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
            assert server.sql(f"SELECT * FROM {table}"), f"A release needs a {table} in it too."
        answers = {
            "campaign": campaign.id,
            "invite": campaign.invite,
            "tokens": {"gm": campaign.gm.token, "player": player.token},
            "open": waiting,
            **_answers(campaign, player),
        }
        export = exported(campaign)
        server.stop(signal.SIGTERM)  # This folds the log into the file.
    folder.mkdir()
    (folder / "sortie.db.gz").write_bytes(gzip.compress((server.data / "sortie.db").read_bytes()))
    (folder / "export.zip").write_bytes(export)
    (folder / "answers.json").write_text(json.dumps(answers, ensure_ascii=False), "utf-8")


def _erase(campaign):
    campaign.gm.visitor().post(f"/c/{campaign.id}/deletion")
    host = campaign.server.visitor()
    host.get(campaign.server.host_link)
    host.post(f"/c/{campaign.id}/erasure")


def _link_a_group(campaign):
    with bot_at(new_token(campaign)) as bot:
        bot.link(campaign, campaign.gm, GM_QQ)
        bot.reply_to(GM_QQ, ".sortie")


def typed_in(page):
    text = unescape(page)
    return [words for words in TYPED if words in text]


def digest(picture):
    return sha256(picture.raise_for_status().content).hexdigest()


def _fill(campaign):
    player, waiting = lived_in(campaign)
    bay, page, feats = HangarDriver(campaign), campaign.gm.visitor(), f"/c/{campaign.id}/feats"
    bay.edit(bay.park(), files={"picture_file": ("blue.png", plain(BLUE))})
    PilotDriver(campaign, player).build("凌 Lin")
    PilotDriver(campaign, campaign.gm).award(points=3)
    feat = next(iter(bay.shelves.all(FEATS)))
    renamed = form_in(page.get(f"{feats}/{feat}"), "feat") | {"name": "Old Habit"}
    assert page.post(f"{feats}/{feat}", data=renamed).status_code == 303
    [(won,)] = campaign.server.sql("SELECT id FROM result")
    assert page.post(f"/b/{won}/share").status_code == 303
    _link_a_group(campaign)
    ask_for_seat(campaign, player.id)
    start_lined_up(campaign)
    _play_by_post(campaign, player)
    _overrule(campaign, player)
    return player, waiting


def _play_by_post(campaign, player):
    """With no enemy nobody is awaited, so no clock makes its view change later."""
    battle = campaign.start(battle_file("A.", A={"owner": player.id}))
    campaign.gm.do(battle, "pace", pace="post")
    player.do(battle, "queue", unit="A", commands=[{"do": "end", "unit": "A"}])
    assert player.visitor().post(f"/b/{battle}/visit", data={"step": 1}).is_success


def _overrule(campaign, player):
    file = battle_file("Ab.. .cs. ....", A={"owner": player.id}, s={"hidden": True})
    sheets = {"machine": file["machines"]["b"], "pilot": file["pilots"]["b"]}
    battle = campaign.start(file)
    for do, fields in [
        ("set", {"units": ["b"], "hp": "-100", "at": [2, 0]}),
        ("undo", {}),
        ("mask", {"units": ["b"]}),
        ("paint", {"cells": [[3, 2]], "terrain": "~"}),
        ("impose", {"name": "Glare", "modifiers": [], "sides": ["red"], "rounds": 2}),
        ("add", {**sheets, "side": "red", "at": [0, 2]}),
        ("refit", {**sheets, "unit": "c"}),
        ("bring_in", {"units": ["s"]}),
        ("reorder", {"units": ["c"], "before": "b"}),
        ("leave", {"units": ["s"], "how": "retreated"}),
        ("call_check", {"units": ["A", "b"], "attribute": "melee", "dc": 12, "secret": True}),
    ]:
        view = campaign.gm.do(battle, do, **fields)
    player.do(battle, "roll_check", call=view["calls"][0]["call"], unit="A")
    campaign.gm.do(battle, "pause")


def _answers(campaign, player):
    gm, api = campaign.gm, f"/api/campaigns/{campaign.id}"
    battles = [battle["id"] for battle in gm.get(f"{api}/battles").json()]
    pictures = campaign.server.sql("SELECT id FROM picture")
    return {
        "battles": {battle: {"view": gm.view(battle), "log": gm.log(battle)} for battle in battles},
        "api": {
            "gm": {path: gm.get(path).json() for path in (f"{api}/battles", f"{api}/chat")},
            "player": {
                path: player.get(path).raise_for_status().json()
                for path in (f"{api}/chat", *(f"/api/battles/{battle}" for battle in battles))
            },
        },
        "pages": {path: typed_in(page) for path, page in crawl(gm.visitor(), campaign.id).items()},
        "pictures": {key: digest(gm.visitor().get(f"/pictures/{key}")) for (key,) in pictures},
    }
