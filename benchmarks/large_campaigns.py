"""Fills a campaign with many battles, notes, pilots, machines or chat lines."""

import json
import time
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from app.campaign.hangar import HangarMachine
from app.campaign.journal import Note
from app.campaign.pilots.pilot import CampaignPilot
from app.content.catalogue import shipped_machines
from app.formats.archive import MANIFEST, table_file
from app.rules.pilots import Pilot
from app.store import members
from app.store.codes import new_id
from app.store.database import Database
from app.store.folder import DataFolder
from app.store.repositories import HANGAR, JOURNAL, PILOTS
from benchmarks.servers import Server
from benchmarks.skirmish import Json, Skirmish


def commands(server: Server, table: Json, game: Skirmish) -> Iterator[float]:
    """Plays a command each time that it is asked, and gives the milliseconds that it took."""
    for seat, command in cycle(game.script()):
        address, token = f"/api/battles/{table['battle']}/commands", table["tokens"][seat]
        start = time.perf_counter()
        server.post(address, command | {"id": new_id()}, token)
        yield 1000 * (time.perf_counter() - start)


def add_battles(server: Server, table: Json, game: Skirmish, count: int, steps: int) -> None:
    """The last one becomes the table's battle."""
    address, file = (
        f"/api/campaigns/{table['campaign']}/battles",
        game.battle_file(table["players"]),
    )
    for _ in range(count):
        table["battle"] = server.post(address, file, table["tokens"][0])["id"]
        list(islice(commands(server, table, game), steps))


def add_notes(data: Path, table: Json, count: int) -> None:
    """Each of the greatest length, and straight into the database."""
    with closing(Database(DataFolder(data).database)) as database:
        gm = database.read(members.of_campaign, table["campaign"])[0].id
        note = Note(gm, "We held the line at **Odessa**, barely.\n" * 500)
        notes = {new_id(): note for _ in range(count)}
        database.write_and_wait(JOURNAL.add_many, table["campaign"], notes)


def add_pilots_and_machines(data: Path, table: Json, count: int) -> None:
    """That many of each, straight into the database. One of each is named in the table."""
    pilots = {new_id(): CampaignPilot(Pilot(f"Pilot {number}")) for number in range(count)}
    machines = {new_id(): HangarMachine(shipped_machines()["zaku"]) for _ in range(count)}
    with closing(Database(DataFolder(data).database)) as database:
        database.write_and_wait(PILOTS.add_many, table["campaign"], pilots)
        database.write_and_wait(HANGAR.add_many, table["campaign"], machines)
    table |= {"pilot": next(iter(pilots)), "machine": next(iter(machines))}


def archive_with_chat(server: Server, table: Json, lines: int) -> bytes:
    """The campaign's export, with its one message repeated."""
    address, token = f"/api/campaigns/{table['campaign']}", table["tokens"][0]
    server.post(f"{address}/chat", {"id": "1", "text": "Cover me, I am going in!"}, token)
    export = server.http.get(f"{address}/export", headers={"Authorization": f"Bearer {token}"})
    with ZipFile(BytesIO(export.content)) as zipped:
        files = {name: zipped.read(name).decode() for name in zipped.namelist()}
    message, manifest = json.loads(files[table_file("message")]), json.loads(files[MANIFEST])
    rows = (message | {"id": new_id(), "number": n + 1, "key": None} for n in range(lines))
    files[table_file("message")] = "".join(f"{json.dumps(row)}\n" for row in rows)
    manifest["tables"]["message"] = lines
    files[MANIFEST] = json.dumps(manifest)
    with ZipFile(archive := BytesIO(), "w", ZIP_DEFLATED) as zipped:
        for name, text in files.items():
            zipped.writestr(name, text)
    return archive.getvalue()
