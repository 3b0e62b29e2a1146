"""A spoilt document is refused, or else whatever it makes can be opened and played."""

import json
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.formats.commands import verbs
from app.store.codes import new_id
from app.table.commands import AnyCommand
from app.views.console.plan import Plan
from tests.battle_files import ROOKIE, STRIKE, ZAKU, battle_file
from tests.drivers.archives import exported, lived_in, send_import, unzipped, with_rows, zipped
from tests.fuzzing import ANY_JSON, EDGES, examples, spoilt
from tests.servers import Member, bearer, refusal

pytestmark = pytest.mark.slow

BLAST = {"name": "blast", "method": "area", "shape": "blast", "reach": 1, "range": [1, 3]}
LINE = {"name": "line", "method": "area", "shape": "line", "reach": 2}
ARMED = {"weapons": [*ZAKU["weapons"], *(each | {"damage": 9, "en": 0} for each in (BLAST, LINE))]}
MODIFIER = {"changes": "ab", "by": 2, "when": {"hp_up_to": 100}}
FEATS = {"trick": {"modifiers": [MODIFIER], "action": {"en": 1, "rounds": 1}}}
PILOT = ROOKIE | {"name": "Lin", "feats": ["trick"]}
LINE_SAID = {"do": "say", "unit": "A", "name": "HQ", "text": "Go", "texts": {"zh": "上"}}
IN_GATE = {"any": [{"units": ["A"], "in": "gate"}, {"not": {"side": "red", "status": ["active"]}}]}
MISSION = {
    "zones": {"gate": {"cells": [[0, 5]], "labels": {"zh": "门"}, "secret": True}},
    "objectives": [{"winner": "blue", "text": "Hold", "when": {"round": 9}}],
    "triggers": [{"name": "gate", "every": "round", "when": IN_GATE, "then": [LINE_SAID]}],
}
FILE = (
    battle_file(
        "Ab..... Dc.S... ....... ....... ......e .......",
        A={"machine": ARMED, "pilot": PILOT, "hp": 800, "en": 50, "mp": 100, "mode": "walk"},
        b={"masked": True},
        S={"machine": {"size": "ship", "weak_points": [[0, 0]]}},
        e={"hidden": True, "wave": "late"},
    )
    | {"feats": FEATS, "briefing": "Go", "labels": {"zh": "演习"}}
    | MISSION
)

