"""Shared by the commands: reading settings and files, printing, and exiting with a message."""

import sys
from pathlib import Path
from typing import NoReturn

from pydantic import ValidationError

from app.formats.foreign_maps import foreign_map_advice
from app.formats.problems import Problem
from app.locales.language import Message
from app.settings import Settings

LARGEST_BATTLE_FILE_MB = 10
LARGEST_SHEETS_FILE_MB = 25


def read_settings(**flags: object) -> Settings:
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**given)  # type: ignore[arg-type]
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = str(error["loc"][0])
        setting = f"--{name}" if name in given else f"SORTIE_{name.upper()}"
        hint = ", such as https://sortie.example" if name == "public_url" else ""
        value = "that" if name == "host_key" else repr(error["input"])
        stop(f"{setting} cannot be {value}: {error['msg'].lower()}{hint}.")


def say(text: str) -> None:
    """Prints, escaping what the console cannot encode, so a folder's name causes no crash."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def stop(sentence: str) -> NoReturn:
    print(sentence, file=sys.stderr)
    sys.exit(1)


def read_file(file: Path, largest_mb: int) -> bytes:
    largest = largest_mb * 1024 * 1024
    try:
        with file.open("rb") as stream:
            data = stream.read(largest + 1)  # A pipe has no size to ask for.
    except OSError as error:
        raise Problem(Message("cannot be read: %(detail)s", detail=error.strerror)) from None
    if len(data) > largest:
        too_large = Message("this file is larger than %(size)s MB", size=largest_mb)
        raise Problem(foreign_map_advice(data) or too_large)
    return data
