"""Reads JSON strictly, and reports the place and the cause of any error."""

import json
import re
import unicodedata
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)

from app.formats.problems import Place, Problem, first_problem, problem_of, quoted
from app.formats.text import decode
from app.locales.language import Message

Value = TypeVar("Value")
Document = dict[str, Any]

DEEPEST = 32
LONGEST_NAME = 100
LONGEST_PROSE = 20_000
_GIVEN_TWICE = object()
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def one_line(text: str) -> str:
    if any(unicodedata.category(character) in ("Cc", "Zl", "Zp") for character in text):
        raise Problem(Message("must be one line of text, without control characters"))
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in text):
        raise Problem(Message("must not be empty"))
    return text


def _picture_id(text: str) -> str:
    if not re.fullmatch("[a-z0-9]{1,64}", text):
        raise Problem(Message("%(found)s is not the id of a picture", found=quoted(text)))
    return text


Name = Annotated[
    str, StringConstraints(min_length=1, max_length=LONGEST_NAME), AfterValidator(one_line)
]
Remark = Annotated[str, StringConstraints(min_length=1, max_length=500), AfterValidator(one_line)]
Prose = Annotated[str, StringConstraints(max_length=LONGEST_PROSE)]
PictureId = Annotated[str, AfterValidator(_picture_id)]


class Entry(BaseModel):
    """The base of every model for a JSON object in a file or a request."""

    model_config = ConfigDict(frozen=True, defer_build=True)  # built on first use


def parse(data: bytes) -> Document:
    """Parses a file, which may be in any encoding that `decode` knows."""
    return parse_text(decode(data))


def parse_text(text: str) -> Document:
    document = parse_any(text)
    if not isinstance(document, dict):
        raise Problem(Message("this must be one JSON object, in { }"))
    return document


def parse_any(text: str) -> object:
    if not text.strip():
        raise Problem(Message("this is empty"))
    try:
        document = json.loads(text, object_pairs_hook=_marking_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        raise Problem(_not_json(error)) from None
    except (RecursionError, ValueError):
        raise Problem(Message("this is nested too deeply, or has a number too long")) from None
    _check_parsed(document, ())
    return document


def validate(adapter: TypeAdapter[Value], document: object) -> Value:
    try:
        return _strictly(adapter, document)
    except ValidationError as invalid:
        raise first_problem(invalid) from None


def validate_all(
    adapter: TypeAdapter[Value], document: object
) -> tuple[Value | None, list[Problem]]:
    """Like `validate`, but returns every problem, for a form to show, and does not raise."""
    try:
        return _strictly(adapter, document), []
    except ValidationError as invalid:
        return None, [problem_of(error) for error in invalid.errors()]


def _strictly(adapter: TypeAdapter[Value], document: object) -> Value:
    # Through JSON again, because only that mode is strict about numbers yet takes lists as tuples.
    return adapter.validate_json(json.dumps(document), strict=True, extra="forbid")


def _number(text: str) -> int | float:
    """Spreadsheets and scripts write 864 as 864.0."""
    whole, _, fraction = text.partition(".")
    return int(whole) if set(fraction) == {"0"} else float(text)


def _marking_repeats(pairs: list[tuple[str, Any]]) -> Document:
    document: Document = {}
    for key, value in pairs:
        document[key] = _GIVEN_TWICE if key in document else value
    return document


def _check_parsed(value: object, place: Place) -> None:
    """Refuses what Python's parser accepts: repeated keys, deep nesting and lone surrogates."""
    if value is _GIVEN_TWICE:
        raise Problem(Message("this key is given twice"), place)
    if len(place) > DEEPEST:
        raise Problem(Message("this is nested too deeply"), place)
    if isinstance(value, str) and _LONE_SURROGATE.search(value):
        raise Problem(Message("%(found)s holds half of a character", found=quoted(value)), place)
    if isinstance(value, list):
        for index, item in enumerate(value):
            _check_parsed(item, (*place, index))
    if isinstance(value, dict):
        for key, item in value.items():
            _check_parsed(key, place)
            _check_parsed(item, (*place, key))


def _not_json(error: json.JSONDecodeError) -> Message:
    where = {"line": error.lineno, "column": error.colno}
    found = error.doc[error.pos : error.pos + 1]
    if not found:
        return Message("line %(line)s: the JSON stops before it is complete", line=error.lineno)
    if found in "]}" and error.doc[: error.pos].rstrip().endswith(","):
        return Message("line %(line)s, column %(column)s: remove the comma before this", **where)
    return Message(
        "line %(line)s, column %(column)s: not valid JSON at %(found)s",
        found=quoted(found),
        **where,
    )
