import re

import pytest

from tests.drivers.forms import form_in
from tests.drivers.pilots import saved_calls
from tests.servers import at_once, next_frame


def words(html):
    region = re.search(r'<section id="calls".*?</section>', html, re.DOTALL)[0]
    return " ".join(re.sub("<[^>]+>", " ", region).split())


def test_each_pilot_asked_rolls_once_however_often_they_tap(campaign, gm, mei, bo):
    lin, zhou = mei.build(evasion=12), bo.build("Zhou")
    call = gm.call(asked=[lin, zhou], attribute="evasion", dc=13, reason="Falling rocks")
    assert "Evasion check DC 13 Falling rocks Lin Roll d20+12" in words(mei.get().text)

    answers = at_once(*4 * [lambda: mei.post(f"calls/{call}/rolls/{lin}")])

    assert {answer.status_code for answer in answers} == {204}
    [check] = saved_calls(campaign)[call].checks
    die = check.roll.total
    assert f"Lin d20 {die} + 12 = {die + 12} Success Zhou Roll" in words(bo.get().text)


def test_only_its_player_or_the_gm_rolls_for_a_pilot_who_was_asked(campaign, gm, mei, bo):
    lin, zhou = mei.build(), bo.build()
    call = gm.call(asked=[lin], attribute="melee", dc=10)

    assert bo.post(f"calls/{call}/rolls/{lin}").status_code == 403
    assert bo.post(f"calls/{call}/rolls/{zhou}").status_code == 409
    assert mei.post(f"calls/{call}/withdrawal").status_code == 403
    assert mei.post("calls", {"asked": lin, "attribute": "melee", "dc": 1}).status_code == 403
    assert saved_calls(campaign)[call].checks == ()
    assert gm.post(f"calls/{call}/rolls/{lin}").status_code == 204


def test_a_secret_dc_reaches_no_page_or_frame_of_a_players(campaign, gm, mei):
    lin = mei.build()
    call = gm.call(asked=[lin], attribute="awakening", dc=87, secret="on")
    mei.post(f"calls/{call}/rolls/{lin}")

    received = [mei.get().text, mei.visitor.get(f"/c/{campaign.id}").text]
    for path in ("socket", "pilots/socket"):
        with mei.visitor.socket(f"/c/{campaign.id}/{path}") as socket:
            received.append(next_frame(socket, lambda frame: "html" in frame)["html"])

    for html in received:
        assert re.search("Awakening check Secret DC Lin .* Failure", words(html))
        assert not re.search(r"\b87\b", re.search('id="calls".*?</section>', html, re.DOTALL)[0])
    assert "Secret DC 87" in words(gm.get().text)


def test_a_rival_who_has_not_been_met_shows_only_a_die(campaign, gm, mei):
    lin, char = mei.build(), gm.build("Red Comet", melee=19)
    call = gm.call(
        kind="contest", first=lin, first_attribute="evasion", second=char, second_attribute="melee"
    )

    assert mei.post(f"calls/{call}/rolls/{char}").status_code == 404
    gm.post(f"calls/{call}/rolls/{char}")

    page, die = mei.get().text, saved_calls(campaign)[call].checks[0].roll.total
    assert words(page).endswith(f"Somebody Melee d20 {die}")
    assert char not in page
    assert "Red Comet" not in page


def test_a_check_of_a_pilot_who_has_not_been_met_is_the_gms_alone(gm, mei):
    before = mei.get().text

    gm.call(asked=[gm.build()], attribute="melee", dc=10, reason="Sneaks aboard")

    assert mei.get().text == before


def test_a_withdrawn_call_cannot_be_rolled_and_keeps_what_was(gm, mei, bo):
    lin, zhou = mei.build(), bo.build("Zhou")
    call = gm.call(asked=[lin, zhou], attribute="melee", dc=1)
    mei.post(f"calls/{call}/rolls/{lin}")

    gm.post(f"calls/{call}/withdrawal")

    assert bo.post(f"calls/{call}/rolls/{zhou}").status_code == 409
    assert re.fullmatch("Melee check DC 1 Withdrawn Lin .* Success Zhou", words(bo.get().text))


def test_older_results_move_out_of_the_news_and_stay_on_the_page(gm, mei):
    lin = mei.build()
    for number in range(4):
        call = gm.call(asked=[lin], attribute="melee", dc=10, reason=f"Door {number}")
        mei.post(f"calls/{call}/rolls/{lin}")

    page = mei.get().text

    assert re.findall(r"Door \d", words(page)) == ["Door 3", "Door 2", "Door 1"]
    assert "Door 0" in page.split("Earlier checks")[1]


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"asked": []}, "asked"),
        ({"asked": "nobody"}, "asked"),
        ({"dc": "hard"}, "dc"),
        ({"attribute": "luck"}, "attribute"),
        ({"kind": "contest"}, "second"),
    ],
)
def test_a_call_that_makes_no_sense_comes_back_marked(campaign, gm, mei, typed, field):
    lin = mei.build()
    form = {**form_in(gm.get(), "call"), "asked": lin, "first": lin, "second": lin, "reason": "Why"}

    answer = gm.post("calls", {**form, **typed})

    assert answer.status_code == 422
    assert f'id="{field}-error"' in answer.text
    assert form_in(answer, "call")["reason"] == ["Why"]
    assert saved_calls(campaign) == {}


def test_a_call_sent_twice_is_made_once(campaign, gm, mei):
    form = {"once": "1", "asked": mei.build(), "attribute": "melee", "dc": 10}

    at_once(*2 * [lambda: gm.post("calls", form)])

    assert len(saved_calls(campaign)) == 1
