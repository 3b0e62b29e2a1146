import pytest

from app.formats.documents import parse
from app.formats.problems import Problem


def cause(text):
    with pytest.raises(Problem) as refused:
        parse(text.encode())
    return str(refused.value)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" \n", "this is empty"),
        ("[1]", "this must be one JSON object, in { }"),
        ('{\n"a": [1,', "line 2: the JSON stops before it is complete"),
        ('{"a": 1,\n}', "line 2, column 1: remove the comma before this"),
        ('{"a"：1}', 'line 1, column 5: not valid JSON at "："'),
        ('{"a":\u00a01}', 'line 1, column 6: not valid JSON at "\\u00a0"'),
        ('{"a":\u30001}', 'line 1, column 6: not valid JSON at "\\u3000"'),
        ('{"a": [{"hp": 1, "hp": 2}]}', "a[0].hp: this key is given twice"),
        ('{"a": ["x\\ud800"]}', 'a[0]: "x\\ud800" holds half of a character'),
        ('{"a": {"\\udc00": 1}}', 'a: "\\udc00" holds half of a character'),
    ],
)
def test_bad_json_is_refused_with_its_place_and_cause(text, expected):
    assert cause(text) == expected


@pytest.mark.parametrize("depth", [40, 300, 900, 100_000])
def test_deep_nesting_is_refused(depth):
    assert "nested too deeply" in cause('{"a": ' + "[" * depth + "]" * depth + "}")


def test_an_endless_number_is_refused():
    assert "number too long" in cause('{"a": ' + "9" * 5000 + "}")


def test_a_whole_number_may_be_written_with_a_point():
    assert repr(parse(b'{"a": [864.0, -2.00, 0.5, 1.0e2]}')["a"]) == "[864, -2, 0.5, 100.0]"


def test_an_escaped_emoji_is_a_whole_character():
    assert parse(b'{"a": "\\ud83d\\ude80"}') == {"a": "🚀"}
