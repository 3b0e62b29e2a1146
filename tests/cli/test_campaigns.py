import os
import subprocess

import pytest

from app.formats import archive
from app.live.subscribers import CloseCode
from tests.battle_files import standoff
from tests.drivers.archives import exported, imported, lived_in, unzipped
from tests.drivers.seating import is_seated
from tests.servers import Member, clean_environment, next_frame, sortie_after, until_closed


@pytest.fixture
def sortie(run):
    return lambda data, *arguments, **settings: run(*arguments, "--data", data, **settings)


def test_a_lost_gm_link_is_made_anew_while_the_server_runs(sortie, server):
    campaign, _ = server.campaign("Lost Tide"), server.campaign()

    link = sortie(server.data, "gm-link", "Lost Tide", "--port", server.port).stdout.strip()

    assert link.startswith(f"http://localhost:{server.port}/seat/")
    gm = Member(server, None, link.rpartition("/")[2])
    assert gm.visitor().get(f"/c/{campaign.id}/settings").status_code == 200
    assert not is_seated(campaign.gm, campaign)


def test_a_new_gm_link_ends_the_sockets_of_the_old_one_before_they_tell_anything(
    sortie, server, campaign
):
    ann = campaign.join("Ann")
    battle = campaign.start(standoff(A={"owner": ann.id}))
    with (
        campaign.gm.stream(battle) as stream,
        campaign.gm.visitor().socket(f"/c/{campaign.id}/socket?battle={battle}") as page,
    ):
        next_frame(stream)
        next_frame(page)
        # After a step, the stream is checked again only if something else has written.
        moved = ann.do(battle, "move", unit="A", to=[0, 1])["step"]
        assert next_frame(stream)["step"] == moved
        sortie(server.data, "gm-link", campaign.id)
        campaign.say(ann, "After the new link")
        step = ann.do(battle, "end", unit="A")["step"]

        for socket in (stream, page):
            code, frames = until_closed(socket)
            assert code == CloseCode.SEAT_LOST
            assert "After the new link" not in str(frames)
            assert step not in [frame.get("step") for frame in frames]


def test_of_several_campaigns_it_asks_which(sortie, server):
    twins = [server.campaign("Twin") for _ in "12"]
    asked = sortie(server.data, "gm-link", "Twin")
    assert (asked.exit_code, asked.stdout) == (1, "")
    assert all(twin.id in asked.stderr for twin in twins)


def test_a_wrong_folder_is_named_and_left_alone(sortie, tmp_path):
    answer = sortie(tmp_path / "none", "gm-link")
    assert (answer.exit_code, "--data" in answer.stderr) == (1, True)
    assert not (tmp_path / "none").exists()


def test_a_campaign_moves_to_a_new_folder_and_no_file_is_overwritten(
    sortie, server, campaign, tmp_path
):
    file, new = tmp_path / "潮.zip", tmp_path / "new"
    assert sortie(server.data, "export", file, campaign.id).exit_code == 0
    again = sortie(server.data, "export", file, campaign.id)
    assert (again.exit_code, again.stderr.count("is there already")) == (1, 1)

    moved = sortie(new, "import", file, public_url="https://sortie.example/table")

    assert "https://sortie.example/table/seat/" in moved.stdout
    assert sortie(new, "gm-link", campaign.id).exit_code == 0


def test_a_damaged_campaign_is_exported_only_as_a_rescue(sortie, server, campaign, tmp_path):
    server.sql("UPDATE member SET created_at = 'noon' WHERE campaign_id = ?", campaign.id)
    file = tmp_path / "tide.zip"

    refused = sortie(server.data, "export", file, campaign.id)
    assert ("--rescue" in refused.stderr, file.exists()) == (True, False)

    rescued = sortie(server.data, "export", "--rescue", file, campaign.id)
    assert 'The member "GM" is kept, but its field created_at' in rescued.stdout
    assert imported(server, file.read_bytes()).id != campaign.id


def test_the_hosts_export_holds_the_whispers_that_a_gms_does_not(run, campaign, tmp_path):
    ann, bo = campaign.join("Ann"), campaign.join("Bo")
    campaign.say(ann, "I am the spy", to=bo.id)

    run("export", tmp_path / "all.zip", campaign.id, "--data", campaign.server.data)

    assert b"the spy" in unzipped((tmp_path / "all.zip").read_bytes())["tables/message.jsonl"]


def test_the_command_imports_what_is_too_large_to_upload(run, campaign, tmp_path, monkeypatch):
    lived_in(campaign)
    (file := tmp_path / "tide.zip").write_bytes(exported(campaign))
    for limit in ("MOST_ROWS", "LARGEST_UNPACKED_MB", "LARGEST_PIECE_MB"):
        monkeypatch.setattr(archive, limit, 0)

    assert run("import", file, "--data", tmp_path / "new").output.startswith("Imported.")


def test_a_killed_import_leaves_no_copy_of_the_campaign_behind(campaign, tmp_path):
    (file := tmp_path / "tide.zip").write_bytes(exported(campaign))
    (temporary := tmp_path / "temporary").mkdir()
    dying = sortie_after(
        "import os; from app.store.archives import importing\n"
        "importing.check_campaign = lambda *_: os._exit(9)"
    )
    environment = clean_environment() | dict.fromkeys(("TMPDIR", "TMP"), os.fspath(temporary))

    killed = subprocess.run([*dying, "import", file, "--data", tmp_path / "new"], env=environment)

    assert (killed.returncode, list(temporary.iterdir())) == (9, [])
