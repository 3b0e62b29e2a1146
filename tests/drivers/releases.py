"""A data folder and an export with everything in them, and what the server said of them."""

import gzip
import json
import signal
from contextlib import closing
from hashlib import sha256
from html import unescape

from tests.drivers.archives import exported
from tests.drivers.crawling import crawl
from tests.drivers.features import fill, play_alone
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
    "Marsh",
    "Over the Top",
    "The Pass",
    "Clear it.",
    "Hold the gate",
)


def record_release(folder, scratch):
    with closing(Server(scratch, backup_minutes="0", autopilot_pace="0.001")) as server:
        campaign = server.campaign("灰烬之潮")
        player, waiting = fill(campaign)
        solo = play_alone(campaign, player)
        _erase(server.campaign())
        for (table,) in server.sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
            assert server.sql(f"SELECT * FROM {table}"), f"A release needs a {table} in it too."
        answers = {
            "campaign": campaign.id,
            "invite": campaign.invite,
            "tokens": {"gm": campaign.gm.token, "player": player.token},
            "open": waiting,
            **_answers(campaign, player, solo),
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


def typed_in(page):
    text = unescape(page)
    return [words for words in TYPED if words in text]


def digest(picture):
    return sha256(picture.raise_for_status().content).hexdigest()


def _answers(campaign, player, solo):
    gm, api = campaign.gm, f"/api/campaigns/{campaign.id}"
    battles = [battle["id"] for battle in gm.get(f"{api}/battles").json()]
    pictures = campaign.server.sql("SELECT id FROM picture")
    return {
        "battles": {battle: {"view": gm.view(battle), "log": gm.log(battle)} for battle in battles},
        "api": {
            "gm": {path: gm.get(path).json() for path in (f"{api}/battles", f"{api}/chat")},
            "player": {
                path: player.get(path).raise_for_status().json()
                for path in (f"{api}/chat", *(f"/api/battles/{key}" for key in (*battles, solo)))
            },
        },
        "pages": {path: typed_in(page) for path, page in crawl(gm.visitor(), campaign.id).items()},
        "pictures": {key: digest(gm.visitor().get(f"/pictures/{key}")) for (key,) in pictures},
    }
