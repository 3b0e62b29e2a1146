"""A restore takes back play, but gives nobody back the access that they have lost."""

import gzip
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.store.backups.folder import BackupKind, Backups
from tests.battle_files import standoff
from tests.drivers.bots import ANN_QQ, GM_QQ, bot_at, new_token
from tests.drivers.seating import (
    ask_for_seat,
    change_seat,
    give_role,
    gm_id,
    is_seated,
    link_holder,
)
from tests.servers import Member, of_kind

RELEASE = Path(__file__).parents[1] / "store" / "released" / "3"


@pytest.fixture
def server(start_server):
    return start_server(backup_minutes="0")


@pytest.fixture
def restore(run, server):
    def restore(*backups, spoil=None):
        """One after another, with the server stopped. Returns what the last one printed."""
        server.kill()
        if spoil:
            server.sql("PRAGMA wal_checkpoint(TRUNCATE)")
            spoil(server.data / "sortie.db")
        for backup in backups:
            done = run("restore", backup, "--data", server.data)
            assert done.exit_code == 0, done.output
        server.start()
        return done.output

    return restore


def back_up(server):
    return Backups(server.data / "sortie.db").make(BackupKind.MANUAL)


def overwrite(file):
    file.write_bytes(b"a shopping list" * 999)


def invite_of(campaign):
    return campaign.server.sql("SELECT invite FROM campaign WHERE id = ?", campaign.id)[0][0]


def opens(server, path):
    return server.http.get(path).status_code == 200


def is_gm(member, campaign):
    return member.get(f"/api/campaigns/{campaign.id}/export").status_code == 200


def finished_battle(campaign):
    battle = campaign.start(standoff())
    campaign.gm.do(battle, "finish", winner="blue")
    return battle


def share(campaign, battle):
    page = campaign.gm.visitor(follow_redirects=True).post(f"/b/{battle}/share")
    return re.search(r"/watch/\w+", page.text)[0]


def unshare(campaign, battle):
    assert campaign.gm.visitor().post(f"/b/{battle}/share/take-back").is_redirect


def test_removals_new_links_and_lowered_roles_stay_and_play_goes_back(server, campaign, restore):
    ann, bo, cy, di, eve = (campaign.join(name) for name in ("Ann", "Bo", "Cy", "Di", "Eve"))
    give_role(campaign, cy, "gm")
    battle, gm = campaign.start(standoff(A={"owner": ann.id})), campaign.gm.visitor()
    backup = back_up(server)
    ann.do(battle, "end", unit="A")
    change_seat(gm, campaign, ann.id, "removal")
    new_bo = link_holder(campaign, change_seat(gm, campaign, bo.id, "link"))
    give_role(campaign, cy, "player")
    give_role(campaign, di, "spectator")
    give_role(campaign, eve, "gm")

    assert "cannot be read" not in restore(backup)

    seated = [is_seated(each, campaign) for each in (ann, bo, new_bo, cy, di, eve)]
    assert seated == [False, False, True, True, True, True]
    assert [is_gm(each, campaign) for each in (campaign.gm, cy, eve)] == [True, False, False]
    assert server.sql("SELECT role FROM member WHERE id = ?", di.id) == [("spectator",)]
    assert "You have been removed" in server.http.get(f"/seat/{ann.token}").text
    [handed] = of_kind("assigned", campaign.gm.log(battle))
    assert (handed["unit"], handed["owner"], campaign.gm.view(battle)["step"]) == ("A", None, 2)


def test_stopped_invites_shares_and_requests_stay_stopped(server, campaign, restore):
    kept, stopped, renewed = (finished_battle(campaign) for _ in range(3))
    links = [share(campaign, battle) for battle in (kept, stopped, renewed)]
    asker, _, answer = ask_for_seat(campaign, campaign.join("Ann").id)
    backup = back_up(server)
    unshare(campaign, stopped)
    unshare(campaign, renewed)
    links.append(share(campaign, renewed))
    campaign.gm.visitor().post(f"/c/{campaign.id}/invite")
    invite = invite_of(campaign)

    restore(backup)

    assert [opens(server, link) for link in links] == [True, False, False, True]
    assert [opens(server, f"/j/{each}") for each in (campaign.invite, invite)] == [False, True]
    campaign.gm.visitor().post(answer, data={"approved": True})
    assert asker.get(f"/c/{campaign.id}").status_code == 404


def test_an_ended_bot_token_and_an_unlinked_number_stay_so(server, campaign, restore):
    ann, access, kept = campaign.join("Ann"), new_token(campaign), server.campaign("Ember")
    new_token(kept)
    with bot_at(access) as bot:
        bot.link(campaign, campaign.gm, GM_QQ)
        bot.link(campaign, ann, ANN_QQ)
    backup = back_up(server)
    new_token(campaign)
    ann.visitor().post(f"/c/{campaign.id}/group/links/{ann.id}/removal")

    restore(backup)

    with_a_bot = server.sql("SELECT campaign_id FROM chat_group WHERE token_hash IS NOT NULL")
    assert (with_a_bot, server.sql("SELECT qq FROM qq_link")) == ([(kept.id,)], [(GM_QQ,)])


def test_a_deleted_campaign_stays_deleted_and_an_erased_one_erased(server, restore):
    deleted, erased, host = server.campaign(), server.campaign("Ember"), server.visitor()
    backup = back_up(server)
    for campaign in (deleted, erased):
        campaign.gm.visitor().post(f"/c/{campaign.id}/deletion")
    host.get(server.host_link)
    host.post(f"/c/{erased.id}/erasure")

    assert "erased for good: Ember." in restore(backup, backup)

    assert server.sql("SELECT id FROM campaign") == [(deleted.id,)]
    assert b"Ember" not in (server.data / "sortie.db").read_bytes()
    assert not is_seated(deleted.gm, deleted)
    host.post(f"/c/{deleted.id}/restoration")
    assert is_seated(deleted.gm, deleted)


