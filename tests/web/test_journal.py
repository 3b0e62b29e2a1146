import re

import pytest

from app.store.repositories import JOURNAL
from tests.drivers.debriefs import StoredRecords
from tests.pictures import plain
from tests.servers import next_frame


class Writer:
    def __init__(self, campaign, member):
        self.page, self.member = member.visitor(), member
        self.address, self.records = f"/c/{campaign.id}/journal", StoredRecords(campaign)

    def add(self, text, **more):
        assert self.page.post(self.address, data={"once": "1", "text": text, **more}).is_redirect
        return next(key for key, note in self.records.all(JOURNAL).items() if note.text == text)

    def post(self, path, **form):
        return self.page.post(f"{self.address}/{path}", data=form)

    @property
    def reads(self):
        return self.page.get(self.address).raise_for_status().text

    @property
    def texts(self):
        return [note.text for note in self.records.all(JOURNAL).values()]


@pytest.fixture
def gm(campaign):
    return Writer(campaign, campaign.gm)


@pytest.fixture
def mei(campaign):
    return Writer(campaign, campaign.join("Mei"))


def test_a_shared_note_is_read_by_all_as_text_with_its_author_newest_first(gm, mei):
    gm.add("Older")
    mei.add("We owe <Saltgate> a Zaku.")
    assert re.search(r"(?s)<b>Mei</b>.*<time.*We owe &lt;Saltgate&gt; a Zaku.*Older", gm.reads)


def test_a_note_sent_twice_is_added_once_but_another_from_the_same_form_is_kept(mei):
    for text in "One", "One", "Two":
        mei.add(text)
    assert mei.texts == ["One", "Two"]


def test_a_player_edits_only_their_own_and_the_gm_any(gm, mei):
    hers, his = mei.add("Hers"), gm.add("His")
    assert mei.post(hers, text="Mine", revision=1).status_code == 303
    assert gm.post(hers, text="Tidied", revision=2).status_code == 303
    for path in his, f"{his}/delete", f"{his}/restore":
        assert mei.post(path, text="Defaced", revision=1).status_code == 403
    assert gm.texts == ["Tidied", "His"]
    assert gm.records.all(JOURNAL)[hers].author == mei.member.id


def test_a_player_cannot_make_a_note_gm_only(mei):
    mei.add("Mine", gm_only="on")
    assert "Mine" in mei.reads


def test_a_spectator_reads_and_does_not_write(campaign, mei):
    note = mei.add("From when I played")
    campaign.server.sql("UPDATE member SET role = 'spectator' WHERE id = ?", mei.member.id)
    assert "From when I played" in mei.reads
    assert "<textarea" not in mei.reads
    assert mei.page.post(mei.address, data={"text": "More"}).status_code == 403
    assert mei.post(note, text="More", revision=1).status_code == 403


def test_two_editors_never_overwrite_each_other_in_silence(gm, mei):
    note = mei.add("First")
    gm.post(note, text="The GM wrote this", revision=1)
    answer = mei.post(note, text="Mei wrote this", revision=1)
    assert (answer.status_code, mei.texts) == (409, ["The GM wrote this"])
    for words in "The GM wrote this", "Mei wrote this", 'name="revision" value="2"':
        assert words in answer.text


def test_an_edit_of_a_note_that_was_deleted_meanwhile_is_given_back(gm, mei):
    note = mei.add("First")
    gm.post(f"{note}/delete")
    answer = mei.post(note, text="An hour of typing", revision=1)
    assert answer.status_code == 404
    assert "An hour of typing</textarea>" in answer.text


def test_a_deleted_note_is_offered_to_its_author_to_restore(campaign, mei):
    bo, note = Writer(campaign, campaign.join("Bo")), mei.add("Oops")
    assert [mei.post(f"{note}/delete").status_code for _ in range(2)] == [303, 303]
    assert "Oops" not in bo.reads
    assert f"{note}/restore" in mei.reads
    mei.post(f"{note}/restore")
    assert "Oops" in bo.reads


@pytest.mark.parametrize(("text", "cause"), [(" \n", "required"), ("长" * 20_001, "at most 20000")])
def test_a_refused_note_keeps_what_was_typed(mei, text, cause):
    answer = mei.page.post(mei.address, data={"text": text})
    assert (answer.status_code, mei.texts) == (422, [])
    assert cause in answer.text
    assert text in answer.text


def test_gm_only_notes_change_no_byte_of_what_a_player_is_sent(campaign, gm, mei):
    def sent():
        with mei.page.socket(f"/c/{campaign.id}/socket") as socket:
            pages = next_frame(socket)["html"] + mei.page.get(f"/c/{campaign.id}").text + mei.reads
        return re.sub(r'name="once" value="\w+"', "", pages)

    mei.add("Shared")
    before = sent()
    secrets = [gm.add(f"Secret {number}", gm_only="on") for number in range(5)]
    gm.post(f"{secrets[0]}/delete")
    assert "Secret 4" in gm.reads
    assert sent() == before


@pytest.mark.parametrize("action", ["", "/delete", "/restore"])
def test_a_gm_only_note_answers_a_player_as_one_that_does_not_exist(gm, mei, action):
    def answer(note):
        opened = mei.page.get(f"{mei.address}/{note}")
        posted = mei.post(note + action, text="Guess", revision=1)
        text = re.sub(rf'{note}|name="once" value="\w+"', "", opened.text + posted.text)
        return opened.status_code, posted.status_code, text

    note = mei.add("Hers, until the GM hid it")
    gm.post(note, text="Secret", gm_only="on", revision=1)
    assert answer(note) == answer("nosuchnote")
    assert gm.texts == ["Secret"]


def test_a_note_takes_markdown_and_a_picture(mei):
    form, files = {"once": "1", "text": "**Found** it"}, {"picture_file": ("a.png", plain())}
    assert mei.page.post(mei.address, data=form, files=files).is_redirect
    assert "<strong>Found</strong>" in mei.reads
    assert mei.page.get(re.search(r'<img src="(/pictures/\w+)"', mei.reads)[1]).is_success


def test_a_bad_picture_keeps_the_text(mei):
    files = {"picture_file": ("a.png", b"words")}
    answer = mei.page.post(mei.address, data={"once": "1", "text": "Kept"}, files=files)
    assert (answer.status_code, "Kept" in answer.text, mei.texts) == (422, True, [])
