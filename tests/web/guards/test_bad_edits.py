"""No run of edits breaks the scenario editor, or leaves a scenario that cannot be opened."""

from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.campaign.scenarios.missions.recipes import RECIPES
from tests.battle_files import battle_file
from tests.drivers.scenarios import EditorDriver
from tests.fuzzing import BAD_TEXTS, examples

FILE = battle_file(
    "Ab..... ...S... ....... ....... ......e",
    A={"seat": True},
    S={"machine": {"size": "ship"}},
    e={"hidden": True, "wave": "late"},
)
BAD = st.sampled_from([text for text in BAD_TEXTS if text != "\ud800"])


def one_of(*values):
    return st.sampled_from(values)


NUMBER = st.integers(-2, 9) | one_of(200, 999, -99)
CELLS = st.lists(st.tuples(*[st.integers(0, 8) | st.just(999)] * 2), min_size=1, max_size=3).map(
    lambda cells: " ".join(f"{x},{y}" for x, y in cells)
)
TERRAIN, UNITS = one_of(".", "#", "~", "*"), st.lists(one_of("A", "b", "S", "e"), max_size=4)
MACHINE, PILOT = one_of("shipped-zaku", "shipped-gaw", "A", "S"), one_of("grunt", "seat", "A")
CHANGES = {
    "machine": MACHINE,
    "pilot": PILOT,
    "mode": one_of("walk", "fly"),
    "stance": one_of("", "hold", "guard:A", "hunt:e", "go:Exit"),
    "face": one_of("", "rival"),
    "aboard": one_of("", "S", "A"),
    **dict.fromkeys(["hp", "en", "mp"], NUMBER),
    **dict.fromkeys(["seat", "masked", "hidden", "wave", "owner"], one_of("", "on")),
    **dict.fromkeys(["side", "side_name"], one_of("red", "green")),
}
FIELDS = {
    **{do: {"cells": CELLS, "terrain": TERRAIN} for do in ("brush", "rectangle", "fill")},
    **{do: {"unit": UNITS} for do in ("duplicate", "remove", "undo", "redo")},
    "resize": {"width": st.integers(0, 9), "height": st.integers(0, 9), "terrain": TERRAIN},
    "describe": {"title": BAD, "briefing": BAD},
    "recipe": {"recipe": one_of(*RECIPES), "selected": UNITS},
    "picture": {"picture": BAD},
    "align": dict.fromkeys(["left", "top", "across", "down"], NUMBER),
    "move": {"unit": UNITS, "dx": NUMBER, "dy": NUMBER},
    "add": {
        "new_machine": MACHINE,
        "new_pilot": PILOT,
        "new_side": one_of("red", "blue"),
        **dict.fromkeys(["count", "view_left", "view_bottom"], st.integers(0, 9)),
    },
}


@st.composite
def edits(draw):
    do = draw(one_of(*FIELDS, *["change"] * 6))
    changed = draw(st.lists(one_of(*CHANGES), min_size=1, max_size=2))
    fields = FIELDS.get(do) or {"unit": UNITS, **{name: CHANGES[name] for name in changed}}
    form = {name: draw(values) for name, values in fields.items()}
    if draw(st.integers(0, 3)) == 3:
        form[draw(one_of(*fields, "gesture", "selected"))] = draw(BAD)
    return do, form


@pytest.fixture(scope="module")
def campaign(quiet_server):
    return quiet_server.campaign()


@examples(15)
@given(st.lists(edits(), min_size=3, max_size=8))
@pytest.mark.slow
def test_any_edits_leave_a_scenario_that_opens_and_starts_or_says_why_not(campaign, run):
    bench = EditorDriver.imported(campaign, FILE)
    with closing(bench.visitor):
        for do, form in run:
            assert bench.send(do, regardless="on", **form).status_code in (200, 422)
        assert bench.get().status_code == bench.get("export").status_code == 200
        started = bench.post("line-up")
        assert started.status_code in (303, 422)
        if started.is_redirect:
            assert bench.visitor.get(started.headers["location"]).status_code == 200
