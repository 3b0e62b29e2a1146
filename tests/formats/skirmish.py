"""A small, sound battle file, for tests to spoil."""

import json
from pathlib import Path

FILE = Path(__file__).with_name("skirmish.json")
TEXT = FILE.read_text("utf-8")


def edited(old, new):
    """The file's bytes, with the first `old` replaced."""
    assert old in TEXT
    return TEXT.replace(old, new, 1).encode()


def changed(**keys):
    """The file's bytes with those top-level keys set, or left out if they are None."""
    document = json.loads(TEXT) | keys
    return json.dumps({key: value for key, value in document.items() if value is not None}).encode()
