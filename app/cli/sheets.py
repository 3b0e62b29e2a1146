"""`sortie sheets`: reads machines from a file and prints them as JSON."""

import sys
from pathlib import Path

from app.cli.terminal import LARGEST_SHEETS_FILE_MB, read_file
from app.formats.machines import reading_of, write_json
from app.formats.problems import Problem
from app.locales.language import Language


def print_sheets(file: Path) -> bool:
    """Print the file's machines as JSON, and say whether it could be read."""
    try:
        reading = reading_of(read_file(file, LARGEST_SHEETS_FILE_MB))
    except Problem as problem:
        _report(f"{file}: {problem}")
        return False
    sys.stdout.buffer.write(f"{write_json(reading.machines)}\n".encode())
    sys.stdout.buffer.flush()  # so that a terminal ends with what was passed over
    for each in reading.passed_over:
        _report(f"{file}: {each.location.name.say(Language.EN)}: passed over: {each.text}")
    return True


def _report(line: str) -> None:
    # As bytes, since a console's own code page may have no Chinese.
    sys.stderr.buffer.write(f"{line}\n".encode(errors="backslashreplace"))