A, SHEETS = {"unit": "A"}, {"machine": ZAKU, "pilot": PILOT, "feats": FEATS}
CHECK = {"do": "call_check", "units": ["A"], "attribute": "melee", "dc": 9, "reason": "Why"}
JOINT = STRIKE | {"joint": True, "mercy": True}
# The last of each list is spoilt; those before it set the scene.
PLAYS = [
    *([{"do": verb, **A, "to": [0, 2], "mode": "walk"}] for verb in ("move", "launch")),
    *([STRIKE, {"do": verb, "unit": "b"}] for verb in ("shield", "evade", "decline")),
    *([JOINT, {"do": verb, **A}] for verb in ("fire", "cancel")),
    [JOINT],
    [STRIKE, {"do": "counter", "unit": "b", "weapon": "hawk", "target": "A"}],
    [STRIKE, {"do": "cover", "unit": "c", "target": "b", "shield": True}],
    [{"do": "area_attack", **A, "weapon": "blast", "at": [2, 0]}],
    [{"do": "area_attack", **A, "weapon": "line", "direction": "east"}],
    [{"do": "use", **A, "action": "trick"}],
    [{"do": "dock", **A, "ship": "S"}],
    [{"do": "delay", **A, "after": "b"}],
    [{"do": "end", **A}],
    [{"do": "finish", "winner": "blue"}],
    [
        STRIKE,
        {"do": "set", "units": ["b"], "hp": 5, "en": "+5", "mp": 9, "at": [0, 3], "side": "x"},
    ],
    [{"do": "set_turn", "units": ["A"], "finished": True}],
    [{"do": "reorder", "units": ["c"], "before": "A"}],
    [{"do": "add", **SHEETS, "side": "red", "at": [0, 4], "count": 2, "origin": {"pilot": "x"}}],
    [{"do": "bring_in", "units": ["e"]}],
    [{"do": "reveal", "unit": "e"}],
    [STRIKE, {"do": "leave", "units": ["b"], "how": "retreated"}],
    [STRIKE, {"do": "refit", **A, **SHEETS}],
    [{"do": "paint", "cells": [[0, 0], [0, 3]], "terrain": "~"}],
    [{"do": "impose", "name": "Fog", "modifiers": [MODIFIER], "sides": ["blue"], "rounds": 2}],
    [{"do": "lift", "name": "Fog", "units": ["A"]}],
    [{"do": "extra_turn", "units": ["A"]}],
    [LINE_SAID],
    [{"do": "fire_trigger", "trigger": "gate"}],
    [{"do": "switch_trigger", "trigger": "gate", "on": False}],
    [{"do": "switch_objective", "objective": 0, "on": False}],
    [{"do": "edit_mission", "triggers": []}, {"do": "edit_mission", **MISSION}],
    [{"do": "finish", "winner": None}, {"do": "play_on"}],
    [{"do": "assign", **A, "owner": None}],
    [{"do": "hand_over", "units": ["A"], "owner": None, "lend": True}],
    [{"do": "orders", **A, "reaction": "evade"}],
    [{"do": "side_orders", "side": "red", "reaction": "evade"}],
    [{"do": "time_limit", "seconds": 60}],
    [{"do": "pace", "pace": "post", "deadline": 3600}],
    [{"do": "queue", **A, "commands": [{"do": "end", **A}], "pursue": True}],
    [{"do": "mask", "units": ["A"], "masked": True}],
    [{"do": "pause", "paused": True}],
    [{"do": "dismiss", **A, "trouble": "falling"}],
    [{"do": "discard", "units": ["e"]}],
    [{"do": "autopilot", "units": ["c"], "on": True, "stance": "guard", "ward": "b"}],
    [{"do": "side_autopilot", "side": "red", "on": True, "stance": "attack"}],
    [{"do": "hold_autopilot", "held": True}],
    [CHECK],
    [{"do": "call_contest", "units": ["A", "b"], "attributes": ["melee", "melee"]}],
    [CHECK, {"do": "roll_check", "call": 2, **A}],
    [CHECK, {"do": "withdraw_call", "call": 2}],
    [STRIKE, {"do": "undo", "to": 2}],
    [STRIKE, {"do": "undo"}, {"do": "redo", "seen": 3}],
]
WORDS = st.sampled_from(["A", "b", "c", "D", "S", "e", "hawk", "gun", "blast", "line", "trick"])


@pytest.fixture(scope="module")
def campaign(quiet_server):
    return quiet_server.campaign()


def assert_opens(gm, battle):
    gm.view(battle), gm.log(battle)
    with closing(gm.visitor()) as page:
        assert page.get(f"/b/{battle}").status_code == 200


def send(member, path, document):
    """httpx itself would not write NaN or half of a character."""
    return member.server.http.post(path, content=json.dumps(document), headers=bearer(member.token))


def taken(answer):
    assert answer.is_success or refusal(answer)[0] < 500, answer.text
    return answer.is_success


@examples(60)
@given(spoilt(FILE))
def test_a_spoilt_battle_file(campaign, file):
    answer = send(campaign.gm, f"/api/campaigns/{campaign.id}/battles", file)
    if taken(answer):
        battle = answer.json()["id"]
        taken(campaign.gm.send(battle, **STRIKE))
        assert_opens(campaign.gm, battle)


def test_the_plays_have_every_command_in_a_form_that_is_read(campaign):
    assert {play[-1]["do"] for play in PLAYS} == verbs(AnyCommand)
    battle = campaign.start(FILE)
    campaign.gm.do(battle, "finish", winner="blue")
    for play in PLAYS:
        assert campaign.gm.send(battle, **play[-1]).status_code != 422, play


