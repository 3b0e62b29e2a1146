import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from app.store.backups.folder import BackupKind, Backups
from app.store.schema import migrate
from tests.battle_files import standoff
from tests.cli.results import contents, sentence
from tests.drivers.hangars import Bay
from tests.pictures import plain
from tests.servers import eventually, of_kind

OFTEN = "0.002"  # minutes


def automatic(server):
    return Backups(server.data / "sortie.db").newest_first(BackupKind.AUTOMATIC)


def steps_in(file):
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
        return database.execute("SELECT count(*) FROM step").fetchone()[0]


def test_a_backup_made_in_mid_play_restores_elsewhere_with_its_pictures(
    run, start_server, tmp_path
):
    server, elsewhere, file = start_server(), start_server(), tmp_path / "100% 备份 #1.db"
    campaign, done = server.campaign(), Event()
    gm, battle, bay = campaign.gm, campaign.start(standoff()), Bay(campaign)
    picture = bay.edit(bay.park(), files={"picture_file": ("a.png", plain())}).sheet.picture

    def keep_playing():
        while not done.is_set():
            gm.do(battle, "time_limit", seconds=gm.view(battle)["step"])

    with ThreadPoolExecutor() as threads:
        playing = threads.submit(keep_playing)
        eventually(lambda: gm.view(battle)["step"] > 5)
        made = run("backup", file, "--data", server.data)
        done.set()
        playing.result()
    elsewhere.campaign()  # It is left in a log, which must not be played into the backup.
    elsewhere.kill()
    restored = run("restore", file, "--data", elsewhere.data)
    elsewhere.start()

    assert (made.output, restored.exit_code) == (f"Backed up and checked: {file}\n", 0)
    assert list(tmp_path.iterdir()) == [file]
    original, gm.server = bay.visitor.get(f"/pictures/{picture}").content, elsewhere
    limits = [event["seconds"] for event in of_kind("time_limit", gm.log(battle))]
    assert limits == list(range(1, max(6, gm.view(battle)["step"])))
    assert gm.visitor().get(f"/pictures/{picture}").content == original
    assert elsewhere.sql("SELECT id FROM campaign") == [(campaign.id,)]


def test_a_restore_waits_for_the_server_to_stop_and_can_itself_be_taken_back(run, start_server):
    server = start_server(backup_minutes="0")
    campaign, data = server.campaign(), ("--data", server.data)
    gm, battle = campaign.gm, campaign.start(standoff())
    assert "There are no backups" in run("restore", *data).output
    run("backup", *data)
    gm.do(battle, "end", unit="A")

    def restore_the_newest():
        return run("restore", run("restore", *data).output.splitlines()[1].split()[0], *data)

    assert sentence(restore_the_newest()).endswith("stop it, and then restore.")
    for step in (1, 2):
        server.kill()
        assert "What it replaced is kept as" in restore_the_newest().output
        server.start()
        assert gm.view(battle)["step"] == step


@pytest.mark.parametrize("fault", ["no backup", "damaged", "newer Sortie"])
def test_an_unfit_backup_replaces_nothing(run, tmp_path, fault):
    data, file = tmp_path / "data", tmp_path / "backup.db"
    data.mkdir()
    migrate(data / "sortie.db")
    run("backup", file, "--data", data)
    if fault == "no backup":
        file.unlink()
    elif fault == "damaged":
        file.write_bytes(file.read_bytes()[:-4096] + bytes(4096))
    else:
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("UPDATE alembic_version SET version_num = '9999'")
    before = contents(tmp_path)

    assert fault in sentence(run("restore", file, "--data", data))
    assert contents(tmp_path) == before


def test_a_backup_overwrites_nothing_and_names_a_wrong_folder(run, server, tmp_path):
    (tmp_path / "mine").write_text("mine")
    assert "there already" in sentence(run("backup", tmp_path / "mine", "--data", server.data))
    assert "cannot write" in sentence(run("backup", tmp_path / "no" / "a", "--data", server.data))
    assert "no campaigns" in sentence(run("backup", "--data", tmp_path))
    assert contents(tmp_path) == {tmp_path / "mine": b"mine"}


def test_backups_follow_play_and_rotate_and_a_restart_alone_adds_none(start_server):
    server = start_server(backup_minutes=OFTEN, backups_kept="2")
    campaign = server.campaign()
    battle = campaign.start(standoff())
    for seconds in (1, 2, 3):
        step = campaign.gm.do(battle, "time_limit", seconds=seconds)["step"]
        eventually(
            lambda step=step: [steps_in(each.file) for each in automatic(server)[:1]] == [step]
        )
    server.stop(signal.SIGTERM)
    made = automatic(server)

    server.restart()
    campaign.gm.view(battle)
    server.stop(signal.SIGTERM)

    assert [steps_in(each.file) for each in made[:2]] == [4, 3]
    assert len(made) <= 1 + len({each.made.date() for each in made})
    assert automatic(server) == made


def test_backups_made_within_a_second_stay_in_order_as_they_are_thinned_out(tmp_path):
    backups = Backups(tmp_path / "sortie.db")
    migrate(backups.database)
    for number in range(10):
        with closing(sqlite3.connect(backups.database)) as database:
            database.execute(f"PRAGMA application_id = {number}")
        made = backups.make(BackupKind.AUTOMATIC)
        backups.thin_out(2, made)
        assert backups.newest_first()[0].file == made


def test_the_last_of_each_day_outlives_a_busy_evening_and_other_files_are_never_deleted(tmp_path):
    backups = Backups(tmp_path / "sortie.db")
    backups.folder.mkdir()
    gone = ["01-230000Z-automatic", "05-190000Z-automatic", "09-190000Z-automatic"]
    kept = ["05-200000Z-automatic", "09-200000Z-automatic", "09-210000Z-automatic"]
    kept += ["01-100000Z-manual", "01-110000Z-upgrade", "01-120000Z-replaced", "mine"]
    files = {name: backups.folder / f"2030-01-{name}.db" for name in gone + kept}
    for file in files.values():
        file.touch()

    backups.thin_out(2, files["09-210000Z-automatic"])

    assert [name for name, file in files.items() if file.exists()] == kept


def test_a_backup_that_would_fill_the_disk_is_not_made_and_only_the_host_is_told(start_server):
    server = start_server(backup_minutes=OFTEN, backup_spare_mb=str(2**40))
    campaign, host = server.campaign(), server.visitor(follow_redirects=True)

    eventually(lambda: "MB free, and there is" in host.get(server.host_link).text)

    assert "备份需要" in host.get("/", headers={"Accept-Language": "zh"}).text
    assert "The automatic backup failed: a copy needs" in server.errors
    assert "backup failed" not in campaign.gm.visitor().get("/").text
    assert automatic(server) == []
    assert campaign.start(standoff())


def test_the_warning_goes_once_a_backup_succeeds(start_server):
    server = start_server(backup_minutes=OFTEN)
    (server.data / "backups").write_text("in the way")
    server.campaign()
    host = server.visitor(follow_redirects=True)
    eventually(lambda: "backup failed" in host.get(server.host_link).text)

    (server.data / "backups").unlink()

    eventually(lambda: "backup failed" not in host.get("/").text)
    assert len(automatic(server)) == 1
