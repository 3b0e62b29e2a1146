import codecs
import json
import re
from urllib.parse import unquote

import pytest
from sqlmodel import SQLModel

from app.store import repositories, rows
from app.store.archives import tables
from app.store.codes import ID_PATTERN, hashed
from app.store.repository import Repository
from tests.drivers.archives import NOT_EXPORTED, every_row, exported, imported, unzipped, zipped
from tests.drivers.seating import ask_for_seat, give_role, is_seated
from tests.servers import at_once, awaited, bearer, refusal


def ids_in(found):
    return [row[0] for table in sorted(found.keys() - {"step", "setup"}) for row in found[table]]


def test_every_table_is_exported_or_listed_as_private(files):
    written = json.loads(files["manifest.json"])["tables"]
    assert written.keys() == SQLModel.metadata.tables.keys() - NOT_EXPORTED
    assert not any("hash" in table.c for table in tables.exported())


def test_every_kind_of_record_has_a_repository_to_check_it_on_import():
    tables = {each.table for each in vars(repositories).values() if isinstance(each, Repository)}
    assert tables == set(rows.RecordRow.__subclasses__())


def test_on_another_server_every_row_is_equal_and_the_battle_carries_on(original, start_server):
    moved = imported(start_server(), exported(original))

    found = every_row(moved)
    assert found == every_row(original)
    assert [table for table in found if not found[table]] == []
    assert moved.gm.view(original.battle) == original.gm.view(original.battle)
    ann, _, answer = ask_for_seat(moved, original.player.id)
    moved.gm.visitor().post(answer, data={"approved": "true"})
    assert ann.submit(original.battle, {"do": "evade", "unit": "b"}).status_code == 204


def test_beside_its_original_it_is_a_copy_that_differs_only_in_its_ids_and_name(server, original):
    before = every_row(original)

    copy = imported(server, exported(original))

    found = every_row(copy)
    assert not any(key in repr(found) for key in ids_in(before))
    assert re.fullmatch(r'灰烬 "Tide"/2 \(\d+\)', found["campaign"][0][1])
    found["campaign"][0][1] = before["campaign"][0][1]
    back = dict(zip(ids_in(found), ids_in(before), strict=True))
    assert re.sub(ID_PATTERN, lambda key: back.get(key[0], key[0]), repr(found)) == repr(before)
    battle = copy.gm.get(f"/api/campaigns/{copy.id}/battles").json()[0]["id"]
    assert "b" in awaited(copy.gm.view(battle))
    copy.gm.do(battle, "evade", unit="b")
    assert every_row(original) == before
    for page in ("", "pilots", "hangar", "feats", "battles", "journal", "members"):
        assert copy.gm.visitor().get(f"/c/{copy.id}/{page}").status_code == 200


def test_an_export_holds_no_way_in_and_nothing_of_another_campaign(server, campaign):
    ann, other = campaign.join("Ann"), server.campaign()
    visitor, _, _ = ask_for_seat(campaign, ann.id)
    tokens = [ann.token, campaign.gm.token, *visitor.cookies.values()]

    text = b"".join(unzipped(exported(campaign)).values()).decode()

    assert ann.id in text
    secrets = [*tokens, *map(hashed, tokens), campaign.invite, other.id]
    assert [secret for secret in secrets if secret in text] == []


@pytest.mark.parametrize("query", ["", "?rescue=true"])
def test_a_gms_export_holds_only_the_chat_that_they_can_read(server, campaign, query):
    ann, bo, other_gm = campaign.join("Ann"), campaign.join("Bo"), campaign.join("Cy")
    give_role(campaign, other_gm, "gm")
    campaign.say(ann, "Hello")
    campaign.say(ann, "I am the spy", to=bo.id)
    campaign.say(other_gm, "I know", to=ann.id)
    campaign.say(bo, ".r d20", to=ann.id)
    campaign.say(bo, ".rh d6")
    campaign.say(campaign.gm, "Psst", to=bo.id)

    data = campaign.gm.get(f"/api/campaigns/{campaign.id}/export{query}").content

    said = map(json.loads, unzipped(data)["tables/message.jsonl"].splitlines())
    numbered = [(row["number"], row["text"]) for row in said]
    assert numbered == [(1, "Hello"), (2, ".rh d6"), (3, "Psst")]
    assert len(every_row(imported(server, data))["message"]) == 3


