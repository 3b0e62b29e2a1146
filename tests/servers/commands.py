"""Running `sortie` as a program."""

import os
import sys

SORTIE = [sys.executable, "-m", "app"]


def sortie_after(preparation):
    """The command, in a Python that has first run these statements."""
    return [sys.executable, "-c", f"{preparation}\nfrom app.cli.main import sortie\nsortie()"]


def clean_environment(**settings):
    ours = {name: value for name, value in os.environ.items() if not name.startswith("SORTIE_")}
    return ours | {f"SORTIE_{name.upper()}": value for name, value in settings.items()}
