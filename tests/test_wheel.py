"""Installed from a wheel, far from the checkout, Sortie serves the same."""

import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.servers import Server

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent

# What an installer's `sortie` script does, with the unpacked wheel ahead of the checkout.
SORTIE_SCRIPT = """
import os, sys
from importlib.metadata import distributions

site = sys.argv.pop(1)
os.chdir(os.path.dirname(site))
sys.path.insert(0, site)
[wheel] = distributions(name="sortie", path=[site])
sortie = wheel.entry_points["sortie"].load()

from app import resources
print(resources.__file__, resources.TEMPLATES, resources.STATIC, resources.MIGRATIONS, sep="\\n")
sortie()
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    [file] = folder.glob("*.whl")
    with ZipFile(file) as wheel:
        yield wheel


@pytest.fixture(scope="module")
def site(wheel, tmp_path_factory):
    site = tmp_path_factory.mktemp("installed") / "site-packages"
    wheel.extractall(site)
    return site


@pytest.fixture(scope="module")
def installed(site):
    command = [sys.executable, "-I", "-X", "utf8", "-c", SORTIE_SCRIPT, str(site)]
    server = Server(site.parent, command=command)
    server.http.follow_redirects = True
    yield server
    server.close()


def test_the_wheel_holds_every_file_of_the_product_and_no_other(wheel):
    product = {
        "app/" + file.relative_to(ROOT).as_posix().removeprefix("app/")
        for folder in ("app", "templates", "static", "migrations")
        for file in (ROOT / folder).rglob("[!.]*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == product


def test_it_is_the_installed_copy_that_runs(installed, site):
    used = [Path(line) for line in installed.printed.splitlines()[:4]]
    assert [path.parent for path in used] == [site / "app"] * 4


def test_it_serves_a_page_with_its_static_files(installed):
    addresses = re.findall(r'"(/static/[^"#?]+)', installed.http.get("/").text)
    assert addresses
    for address in addresses:
        # Style sheets are joined, as in css/base+header.css.
        sources = address.split("/", 3)[3].replace("+", ".css+css/").split("+")
        content = b"".join((ROOT / "static" / source).read_bytes() for source in sources)
        assert installed.http.get(address).content == content


def test_it_speaks_chinese(installed):
    assert "创建战役" in installed.http.get("/", headers={"Accept-Language": "zh-CN"}).text


def test_a_new_database_takes_a_campaign_and_the_ready_scenario(installed):
    installed.http.get(f"/host/{installed.host_key}").raise_for_status()
    home = installed.http.post("/campaigns", data={"once": "a" * 22, "name": "Ashen Tide"})
    assert "Ashen Tide" in home.raise_for_status().text
    battle = installed.http.post(f"{home.url.path}/first-sortie", data={"once": "b" * 22})
    assert "Zaku II" in battle.raise_for_status().text