@pytest.mark.parametrize(
    "again",
    [
        lambda name, data: {f"灰烬 2/{name}": data, f"__MACOSX/灰烬 2/._{name}": b"\0\5\26\7"},
        lambda name, data: {f"export/{name}".replace("/", "\\"): data, "Thumbs.db": b"?"},
        lambda name, data: {
            name: data if "webp" in name else codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n")
        },
    ],
    ids=["finder", "powershell", "notepad"],
)
def test_it_still_imports_once_unzipped_and_zipped_again(server, original, files, again):
    repacked = {new: data for each in files.items() for new, data in again(*each).items()}
    copy = imported(server, zipped(repacked))
    assert len(ids_in(every_row(copy))) == len(ids_in(every_row(original)))


def test_two_imports_at_once_make_two_campaigns(original, start_server):
    server, data = start_server(), exported(original)
    first, second = at_once(*[lambda: imported(server, data)] * 2)
    assert first.id != second.id
    assert is_seated(first.gm, first)
    assert is_seated(second.gm, second)


def test_the_front_page_imports_once_and_tells_the_gm_how_players_get_back(server, original):
    download = original.gm.visitor().get(f"/c/{original.id}/export")
    assert "灰烬 _Tide__2-" in unquote(download.headers["content-disposition"])
    host = server.visitor(follow_redirects=True)
    host.get(server.host_link)

    first, second = (
        host.post("/imports", data={"once": "1"}, files={"file": download.content}) for _ in "12"
    )

    assert (second.status_code, second.url.path) == (200, first.url.path)
    assert original.id not in first.url.path
    assert "separate copy" in first.text
    assert (
        seats_opened_by(server, first) == seats_opened_by(server, second) == ["Bo", "GM", "安 Ann"]
    )


def seats_opened_by(server, page):
    query = "SELECT name FROM member JOIN token ON member_id = id WHERE hash = ? AND NOT revoked"
    tokens = set(re.findall(r"/seat/(\w+)", page.text))
    return sorted(name for token in tokens for (name,) in server.sql(query, hashed(token)))


def test_after_any_import_one_button_links_all_who_have_no_link(server, original):
    copy = imported(server, exported(original))
    late, gm = copy.join("Late"), copy.gm.visitor(follow_redirects=True)
    assert "no link to this server yet: 2" in gm.get(f"/c/{copy.id}/members").text

    first, again = (gm.post(f"/c/{copy.id}/links", data={"once": "1"}) for _ in "12")

    assert (
        seats_opened_by(server, first) == seats_opened_by(server, again) == ["Bo", "GM", "安 Ann"]
    )
    assert is_seated(late, copy)
    assert "no link to this server" not in gm.get(f"/c/{copy.id}/members").text
    host = server.visitor(follow_redirects=True)
    host.get(server.host_link)
    host.post(f"/c/{copy.id}/gm")
    assert seats_opened_by(server, host.get(first.url)) == ["GM"]


def test_only_a_gm_exports_and_only_the_host_imports(server, original):
    data, gm = exported(original), original.gm
    assert refusal(original.player.get(f"/api/campaigns/{original.id}/export"))[0] == 403
    assert refusal(server.campaign().gm.get(f"/api/campaigns/{original.id}/export"))[0] == 404
    assert gm.visitor().post("/imports", files={"file": data}).status_code == 403
    for headers, status in (({}, 401), (bearer(gm.token), 403)):
        answer = server.http.post("/api/campaigns/import", content=data, headers=headers)
        assert refusal(answer)[0] == status