def test_a_campaign_that_was_handed_over_keeps_its_new_gm(server, campaign, restore):
    backup = back_up(server)
    heir = give_role(campaign, campaign.join("Ann"), "gm")
    change_seat(heir.visitor(), campaign, gm_id(campaign), "removal")

    restore(backup)

    assert (is_seated(campaign.gm, campaign), is_gm(heir, campaign)) == (False, True)


def test_a_removal_is_not_forgotten_by_way_of_a_backup_from_before_the_member(server, restore):
    empty, campaign = back_up(server), server.campaign()
    before_ann, ann = back_up(server), campaign.join("Ann")
    with_ann = back_up(server)
    change_seat(campaign.gm.visitor(), campaign, ann.id, "removal")

    restore(before_ann, empty, with_ann)

    assert (is_seated(ann, campaign), is_gm(campaign.gm, campaign)) == (False, True)


def test_a_server_that_moves_back_is_not_given_its_old_invite(server, campaign, restore):
    ann = campaign.join("Ann")
    left_behind = back_up(server)
    give_role(campaign, ann, "gm")
    campaign.gm.visitor().post(f"/c/{campaign.id}/invite")
    invite = invite_of(campaign)

    restore(back_up(server), spoil=lambda file: shutil.copy(left_behind, file))

    assert (invite_of(campaign), is_gm(ann, campaign)) == (invite, True)


def test_a_move_to_a_new_folder_keeps_every_link(server, campaign, restore, tmp_path):
    ann, backup = campaign.join("Ann"), shutil.copy(back_up(server), tmp_path)

    restore(backup, spoil=lambda file: shutil.rmtree(file.parent))

    assert (is_seated(ann, campaign), invite_of(campaign)) == (True, campaign.invite)


def test_damage_elsewhere_in_the_database_does_not_hide_a_removal(server, campaign, restore):
    ann, bo = campaign.join("Ann"), campaign.join("Bo")
    backup = back_up(server)
    change_seat(campaign.gm.visitor(), campaign, ann.id, "removal")
    [(page,)] = server.sql("SELECT rootpage FROM sqlite_master WHERE name = 'step'")

    def zero_the_steps(file):
        with file.open("rb+") as opened:
            opened.seek((page - 1) * 4096)
            opened.write(bytes(4096))

    restore(backup, spoil=zero_the_steps)

    assert (is_seated(ann, campaign), is_seated(bo, campaign)) == (False, True)


@pytest.mark.parametrize("spoil", [overwrite, Path.unlink], ids=["damaged", "lost"])
def test_without_a_readable_database_the_gm_confirms_the_members(server, campaign, restore, spoil):
    ann, bo = campaign.join("Ann"), give_role(campaign, campaign.join("Bo"), "gm")
    link, gm = share(campaign, finished_battle(campaign)), campaign.gm.visitor()
    phone, home = ann.visitor(), f"/c/{campaign.id}"

    assert "Ashen Tide" in restore(back_up(server), spoil=spoil)

    assert not any(opens(server, path) for path in (link, f"/j/{campaign.invite}"))
    assert not any(is_seated(member, campaign) for member in (ann, bo))
    assert "Ask your GM or the host to confirm your seat" in phone.get(home).text
    assert "since a backup was restored: 2." in gm.get(home).text
    listed = re.findall(r'name="members" value="(\w+)"', gm.get(f"{home}/members").text)
    assert listed == [ann.id, bo.id]

    gm.post(f"{home}/confirmations", data={"members": ann.id})
    assert (phone.get(home).status_code, is_seated(bo, campaign)) == (200, False)
    change_seat(gm, campaign, bo.id, "removal")
    assert "backup was restored" not in gm.get(home).text


def test_a_second_restore_lets_nobody_past_the_confirmation(server, campaign, restore):
    ann, earlier = campaign.join("Ann"), back_up(server)
    bo, later = campaign.join("Bo"), back_up(server)

    restore(earlier, later, spoil=overwrite)
    assert not any(is_seated(member, campaign) for member in (ann, bo))
    assert not opens(server, f"/j/{campaign.invite}")

    campaign.gm.visitor().post(f"/c/{campaign.id}/confirmations", data={"members": ann.id})
    restore(later)
    assert (is_seated(ann, campaign), is_seated(bo, campaign)) == (True, False)


def test_the_first_releases_database_gives_its_revocations_to_its_backup(server, restore, tmp_path):
    then = json.loads((RELEASE / "answers.json").read_text("utf-8"))
    backup = tmp_path / "backup.db"
    backup.write_bytes(gzip.decompress((RELEASE / "sortie.db.gz").read_bytes()))

    def as_it_was_later(file):
        shutil.copy(backup, file)
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("UPDATE member SET removed_at = '2030-01-01' WHERE role = 'player'")
            database.execute("UPDATE campaign SET invite = id")

    restore(backup, spoil=as_it_was_later)

    gm, player = (Member(server, None, then["tokens"][role]) for role in ("gm", "player"))
    path = f"/api/campaigns/{then['campaign']}/battles"
    assert (gm.get(path).status_code, player.get(path).status_code) == (200, 401)
    assert not opens(server, f"/j/{then['invite']}")
