"""Posts to other services, with a web server on loopback as the service."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Event, Thread

import pytest
from typer.testing import CliRunner

from app.cli.main import sortie
from tests.battle_files import battle_file
from tests.servers import PATIENCE


@pytest.fixture
def service():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            service.texts.put(body["message"])
            service.awake.wait(PATIENCE)
            self.send_response(500 if "broken" in self.path else 200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as service:
        service.texts, service.awake = Queue(), Event()
        service.address = f"json://ann:hunter2@127.0.0.1:{service.server_port}/"
        service.awake.set()
        Thread(target=service.serve_forever, args=[0.01]).start()
        yield service
        service.awake.set()
        service.shutdown()


def notify(campaign, *flags):
    arguments = ["notify", campaign.id, "--data", str(campaign.server.data), *flags]
    return CliRunner().invoke(sortie, arguments)


def test_a_service_gets_the_text_and_a_slow_one_skips_to_the_present(campaign, service, ann):
    assert notify(campaign, "--to", service.address).exit_code == 0
    service.awake.clear()
    file = battle_file("A.b.C.d", A={"owner": ann.id}) | {"title": "@everyone <@1>"}
    battle = campaign.start(file)
    first = "[＠everyone ＜＠1>] Round 1\n▶ Ann: Pilot A A1 to act"
    assert service.texts.get(timeout=PATIENCE) == first

    for unit in "AbC":
        campaign.gm.do(battle, "end", unit=unit)
    service.awake.set()
    assert service.texts.get(timeout=PATIENCE).endswith("GM: Pilot d G1 to act")


def test_the_host_sets_tries_and_clears_addresses(campaign, service):
    tried = notify(campaign, "--to", service.address, "--to", f"{service.address}broken", "--test")
    assert tried.exit_code == 1
    assert [line.split()[-1] for line in tried.stdout.splitlines()[1:]] == ["sent", "FAILED"]
    assert "hunter2" not in tried.output
    assert service.texts.get_nowait() == "[Ashen Tide] Sortie will post here."

    refused = notify(campaign, "--to", "no such service")
    assert (refused.exit_code, "cannot read address 1" in refused.stderr) == (1, True)
    page = campaign.gm.visitor().get(f"/c/{campaign.id}/group").text
    assert ("Addresses that are set: 2" in page, "hunter2" in page) == (True, False)
    assert notify(campaign, "--clear").stdout == "Ashen Tide has no addresses.\n"
