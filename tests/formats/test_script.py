import json
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.formats.problems import Problem
from app.formats.script import Script, ScriptedDice, read_rolls, read_script
from app.rules.commands import Attack, Shield
from app.rules.dice import Pool
from tests.formats.skirmish import TEXT, changed, edited
from tests.fuzzing import examples, places


def test_steps_are_read_as_commands_with_their_rolls():
    attack, shield = read_script(TEXT.encode()).steps
    assert (attack.command, attack.rolls) == (Attack("a", "热能斧", ("b",)), ())
    assert (shield.command, shield.rolls) == (Shield("b"), ((Pool(1, 20), 12), (Pool(35, 10), 190)))


@pytest.mark.parametrize("key", ['"format"', '"do"'])
def test_a_checkers_expectations_are_ignored(key):
    with_expectations = edited(key, '"expect": {"round": [1.5, null]}, ' + key)
    assert read_script(with_expectations) == read_script(TEXT.encode())


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (3, "steps[0]: must be an object, not 3"),
        ({"unit": "a"}, "steps[0].do: this is required"),
        ({"do": "dance"}, "steps[0].do: must be one of move, launch, attack, "),
        ({"do": ["end"]}, "steps[0].do: must be one of move, launch, attack, "),
        ({"do": "end"}, "steps[0].unit: this is required"),
        ({"do": "end", "unit": "a", "to": [0, 0]}, "steps[0].to: unknown key"),
        ({"do": "finish", "winner": "x", "unit": "a"}, "steps[0].unit: unknown key"),
        ({"do": "move", "unit": "a", "to": [1]}, "steps[0].to: must be two numbers"),
        ({"do": "move", "unit": "a", "to": [1, True]}, "steps[0].to[1]: must be a whole number"),
        ({"do": "end", "unit": "a", "forecast": 1}, "steps[0].forecast: must be true or false"),
        ({"do": "end", "unit": "a", "rolls": "1d20=5"}, "steps[0].rolls: must be a list"),
        ({"do": "end", "unit": "a", "rolls": ["d20"]}, "steps[0].rolls[0]: must be a roll such"),
        ({"do": "end", "unit": "a", "rolls": ["2d6=1"]}, "steps[0].rolls[0]: 2d6 cannot total 1"),
        ({"do": "end", "unit": "a", "rolls": ["2d6=13"]}, "steps[0].rolls[0]: 2d6 cannot total"),
    ],
)
def test_a_bad_step_is_refused_with_its_place_and_cause(step, expected):
    with pytest.raises(Problem) as refused:
        read_script(changed(steps=[step]))
    assert str(refused.value).startswith(expected)


def test_scripted_dice_show_faces_that_the_dice_have_and_that_give_the_total():
    for total in range(3, 19):
        faces = ScriptedDice(read_rolls([f"3d6={total}"])).throw(Pool(3, 6))
        assert (len(faces), sum(faces)) == (3, total)
        assert all(1 <= face <= 6 for face in faces)


def assert_read_or_refused_in_one_line(data):
    try:
        result = read_script(data)
    except Problem as problem:
        result = str(problem)
    assert isinstance(result, Script) or (result.isprintable() and "cannot be read" not in result)


ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=6)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ANY_TEXT, inner, max_size=3),
    max_leaves=4,
)


@examples(200)
@given(st.sampled_from(list(places(json.loads(TEXT)))), ANY_JSON)
def test_any_value_in_any_place_is_read_or_refused_in_one_line(place, value):
    document = json.loads(TEXT)
    reduce(getitem, place[:-1], document)[place[-1]] = value
    assert_read_or_refused_in_one_line(json.dumps(document).encode())


@examples(200)
@given(st.integers(0, len(TEXT.encode())), st.integers(0, 20), st.binary(max_size=4))
def test_a_file_with_any_bytes_spoilt_is_read_or_refused_in_one_line(start, length, junk):
    data = TEXT.encode()
    assert_read_or_refused_in_one_line(data[:start] + junk + data[start + length :])
