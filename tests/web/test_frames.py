"""What a battle's frames bring, so that a page need not ask for it."""

from contextlib import ExitStack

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


def test_a_frame_brings_the_console_of_whoever_has_nothing_to_decide(campaign):
    ann, bo, cy = (campaign.join(name) for name in ("Ann", "Bo", "Cy"))
    battle = campaign.start(
        battle_file("A.B..c", A={"owner": ann.id}, B={"owner": bo.id}, order="AcB")
    )
    members = [campaign.gm, ann, bo, cy]

    frames = frames_after(campaign, battle, members, do="end", unit="A")

    assert frames[0]["console"] is None
    assert all("Waiting for" in frame["console"] for frame in frames[1:])
    assert ["no unit yet" in frame["console"] for frame in frames[1:]] == [False, False, True]


def test_a_line_drawn_for_a_masked_units_player_reaches_nobody_else(campaign):
    ann, bo, gm = campaign.join("Ann"), campaign.join("Bo"), campaign.gm
    masked = {"owner": bo.id, "machine": {"mobility": 29}}
    battle = campaign.start(battle_file("Ab", A={"owner": ann.id}, b=masked))
    gm.do(battle, "mask", units=["b"], masked=True)
    gm.do(battle, "orders", unit="b", reaction="evade")

    frames = frames_after(campaign, battle, [gm, bo, ann], **STRIKE)

    assert ["mobility 29" in frame["html"] for frame in frames] == [True, True, False]
    assert ["Undo back to here" in frame["html"] for frame in frames] == [True, False, False]
