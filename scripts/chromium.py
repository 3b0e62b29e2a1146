"""Which browser the tests drive."""

import os
import shutil
from pathlib import Path

FLAGS = ["--disable-gpu", "--disable-quic"]  # An emulated GPU costs more than drawing in software.
# A script for a new context. A blank page has no storage.
WITHOUT_SCENES = 'try { localStorage.scenes ??= "off"; } catch {}'

_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)


def find_chromium() -> str | None:
    """SORTIE_CHROMIUM, or a Chromium or Chrome on PATH, or None for Playwright's own download."""
    if chosen := os.environ.get("SORTIE_CHROMIUM"):
        return chosen
    found = (shutil.which(name) for name in _NAMES)
    return next((path for path in found if path and not _is_snap(Path(path))), None)


def _is_snap(program: Path) -> bool:
    """Ubuntu's Chromium is a snap, or a script that asks for one; a snap cannot see our /tmp."""
    if program.resolve().name == "snap":
        return True
    with program.open("rb") as file:
        return b"/snap/bin/" in file.read(4096)
