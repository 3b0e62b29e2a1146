"""Pilots' portraits and lines, and the banners, as each viewer gets them."""

import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from app.locales.language import Language
from app.resources import STATIC
from app.rules.events import Arrived, Finished, RoundBegan
from app.rules.pilots import LONGEST_LINE, Face, Line, Occasion
from app.table.state import GameState
from app.table.table import Table
from app.table.viewer import Role, Viewer
from app.table.visibility.log import VisibleStep
from app.table.visibility.state import visible
from app.views.banners import banners_of
from app.views.lines import default_lines, line_for
from app.views.people import People, Person
from app.views.portraits import UNKNOWN, portrait_of
from app.views.units import unit_views
from tests.boards import drawn, rookie

PEOPLE = People(
    [Person("gm", "GM", True, True), *(Person(n, n, False, True) for n in ("mei", "bo"))]
)
GM = Viewer("gm", "campaign", Role.GM, Language.EN)
MEI = Viewer("mei", "campaign", Role.PLAYER, Language.EN)
BO = replace(MEI, member="bo")
TAUNT = Line(Occasion.ATTACK, "Kneel!", (("zh", "跪下！"),))


def seen(battle, viewer=MEI, **table):
    return unit_views(visible(GameState(1, battle, Table(**table), ()), viewer), PEOPLE)


def step(*events, second=0):
    return VisibleStep(2, datetime(2026, 1, 1, 0, 0, second, tzinfo=UTC), events, False, True)


def said(unit, occasion, language=Language.EN):
    return {line_for(unit, occasion, step(second=each), language) for each in range(60)}


def test_every_face_is_drawn_in_every_mood_from_parts_that_exist():
    art = (STATIC / "art" / "faces.svg").read_text()
    moods = {f"{face}-{mood}" for face in (*Face, "unknown") for mood in ("calm", "shout", "hurt")}
    assert moods | set(re.findall('href="#([^"]+)"', art)) <= set(re.findall('id="([^"]+)"', art))


def test_a_pilot_who_chose_no_face_keeps_one_as_they_grow_and_a_grunt_is_helmeted():
    assert portrait_of(rookie(name="Lin")) == portrait_of(rookie(name="Lin", melee=20))
    assert len({portrait_of(rookie(name=f"Pilot {n}"))["face"] for n in range(40)}) > 8
    assert portrait_of(rookie(named=False))["face"] == "soldier"
    assert portrait_of(rookie(named=False, face=Face.MECHANIC))["face"] == "mechanic"


def test_a_mask_hides_the_face_the_upload_and_the_lines():
    battle = drawn("Ab", b={"pilot": rookie(face=Face.ACE, portrait="upload", lines=(TAUNT,))})
    theirs, gms = (seen(battle, viewer, masked=("b",))["b"] for viewer in (MEI, GM))

    assert gms.portrait == {"face": "ace", "picture": "upload"}
    assert said(gms, Occasion.ATTACK) == {"Kneel!"}
    assert theirs.portrait == UNKNOWN
    assert theirs.pilot == rookie()
    assert "Kneel!" not in said(theirs, Occasion.ATTACK)


def test_own_lines_for_attacking_serve_a_counter_but_not_a_fall():
    unit = seen(drawn("Ab", A={"pilot": rookie(lines=(TAUNT,))}))["A"]
    assert said(unit, Occasion.COUNTER, Language.ZH) == {"跪下！"}
    stock = default_lines(Occasion.FALL, named=True)
    assert said(unit, Occasion.FALL) == {line.text for line in stock}


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("occasion", Occasion)
def test_readers_of_both_languages_get_the_same_stock_line(occasion, named):
    unit = seen(drawn("Ab", A={"pilot": rookie(named=named)}))["A"]
    english, chinese = (line_for(unit, occasion, step(), each) for each in Language)
    stock = default_lines(occasion, named=named)
    assert Line(occasion, english, (("zh", chinese),)) in stock
    assert max(len(line.text) for line in stock) <= LONGEST_LINE


@pytest.mark.parametrize(
    ("viewer", "owners", "winner", "shown"),
    [
        (MEI, {"A": "mei"}, "blue", ("victory", "Victory")),
        (MEI, {"A": "mei"}, "red", ("defeat", "Defeat")),
        (MEI, {"A": "mei"}, None, ("draw", "Draw")),
        (GM, {"A": "mei"}, "red", ("defeat", "Defeat")),
        (BO, {"A": "mei", "b": "bo"}, "red", ("victory", "Victory")),
        (GM, {"A": "mei", "b": "bo"}, "red", ("victory", "Red wins")),
        (GM, {}, "blue", ("victory", "Blue wins")),
    ],
)
def test_an_ending_is_told_from_the_viewers_side(viewer, owners, winner, shown):
    units = seen(drawn("Ab"), viewer, owners=owners)
    [banner] = banners_of(step(Finished(winner, ())), units, viewer, why_ended="Time").values()
    assert (banner["banner"], banner["title"], banner["subtitle"]) == (*shown, "Time")


def test_no_round_is_announced_as_the_battle_ends():
    banners = banners_of(step(RoundBegan(2), Finished(None, ())), seen(drawn("Ab")), MEI)
    assert [each["banner"] for each in banners.values()] == ["draw"]


def test_a_round_has_the_objective_and_each_sides_arrivals_share_a_banner():
    arrivals = (Arrived(unit, (0, 0)) for unit in "bCd")
    units = seen(drawn("AbCd"), owners={"A": "mei"})
    banners = banners_of(step(RoundBegan(2), *arrivals), units, MEI, objective="Hold on")
    assert {at: (each["title"], each["subtitle"]) for at, each in banners.items()} == {
        0: ("Round 2", "Hold on"),
        1: ("Enemy reinforcements", "Zaku II ×2"),
        2: ("Reinforcements", "Zaku II"),
    }
