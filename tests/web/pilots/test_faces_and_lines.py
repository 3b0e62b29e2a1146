import re

import pytest

from app.locales.language import Language
from app.rules.pilots import Face, Line, Occasion
from app.web.incoming.forms import TypedForm
from app.web.pilots.form import line_fields, read_lines
from tests.battle_files import standoff
from tests.drivers.forms import form_in
from tests.drivers.pilots import saved_pilots


def faces_in(html):
    return re.findall(r"faces\.svg#(\w+)-calm", html)


def test_a_face_and_lines_are_saved_and_shown(campaign, mei):
    assert faces_in(mei.get("new").text) == list(Face)

    lin = mei.build(face="racer", lines_attack=" Go! \r\n\r\n<b>Now</b>", lines_fall="Oh")

    sheet = saved_pilots(campaign)[lin].sheet
    assert [(line.when, line.text) for line in sheet.lines] == [
        ("attack", "Go!"),
        ("attack", "<b>Now</b>"),
        ("fall", "Oh"),
    ]
    assert faces_in(mei.get().text) == ["racer"]
    assert mei.edit(lin).sheet == sheet


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("a\n" * 6, "at most 5 lines for one occasion"), ("a" * 61, "is longer than 60 characters")],
)
def test_lines_past_a_limit_are_refused_and_kept_in_the_form(mei, typed, cause):
    refused = mei.send("new", name="Lin", lines_hit=typed)
    assert (refused.status_code, cause in refused.text) == (422, True)
    assert "".join(form_in(refused, "builder")["lines_hit"]).split() == typed.split()


def test_an_unchanged_line_keeps_its_translation():
    saved = (Line(Occasion.HIT, "Ow!", (("zh", "好痛！"),)),)
    typed = line_fields(saved, Language.ZH)["lines_hit"] + "\n可恶"
    lines = read_lines(TypedForm.showing({"lines_hit": typed}), saved, Language.ZH)
    assert lines == (*saved, Line(Occasion.HIT, "可恶"))


def test_chat_and_the_turn_order_show_a_face_unless_it_is_masked(campaign, mei):
    faces = {"A": "cadet", "b": "phantom", "c": "captain"}
    specs = {unit: {"pilot": {"face": face}, "masked": unit == "b"} for unit, face in faces.items()}
    battle = campaign.start(standoff(**specs))
    for name in "Pilot b", "Pilot c":
        campaign.say(campaign.gm, "Surrender.", **{"as": name})

    page, chat = mei.visitor.get(f"/b/{battle}").text.split('id="messages"')

    assert set(faces_in(page)) == {"cadet", "unknown", "captain"}
    assert faces_in(chat) == ["captain"]
