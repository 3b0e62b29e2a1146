"""What the commands share: their settings, and ending in one plain sentence."""

import sys
from typing import NoReturn

from pydantic import ValidationError

from app.settings import Settings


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
    """A console that cannot show a folder's name must not keep the server from starting."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def stop(sentence: str) -> NoReturn:
    sys.exit(sentence)
