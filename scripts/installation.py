"""Filling .venv from the pins, and getting a browser, with only the standard library."""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from scripts.chromium import find_chromium

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

_STAMP = VENV / "sortie-installed.txt"
_NO_VENV = "This Python lacks venv or ensurepip; add them (on Debian or Ubuntu: python3-venv)."
_NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))"
_OPEN_BROWSER = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    playwright.chromium.launch().close()
"""


def install_packages(pins: Literal["runtime", "dev"]) -> None:
    fingerprint = _fingerprint()
    installed = _STAMP.read_text("utf-8") if _STAMP.is_file() and PYTHON.exists() else ""
    if installed in (f"{pins} {fingerprint}", f"dev {fingerprint}"):
        return
    _prepare_venv()
    print(f"Installing the {pins} packages into {VENV.name}; this happens once.", flush=True)
    _STAMP.unlink(missing_ok=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # The pins are complete. Most of the tools' modules are never imported, so need no compiling.
    pip += ["--no-deps", *(["--no-compile"] if pins == "dev" else [])]
    _run("install the packages", *pip, "-r", ROOT / "requirements" / f"{pins}.txt")
    _run("install Sortie", *pip, "--editable", ROOT)
    _STAMP.write_text(f"{pins} {fingerprint}", "utf-8")


def install_browser() -> None:
    if chromium := find_chromium():
        if not shutil.which(chromium):
            sys.exit(f"SORTIE_CHROMIUM is {chromium}, which is not a program.")
    elif _is_root_on_debian():
        # This needs only a package mirror, and brings the libraries and Chinese fonts along.
        # The headless shell is the same engine without a browser around it, at half the cost.
        _run("list Debian's packages", "apt-get", "update", "-qq")
        apt = ("apt-get", "install", "-qq", "--no-install-recommends")
        _run("install Chromium", *apt, "chromium-headless-shell", "fonts-noto-cjk")
    elif not _python_can("-c", _OPEN_BROWSER):
        playwright = (PYTHON, "-m", "playwright")
        _run("download Chromium (SORTIE_CHROMIUM can name one)", *playwright, "install", "chromium")
        if sys.platform == "linux" and not _python_can("-c", _OPEN_BROWSER):
            _run("install Chromium's libraries", *playwright, "install-deps", "chromium")


def _fingerprint() -> str:
    """The folder counts too, since an editable install points at it."""
    files = [ROOT / "pyproject.toml", *sorted((ROOT / "requirements").glob("*.txt"))]
    return hashlib.sha256(bytes(ROOT) + b"".join(file.read_bytes() for file in files)).hexdigest()


def _prepare_venv() -> None:
    if not os.path.lexists(PYTHON):
        if not (find_spec("venv") and find_spec("ensurepip")):
            sys.exit(_NO_VENV)
        _run(f"make {VENV}", sys.executable, "-m", "venv", VENV)
    if not _python_can("-c", _NEW_ENOUGH):
        sys.exit(f"{VENV} has no working Python 3.11 or newer; delete it and try again.")
    if not (_python_can("-m", "pip", "--version") or _python_can("-m", "ensurepip")):
        sys.exit(_NO_VENV)


def _is_root_on_debian() -> bool:
    """Not on its relatives: Ubuntu's package only points to a snap."""
    if sys.platform != "linux":
        return False
    try:
        return os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian"
    except OSError:
        return False


def _python_can(*arguments: str) -> bool:
    try:
        return subprocess.run([PYTHON, *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def _run(purpose: str, *command: str | Path) -> None:
    if subprocess.call(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}):
        sys.exit(f"Could not {purpose}; the lines above say why.")
