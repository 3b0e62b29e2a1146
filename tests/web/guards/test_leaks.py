"""Secrets stay out of the server's output and the address bar, even when something goes wrong."""

import subprocess

import pytest

from tests.servers import SORTIE, Server, bearer, clean_environment, sortie_after
from tests.web.guards.test_who_may import POLICY
from tests.web.guards.world import World

WITH_A_BUG = """
from app.web.access import identity
sound = identity.language_of
identity.language_of = lambda asked: 1 / 0 if "bug" in asked.query_params else sound(asked)
"""


def test_a_failing_database_and_a_bug_log_no_secret_and_keep_the_policy(tmp_path):
    server = Server(tmp_path, command=sortie_after(WITH_A_BUG))
    try:
        world = World(server)
        secrets = [world.invite, world.token, world.secret, world.gm.token, world.key]
        links = [f"/j/{world.invite}", f"/seat/{world.token}", f"/watch/{world.secret}"]
        for link in (*links, f"/host/{world.key}"):
            assert server.visitor().get(link).status_code < 400

        bugs = [
            server.visitor().get(f"{links[1]}?bug", headers=world.credentials("owner")),
            server.visitor().post("/api/campaigns?bug", headers=bearer(world.token)),
        ]
        for table in ("share", "campaign"):
            server.sql(f"ALTER TABLE {table} RENAME TO lost_{table}")
        failures = [server.visitor().get(link) for link in links]
    finally:
        server.kill()

    assert {answer.status_code for answer in bugs} == {500}
    assert {answer.status_code for answer in failures} == {503}
    assert {answer.headers["content-security-policy"] for answer in bugs + failures} == {POLICY}
    assert "Traceback" in server.errors
    output = server.errors + server.printed.partition("Ctrl+C")[2]
    assert [secret for secret in secrets if secret in output] == []


@pytest.mark.parametrize(
    "settings", [{"port": "none"}, {"public_url": "nowhere"}, {"host_key": "open-sesame\udcff"}]
)
def test_a_failed_start_does_not_show_the_host_key(tmp_path, settings):
    environment = clean_environment(**{"host_key": "open-sesame", "port": "0", **settings})
    command = [*SORTIE, "serve", "--data", tmp_path]
    ended = subprocess.run(command, env=environment, capture_output=True, timeout=60)
    assert ended.returncode != 0
    assert b"open-sesame" not in ended.stdout + ended.stderr
    assert b"Traceback" not in ended.stderr


def test_a_link_that_has_been_used_leads_to_an_address_without_its_secret(server, campaign):
    joining, home = {"once": "1", "name": "Ann"}, f"/c/{campaign.id}"
    seated = campaign.gm.visitor()
    for answer, address in (
        (server.visitor().post(f"/j/{campaign.invite}", data=joining), home),
        (server.visitor().post(f"/seat/{campaign.gm.token}"), home),
        (seated.get(f"/j/{campaign.invite}"), home),
        (seated.get(f"/seat/{campaign.gm.token}"), home),
        (server.visitor().get(server.host_link), "/"),
    ):
        assert answer.headers["location"] == address