@examples(60)
@given(st.sampled_from(PLAYS), st.data())
def test_a_spoilt_command(campaign, play, data):
    battle = campaign.start(FILE)
    for command in play[:-1]:
        campaign.gm.do(battle, **command)
    command = {"id": new_id()} | data.draw(spoilt(play[-1], ANY_JSON | WORDS))
    if taken(send(campaign.gm, f"/api/battles/{battle}/commands", command)):
        assert_opens(campaign.gm, battle)


@pytest.fixture(scope="module")
def consoles(campaign):
    """A GM's and a player's, each at a turn and at an open attack."""
    ann, found = campaign.join("Ann"), []
    for commands in ([], [STRIKE], [JOINT]):
        battle = campaign.start(FILE)
        campaign.gm.do(battle, "hand_over", units=["A", "c"], owner=ann.id)
        for command in commands:
            campaign.gm.do(battle, **command)
        for member in (campaign.gm, ann):
            for prompt in member.view(battle)["prompts"]:
                plan = {"unit": prompt["unit"], "token": prompt["token"], "standing_in": True}
                found.append((member.visitor(), battle, plan))
    return found


CELLS = st.lists(st.integers(-1, 7) | EDGES, min_size=2, max_size=2)
FITTING = {
    **dict.fromkeys(["unit", "look", "weapon", "dock", "after"], WORDS),
    **dict.fromkeys(["tap", "to", "at"], CELLS),
    **dict.fromkeys(["uses", "targets"], st.lists(WORDS, max_size=3)),
    "mode": st.sampled_from(["walk", "fly"]),
    "direction": st.sampled_from(["north", "east"]),
    "answer": st.sampled_from(["shield", "evade", "counter", "cover", "decline"]) | WORDS,
    "interrupted": st.fixed_dictionaries({"unit": WORDS, "to": CELLS}),
}
PICKS = st.lists(st.sampled_from(list(Plan.__dataclass_fields__)), max_size=5).flatmap(
    lambda names: st.fixed_dictionaries({name: FITTING.get(name, st.booleans()) for name in names})
)


@examples(60)
@given(st.integers(0, 99), PICKS | ANY_JSON)
def test_any_plan_draws_a_console(consoles, which, pick):
    page, battle, plan = consoles[which % len(consoles)]
    query = {"plan": json.dumps(plan), "pick": json.dumps(pick)[:20_000]}
    assert page.get(f"/b/{battle}/console", params=query).status_code == 200


@pytest.fixture(scope="module")
def archive(quiet_server):
    campaign = quiet_server.campaign()
    lived_in(campaign)
    return unzipped(exported(campaign))


def assert_imported_whole_or_refused(server, data):
    answer = send_import(server, data)
    if taken(answer):
        campaign, gm = answer.json()["id"], Member(server, None, answer.json()["token"])
        with closing(gm.visitor()) as page:
            for path in ("", "/pilots", "/hangar", "/feats", "/battles", "/journal", "/members"):
                assert page.get(f"/c/{campaign}{path}").status_code == 200, path
        assert gm.get(f"/api/campaigns/{campaign}/chat").status_code == 200
        for battle in gm.get(f"/api/campaigns/{campaign}/battles").json():
            assert_opens(gm, battle["id"])


@examples(12)
@given(st.data())
def test_an_archive_with_a_spoilt_row(quiet_server, archive, data):
    tables = [name for name, rows in json.loads(archive["manifest.json"])["tables"].items() if rows]

    def spoil(rows):
        at = data.draw(st.integers(0, len(rows) - 1))
        return [*rows[:at], data.draw(spoilt(rows[at])), *rows[at + 1 :]]

    files = with_rows(archive, data.draw(st.sampled_from(tables)), spoil)
    assert_imported_whole_or_refused(quiet_server, zipped(files))


@examples(12)
@given(st.integers(1, 3000), st.binary(min_size=1, max_size=4))
def test_an_archive_with_spoilt_bytes(quiet_server, archive, from_the_end, junk):
    """The zip's own list of files is at its end."""
    data = bytearray(zipped(archive))
    data[-from_the_end : len(data) - from_the_end + len(junk)] = junk
    assert_imported_whole_or_refused(quiet_server, bytes(data))
