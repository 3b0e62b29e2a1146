"""What a battle's frames bring, so that a page need not ask for it."""

from contextlib import ExitStack

import pytest
from markupsafe import Markup

from app.locales.language import Message
from app.web.outgoing.sockets import encode_frame
from tests.battle_files import STRIKE, battle_file
from tests.servers import next_frame


def frames_after(campaign, battle, members, **command):
    """What the GM's command brings to each member's open page."""
    step = campaign.gm.view(battle)["step"]
    path = f"/c/{campaign.id}/socket?battle={battle}&after={step}"
    with ExitStack() as stack:
        pages = [stack.enter_context(member.visitor().socket(path)) for member in members]
        for page in pages:
            next_frame(page)
        step = campaign.gm.do(battle, **command)["step"]
        return [next_frame(page, lambda frame: frame.get("step") == step) for page in pages]


def test_a_frame_brings_each_members_console(campaign):
    ann, bo, cy = (campaign.join(name) for name in ("Ann", "Bo", "Cy"))
    battle = campaign.start(
        battle_file("A.B..c", A={"owner": ann.id}, B={"owner": bo.id}, order="AcB")
    )
    members = [campaign.gm, ann, bo, cy]

    frames = frames_after(campaign, battle, members, do="end", unit="A")

    (prompt,) = frames[0]["prompts"]
    assert f'name="prompt" value="{prompt}"' in frames[0]["console"]
    assert all(frame["prompts"] == [] for frame in frames[1:])
    assert all("Waiting for" in frame["console"] for frame in frames[1:])
    assert ["no unit yet" in frame["console"] for frame in frames[1:]] == [False, False, True]


def test_a_frames_console_stays_on_the_unit_that_has_moved(campaign):
    battle = campaign.start(battle_file("A.B..c"))

    (frame,) = frames_after(campaign, battle, [campaign.gm], do="move", unit="B", to=[3, 0])

    assert 'data-spotlight-unit="B"' in frame["console"]


def test_a_request_for_the_console_holds_only_a_few_picks(campaign):
    page, battle = campaign.gm.visitor(), campaign.start(battle_file("Ab"))

    answers = [page.get(f"/b/{battle}/console", params={"pick": n * ["{}"]}) for n in (4, 5)]

    assert [answer.is_client_error for answer in answers] == [False, True]


def test_a_line_drawn_for_a_masked_units_player_reaches_nobody_else(campaign):
    ann, bo, gm = campaign.join("Ann"), campaign.join("Bo"), campaign.gm
    masked = {"owner": bo.id, "machine": {"mobility": 29}}
    battle = campaign.start(battle_file("Ab", A={"owner": ann.id}, b=masked))
    gm.do(battle, "mask", units=["b"], masked=True)
    gm.do(battle, "orders", unit="b", reaction="evade")

    frames = frames_after(campaign, battle, [gm, bo, ann], **STRIKE)

    assert ["mobility 29" in frame["html"] for frame in frames] == [True, True, False]
    assert ["Undo back to here" in frame["html"] for frame in frames] == [True, False, False]


def test_a_frame_holds_markup_as_text_and_no_other_object():
    assert encode_frame({"html": Markup("<b>")}) == b'{"html":"<b>"}'
    with pytest.raises(TypeError, match="cannot hold a Message"):
        encode_frame({"title": Message("Victory")})
