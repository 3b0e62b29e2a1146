"""A row is copied until the campaign is one short of a ceiling; the rest is asked for."""

import pytest

from app.store import limits, pictures
from app.store.codes import new_id
from tests.battle_files import standoff
from tests.drivers.pilots import stored
from tests.drivers.seating import change_seat
from tests.servers import refusal
from tests.web.guards.world import World


@pytest.fixture
def world(quiet_server):
    return World(quiet_server)


def fill(world, table, row, up_to):
    sql = world.server.sql
    [(present,)] = sql(f"SELECT count(*) FROM {table} WHERE campaign_id = ?", world.campaign_id)
    names = sql("SELECT name FROM pragma_table_info(?) WHERE name != 'id'", table)
    columns = ", ".join(name for (name,) in names)
    sql(
        f"INSERT INTO {table} (id, {columns})"
        " WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < ?)"
        f" SELECT id || n, {columns} FROM {table}, copy WHERE id = ?",
        up_to - present,
        row,
    )


def test_a_full_campaign_takes_a_member_only_once_another_is_removed(world):
    fill(world, "member", world.member_id, limits.MOST_MEMBERS - 1)
    last, gm = world.campaign.join("Last"), world.gm.visitor()

    refused = world.server.http.post(f"/api/invites/{world.invite}/join", json={"name": "Late"})

    assert refusal(refused) == (409, "no_room")
    assert "500 members" in refused.text
    change_seat(gm, world.campaign, last.id, "removal")
    assert world.campaign.join("Late")
    assert change_seat(gm, world.campaign, last.id, "link").status_code == 409


def test_a_player_who_has_no_room_for_a_note_keeps_the_text_and_leaves_room_for_others(world):
    fill(world, "note", world.note_id, limits.MOST_OF_ONE_MEMBER - 1)

    def write(member, text):
        form = {"once": new_id(), "text": text}
        return member.visitor().post(f"/c/{world.campaign_id}/journal", data=form)

    assert write(world.owner, "The last").status_code == 303
    refused = write(world.owner, "One too many")
    assert refused.status_code == 409
    assert "One member can keep 1000" in refused.text
    assert "One too many" in refused.text
    assert write(world.player, "Mine").status_code == 303


def test_a_repository_takes_all_of_a_batch_or_none_of_it(world):
    fill(world, "machine", world.machine_id, limits.MOST_OF_A_KIND - 1)

    def add(copies):
        form = {"once": new_id(), "standing": "ours", "copies": copies}
        address = f"/c/{world.campaign_id}/hangar/catalogue/zaku"
        return world.gm.visitor().post(address, data=form).status_code

    assert [add(2), add(1), add(1)] == [409, 303, 409]


def test_battles(world):
    fill(world, "battle", world.battle_id, limits.MOST_BATTLES - 1)
    world.campaign.start(standoff())
    refused = world.gm.post(f"/api/campaigns/{world.campaign_id}/battles", standoff())
    assert refusal(refused) == (409, "no_room")


def test_pictures_are_counted_by_their_size_and_one_that_is_there_needs_no_room(world, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PICTURES_MB", 1)
    with stored(world.campaign) as session:
        for data in (b"a" * 600_000, b"b" * 400_000, b"a" * 600_000):
            pictures.add(session, world.campaign_id, data)
        with pytest.raises(limits.LimitReached):
            pictures.add(session, world.campaign_id, b"c" * 50_000)
