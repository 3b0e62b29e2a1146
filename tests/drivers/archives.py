"""A campaign with something in every corner, and its export taken apart and put together."""

import json
import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from app.campaign.hangar import HangarMachine
from app.content.catalogue import shipped_machines
from app.formats.pictures import read_picture
from app.rules.board import CustomTerrain, Terrain
from app.store import pictures
from app.store.codes import new_id
from app.store.repositories import HANGAR, TERRAINS
from tests.battle_files import STRIKE, battle_file, standoff
from tests.drivers.debriefs import SHOCKER, StoredRecords, confirm
from tests.drivers.house_rules import set_house_rules
from tests.drivers.intermissions import IntermissionDriver
from tests.drivers.pilots import PilotDriver, saved_pilots, stored
from tests.drivers.scenarios import EditorDriver
from tests.drivers.seating import change_seat, give_role
from tests.drivers.stories import add_episode
from tests.pictures import plain
from tests.servers import Campaign, Member, bearer

# Written out again, so that a table cannot drop out of exports unnoticed.
NOT_EXPORTED = {"token", "claim", "share", "erased", "schedule", "visit"}
NOT_EXPORTED |= {"chat_group", "qq_link", "announced"}

_OF_BATTLES = "battle_id IN (SELECT id FROM battle WHERE campaign_id = ?)"


def lived_in(campaign):
    """Returns a player, and a battle that waits for their answer to an attack."""
    gm, ann, gone = campaign.gm, campaign.join("安 Ann"), campaign.join("Gone")
    give_role(campaign, campaign.join("Bo"), "gm")
    records, file = (
        StoredRecords(campaign),
        battle_file("Ab", A={"owner": ann.id, "machine": SHOCKER}),
    )
    won = records.start(file, A=records.origin(file, "A", pilot={"notes": '两行\n"notes"\u2028'}))
    ann.do(won, "area_attack", unit="A", weapon="shock")
    gm.do(won, "finish", winner="blue")
    IntermissionDriver(campaign, gm).switch()
    assert confirm(gm.visitor(), won).status_code == 303
    with stored(campaign) as session:
        pictures.add(session, campaign.id, read_picture(plain(), 512))
        scrap = HANGAR.add(
            session, campaign.id, new_id(), HangarMachine(shipped_machines()["zaku"])
        )
        HANGAR.delete(session, campaign.id, scrap.id)
        TERRAINS.add(session, campaign.id, new_id(), CustomTerrain("Marsh", Terrain.GROUND))
    gone.visitor().post(f"/c/{campaign.id}/journal", data={"once": "1", "text": "Farewell"})
    PilotDriver(campaign, gm).call(asked=list(saved_pilots(campaign)), attribute="melee", dc=10)
    add_episode(campaign, EditorDriver.imported(campaign, standoff(b={"owner": ann.id})).id)
    assert set_house_rules(campaign, burst_dice="once", counters_per_round=3).is_redirect
    battle = campaign.start(standoff(b={"owner": ann.id}))
    campaign.say(ann, ".rh 3#4d6k3+2 两行\n侦查")
    campaign.say(gm, "Psst", to=gone.id, **{"as": "Char"})
    gm.do(battle, "end", unit="A")
    gm.do(battle, "undo")
    gm.do(battle, "assign", unit="c", owner=gone.id)
    change_seat(gm.visitor(), campaign, gone.id, "removal")
    gm.do(battle, **STRIKE)
    gm.do(battle, "decline", unit="c")
    return ann, battle


def exported(campaign):
    return campaign.gm.get(f"/api/campaigns/{campaign.id}/export").raise_for_status().content


def send_import(server, data):
    return server.http.post("/api/campaigns/import", content=data, headers=bearer(server.host_key))


def imported(server, data):
    answer = send_import(server, data)
    assert answer.status_code == 201, answer.text
    made = answer.json()
    return Campaign(server, made["id"], made["invite"], Member(server, None, made["token"]))


def every_row(campaign):
    """Straight from SQLite, so that it owes nothing to the code that exports."""
    sql, found = campaign.server.sql, {}
    for (table,) in sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
        if table in {"alembic_version", *NOT_EXPORTED}:
            continue
        columns = [name for (name,) in sql("SELECT name FROM pragma_table_info(?)", table)]
        where = _OF_BATTLES if "battle_id" in columns else "campaign_id = ?"
        private = ("invite", "access_revision")
        wanted = ", ".join(f'"{column}"' for column in columns if column not in private)
        query = f"SELECT {wanted} FROM {table} WHERE {'id = ?' if table == 'campaign' else where}"
        rows = sql(f"{query} ORDER BY rowid", campaign.id)
        found[table] = [[_plain(table, value) for value in row] for row in rows]
    return found


def _plain(table, value):
    packed = isinstance(value, bytes) and table != "picture"
    return zlib.decompress(value).decode() if packed else value


def unzipped(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=ZIP_DEFLATED):
    data = BytesIO()
    with ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def with_rows(files, table, change):
    """`change` takes the table's rows and gives others."""
    name = f"tables/{table}.jsonl"
    rows = change([json.loads(line) for line in files[name].splitlines()])
    manifest = json.loads(files["manifest.json"])
    manifest["tables"][table] = len(rows)
    lines = "".join(f"{json.dumps(row)}\n" for row in rows)
    return files | {name: lines.encode(), "manifest.json": json.dumps(manifest).encode()}
