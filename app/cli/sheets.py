"""`sortie sheets`: the hangar's reader, with no server."""

import sys
from pathlib import Path

from app.formats.machines import read_machines, write_json
from app.formats.problems import Problem


def print_sheets(file: Path) -> bool:
    """Print the file's machines as JSON, and say whether it could be read."""
    try:
        machines = read_machines(file.read_bytes())
    except (Problem, OSError) as error:
        cause = f"cannot be read: {error.strerror}" if isinstance(error, OSError) else error
        # As bytes, since a console's own code page may have no Chinese.
        sys.stderr.buffer.write(f"{file}: {cause}\n".encode(errors="backslashreplace"))
        return False
    sys.stdout.buffer.write(f"{write_json(machines)}\n".encode())
    return True
