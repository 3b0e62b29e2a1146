from dataclasses import replace

import pytest
from sqlmodel import Session, SQLModel, text

from app.rules.feats import Feat
from app.store.database import connect
from app.store.limits import LimitReached
from app.store.repositories import FEATS
from app.store.repository import EditConflict, NoSuchRecord, Repository, UnreadableRecord

ACE = Feat("ace")


@pytest.fixture
def session(tmp_path):
    engine = connect(tmp_path / "sortie.db", foreign_keys=False)
    SQLModel.metadata.create_all(engine)
    with Session(engine) as session:
        FEATS.add(session, "ours", "k", ACE)
        yield session
    engine.dispose()


def worded(words):
    return lambda feat: replace(feat, text=words)


def test_adding_under_the_same_key_again_changes_nothing(session):
    FEATS.add(session, "ours", "k", Feat("other"))
    assert [record.value for record in FEATS.all(session, "ours")] == [ACE]


def test_adding_many_adds_in_order_what_is_not_there_yet(session):
    FEATS.add_many(session, "ours", {key: Feat(key) for key in "zka"})
    assert [record.value.name for record in FEATS.all(session, "ours")] == ["ace", "z", "a"]


def test_adding_many_needs_room_for_all_of_it(session, monkeypatch):
    monkeypatch.setattr("app.store.repository.MOST_OF_A_KIND", 3)
    with pytest.raises(LimitReached):
        FEATS.add_many(session, "ours", dict.fromkeys("abc", ACE))
    FEATS.add_many(session, "ours", dict.fromkeys("ab", ACE))
    assert len(FEATS.all(session, "ours")) == 3


def test_values_added_in_one_tick_of_the_clock_keep_their_order(session):
    for key in "za":
        FEATS.add(session, "ours", key, ACE)
    session.execute(text("UPDATE feat SET created_at = (SELECT min(created_at) FROM feat)"))
    assert [record.id for record in FEATS.all(session, "ours")] == ["k", "z", "a"]


def test_a_change_from_an_old_revision_is_refused_unless_it_changes_nothing(session):
    FEATS.change(session, "ours", "k", worded("first"), revision=1)
    assert FEATS.change(session, "ours", "k", worded("first"), revision=1).revision == 2
    with pytest.raises(EditConflict):
        FEATS.change(session, "ours", "k", worded("second"), revision=1)
    assert FEATS.get(session, "ours", "k").value.text == "first"


def test_what_is_deleted_is_out_of_reach_until_it_is_restored(session):
    before = FEATS.get(session, "ours", "k").value
    FEATS.delete(session, "ours", "k")
    assert (FEATS.all(session, "ours"), FEATS.find(session, "ours", "k")) == ([], None)
    assert [record.deleted for record in FEATS.all(session, "ours", deleted=True)] == [True]
    with pytest.raises(NoSuchRecord):
        FEATS.change(session, "ours", "k", worded("late"))
    FEATS.restore(session, "ours", "k")
    assert FEATS.get(session, "ours", "k").value == before


@pytest.mark.parametrize(
    ("act", "more"),
    [
        (FEATS.get, ()),
        (FEATS.delete, ()),
        (FEATS.restore, ()),
        (FEATS.add, (ACE,)),
        (FEATS.change, (worded("theirs"),)),
    ],
)
def test_another_campaign_cannot_reach_a_value(session, act, more):
    assert (FEATS.all(session, "theirs"), FEATS.find(session, "theirs", "k")) == ([], None)
    with pytest.raises(NoSuchRecord):
        act(session, "theirs", "k", *more)


def appending(words):
    return lambda data: data | {"text": data["text"] + words}


def feats_with(*upgrades):
    return Repository(FEATS.table, Feat, upgrades=upgrades)


def test_a_record_gets_each_upgrade_since_it_was_written_and_only_once(session):
    second, third = feats_with(appending("a")), feats_with(appending("a"), appending("b"))
    second.add(session, "ours", "newer", Feat("newer"))
    assert [record.value.text for record in third.all(session, "ours")] == ["ab", "b"]

    third.change(session, "ours", "k", lambda feat: replace(feat, name="one"))
    assert third.get(session, "ours", "k").value.text == "ab"
    third.change_each(session, "ours", lambda _, feat: replace(feat, name="all"))
    assert [record.value.text for record in third.all(session, "ours")] == ["ab", "b"]


def test_a_change_by_name_skips_what_does_not_name_it(session):
    name = '王牌 "ace"'
    FEATS.add(session, "ours", "named", Feat(name))
    FEATS.change_naming(session, "ours", name, lambda feat: replace(feat, text="seen"))
    assert [each.id for each in FEATS.all(session, "ours") if each.value.text == "seen"] == [
        "named"
    ]


def test_a_search_by_name_finds_what_an_upgrade_may_change(session):
    newer = feats_with(appending("Zaku"))
    FEATS.add(session, "ours", "old", Feat("Old"))
    for campaign, name in ("ours", "Zaku"), ("ours", "Zaku II"), ("theirs", "Zaku"):
        newer.add(session, campaign, campaign + name, Feat(name))
    found = {record.id for record in newer.naming(session, "ours", "Zaku")}
    assert {"old", "oursZaku"} <= found
    assert not found & {"oursZaku II", "theirsZaku"}


def test_a_record_from_a_newer_sortie_is_left_out(session):
    older = feats_with()
    feats_with(appending("a")).add(session, "ours", "newer", ACE)
    assert [record.id for record in older.all(session, "ours")] == ["k"]
    with pytest.raises(UnreadableRecord):
        older.change(session, "ours", "newer", worded("overwritten"))


@pytest.mark.parametrize("data", ["[]", "{}", '{"cut sho'])
def test_a_damaged_record_that_needs_an_upgrade_is_left_out(session, data):
    session.execute(text("UPDATE feat SET data = :data"), {"data": data})
    assert feats_with(appending("a")).all(session, "ours") == []
