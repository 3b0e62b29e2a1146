import json
import shutil
import subprocess

import pytest

from scripts.installation import ROOT

COMPOSE = shutil.which("docker-compose")

pytestmark = pytest.mark.skipif(not COMPOSE, reason="docker-compose is not on the PATH.")


def services(folder, *settings):
    """As Compose resolves them. That needs no Docker."""
    shutil.copy(ROOT / "docker-compose.yml", folder)
    if settings:
        (folder / ".env").write_text("\n".join(settings))
    command = [COMPOSE, "config", "--format", "json"]
    resolved = subprocess.check_output(command, cwd=folder, env={"HOME": str(folder)})
    return json.loads(resolved)["services"]


def test_with_no_settings_it_keeps_to_loopback(tmp_path):
    [sortie] = services(tmp_path).values()
    assert [port["host_ip"] for port in sortie["ports"]] == ["127.0.0.1"]
    assert sortie["environment"]["SORTIE_PUBLIC_URL"] == ""


@pytest.mark.parametrize("path", ["", "/sortie"])
def test_a_domain_is_all_that_https_needs(tmp_path, path):
    https = ("COMPOSE_PROFILES=https", "SORTIE_DOMAIN=a.example", f"SORTIE_PATH={path}")
    found = services(tmp_path, *https, "SORTIE_BACKUPS_KEPT=3")

    ours = found["sortie"]["environment"]
    assert ours["SORTIE_PUBLIC_URL"] == f"https://a.example{path}"
    assert ours["SORTIE_BACKUPS_KEPT"] == "3"
    assert found["caddy"]["environment"] == {
        "SORTIE_DOMAIN": "a.example",
        "SORTIE_PATH": path,
        "SORTIE_UPSTREAM": "sortie:8000",
    }
