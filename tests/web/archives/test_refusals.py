import json
import tracemalloc
from io import BytesIO
from zipfile import ZIP_BZIP2

import pytest

from app.formats import archive
from app.formats.problems import Problem
from tests.drivers.archives import send_import, with_rows, zipped
from tests.pictures import plain
from tests.servers import refusal

STRANGER = "a" * 16


def with_manifest(files, **changes):
    return files | {"manifest.json": json.dumps(json.loads(files["manifest.json"]) | changes)}


def with_picture(files, change):
    return {name: change(data) if name.endswith(".webp") else data for name, data in files.items()}


def without(files, part):
    return {name: data for name, data in files.items() if part not in name}


def refused(server, data):
    """The message, once it is certain that nothing was imported."""
    before = server.sql("SELECT count(*) FROM campaign")
    answer = send_import(server, data)
    assert refusal(answer) == (422, "invalid")
    assert server.sql("SELECT count(*) FROM campaign") == before
    return answer.json()["message"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _: b"", "this is empty"),
        (lambda _: plain(), "not a campaign exported"),
        (lambda _: zipped({"notes.txt": "hello"}), "not a campaign exported"),
        (lambda _: zipped({"manifest.json": '{"name": "a plug-in"}'}), "not a campaign exported"),
        (lambda f: zipped(f)[:-200], "damaged or cut short"),
        (lambda f: zipped(f, 0).replace(b'"Gone"', b'"Done"'), "damaged or cut short"),
        (lambda f: zipped(f, ZIP_BZIP2), "zip it again"),
        (lambda f: zipped(f | {"b/manifest.json": f["manifest.json"]}), "several exports"),
        (lambda f: zipped(with_manifest(f, version=99, more=1)), "newer Sortie"),
        (lambda f: zipped(with_manifest(f, tables={"fleet": 0})), "newer Sortie"),
        (lambda f: zipped(with_manifest(f, tables={})), "holds no campaign"),
        (
            lambda f: zipped(with_manifest(f, tables={"step": 10**9})),
            "500000 rows; import it on the",
        ),
        (lambda f: zipped(without(f, "step")), "tables/step.jsonl: this is missing"),
        (lambda f: zipped(without(f, ".webp")), ".webp: this is missing"),
        (lambda f: zipped(f | {"tables/pilot.jsonl": b""}), "the manifest says"),
        (lambda f: zipped(f | {"tables/pilot.jsonl": b'{"id": '}), "pilot.jsonl:1: cannot be"),
        (lambda f: zipped(with_picture(f, lambda _: b"<svg/>")), "not a whole WebP"),
        (lambda f: zipped(with_picture(f, lambda data: data[:-9])), "not a whole WebP"),
        (lambda f: zipped(with_rows(f, "step", lambda rows: rows[1:])), "incomplete"),
        (lambda f: zipped(with_rows(f, "step", lambda _: [])), "incomplete"),
        (lambda f: zipped(with_rows(f, "setup", lambda _: [])), "incomplete"),
        (lambda f: zipped(with_rows(f, "step", lambda _: [{"events": []}])), "this is missing"),
        (lambda f: zipped(with_rows(f, "member", lambda rows: rows * 2)), "is repeated"),
    ],
)
def test_a_file_that_is_not_a_whole_export_is_refused(server, files, spoil, cause):
    assert cause in refused(server, spoil(files))


@pytest.mark.parametrize(
    ("table", "change", "cause"),
    [
        ("campaign", {"invite": "chosen"}, "invite: unknown key"),
        ("campaign", {"starting_points": 10**30}, "a number or a time"),
        ("campaign", {"created_at": "yesterday"}, "created_at"),
        ("campaign", {"created_at": "2026-01-01T00:00:00"}, "a number or a time"),
        ("member", {"id": "../x"}, "is not an id"),
        ("member", {"name": ""}, "must not be empty"),
        ("member", {"role": "admiral"}, "must be one of"),
        ("member", {"role": "player"}, "has no GM"),
        ("pilot", {"data": {"notes": "no sheet"}}, "sheet: this is required"),
        ("step", {"member_id": STRANGER}, "outside the campaign"),
        ("note", {"data": {"author": STRANGER, "text": "Hello"}}, "not in this"),
        ("result", {"id": STRANGER}, "not in this"),
        ("setup", {"since": None}, "since: this is missing"),
        ("step", {"command": {"do": "undo", "to": "the start"}}, "incomplete"),
        ("step", {"version": 99}, "newer Sortie"),
        ("pilot", {"version": 99}, "newer Sortie"),
        ("step", {"snapshot": []}, "incomplete"),
        ("step", {"events": [{"kind": "miracle"}]}, "step[1][0]: cannot be read"),
        ("step", {"events": [{"kind": "assigned", "unit": "A", "owner": STRANGER}]}, "not in this"),
    ],
)
def test_a_row_that_sortie_could_not_have_written_is_refused(server, files, table, change, cause):
    spoilt = with_rows(files, table, lambda rows: [row | change for row in rows])
    assert cause in refused(server, zipped(spoilt))


def test_no_row_can_point_into_another_campaign_on_the_server(server, campaign, files):
    stranger = campaign.join("Ann").id
    for table, change, cause in [
        ("member", lambda row: row | {"campaign_id": campaign.id}, "outside the campaign"),
        ("pilot", lambda row: row | {"data": row["data"] | {"owner": stranger}}, "not in this"),
    ]:
        spoilt = with_rows(files, table, lambda rows, change=change: list(map(change, rows)))
        assert cause in refused(server, zipped(spoilt))


def test_a_failure_of_the_last_write_leaves_nothing_behind(files, start_server):
    server = start_server()
    server.sql("CREATE TRIGGER full BEFORE INSERT ON token BEGIN SELECT RAISE(ABORT, 'full'); END")

    assert refusal(send_import(server, zipped(files))) == (503, "not_saved")
    assert server.sql("SELECT id FROM campaign UNION SELECT battle_id FROM step") == []


def test_a_row_that_unpacks_without_end_is_refused_in_little_memory(files):
    bomb = BytesIO(zipped(files | {"tables/pilot.jsonl": b" " * 60 * 2**20}))
    tracemalloc.start()
    try:
        with pytest.raises(Problem, match="over 8 MB"):
            list(archive.Archive(bomb).lines("pilot"))
        assert tracemalloc.get_traced_memory()[1] < 30 * 2**20
    finally:
        tracemalloc.stop()


def test_too_much_in_all_or_too_many_files_is_refused_unread(files, monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_UNPACKED_MB", 1)
    with pytest.raises(Problem, match="unpacks to more than 1 MB"):
        archive.Archive(BytesIO(zipped(files | {"padding": bytes(2**20)})))
    with pytest.raises(Problem, match="too many files"):
        archive.Archive(BytesIO(zipped({f"{number:60000}": "" for number in range(170)})))


def test_the_front_page_marks_the_file_that_it_refuses(server):
    host = server.visitor()
    host.get(server.host_link)
    form = host.post("/imports", data={"once": "1"}, files={"file": b"machines"})
    assert form.status_code == 422
    assert "Nothing was imported: this is not a campaign" in form.text
