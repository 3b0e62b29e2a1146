import re
import signal
import socket
import subprocess
import sys
from urllib.parse import unquote

import pytest
from websockets.exceptions import ConnectionClosed

from app.cli.serve import _listen
from app.settings import Settings
from app.web.incoming.addresses import network_address
from tests.battle_files import STRIKE, standoff
from tests.cli.results import sentence
from tests.servers import PATIENCE, SORTIE, clean_environment, next_frame


def test_it_prints_a_link_for_the_host_and_says_who_can_reach_it(server):
    assert re.fullmatch(rf"http://127\.0\.0\.1:{server.port}/host/[a-z2-7]{{32}}", server.host_link)
    assert "Only this computer can reach it" in server.printed
    assert str(server.data) in server.printed


def test_with_no_configuration_it_keeps_to_loopback_and_to_the_data_folder_of_the_user(run):
    settings = Settings()
    assert (settings.host, settings.port, settings.data.name) == ("127.0.0.1", 8000, "sortie")
    assert settings.data.is_absolute()


def test_variables_stand_in_for_flags_and_a_flag_wins(tmp_path):
    data = tmp_path / "存档" / "not made yet"
    environment = clean_environment(data=str(data), host="localhost", port="0")
    environment |= {"SORTIE_RATE_LIMITS": "off", "PYTHONIOENCODING": "ascii"}
    command = [*SORTIE, "serve", "--host", "127.0.0.1"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        link = next((line for line in process.stdout if "/host/" in line), "")
        process.kill()

    assert "http://127.0.0.1:" in link
    assert ":8000/" not in link
    assert (data / "sortie.db").exists()


def test_the_host_key_can_be_shown_again(run, server):
    assert run("host-key", "--data", server.data).output == f"{server.host_key}\n"
    assert run("host-key", data=str(server.data), host_key="chosen ").output == "chosen\n"


def test_showing_the_host_key_makes_no_folder(run, tmp_path):
    assert "There is no host key" in sentence(run("host-key", "--data", tmp_path / "typo"))
    assert not (tmp_path / "typo").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_host_key_may_be_written_with_any_editor(run, tmp_path, encoding):
    (tmp_path / "host-key.txt").write_text("mine\r\n", encoding)
    assert run("host-key", "--data", tmp_path).output == "mine\n"


def test_a_chosen_host_key_of_any_signs_works_in_the_link_the_form_and_the_api(start_server):
    key = "出击 a+b/%41;/"
    server = start_server(host_key=key)
    assert unquote(server.host_key) == key
    assert not (server.data / "host-key.txt").exists()

    fronts = [server.visitor(follow_redirects=True).get(server.host_link)]
    for typed in (key, server.host_link):
        fronts.append(server.visitor(follow_redirects=True).post("/host", data={"key": typed}))
    assert ["Create campaign" in front.text for front in fronts] == [True, True, True]
    headers = {"Authorization": f"Bearer {key}".encode()}
    assert (
        server.http.post("/api/campaigns", json={"name": "A"}, headers=headers).status_code == 201
    )


def test_listening_everywhere_it_invites_by_its_address_on_the_network(start_server):
    server = start_server("--host", "0.0.0.0")
    network = network_address(Settings(host="0.0.0.0", port=server.port, in_container=False))
    if network is None:
        pytest.skip("this computer is on no network")
    campaign = server.campaign()

    home = campaign.gm.visitor().get(f"/c/{campaign.id}").text

    assert server.host_link.startswith(f"http://localhost:{server.port}/")
    assert f"Others on your network reach it at {network.origin}" in server.printed
    assert f'"{network.origin}/j/{campaign.invite}"' in home


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this computer has no IPv6")
def test_listening_on_every_ipv6_address_it_answers_at_its_ipv4_invite_too():
    with _listen(Settings(host="::", port=0)) as listening:
        assert not listening.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot signal a single process")
def test_ctrl_c_and_sigterm_stop_it_cleanly_with_sockets_open_and_it_keeps_its_key(start_server):
    server = start_server(command=SORTIE)
    campaign, key = server.campaign(), server.host_key
    battle = campaign.start(standoff())
    campaign.gm.do(battle, "time_limit", seconds=600)
    view = campaign.gm.do(battle, **STRIKE)

    def stop_with(request):
        with campaign.gm.stream(battle) as stream:
            assert next_frame(stream) == view
            assert server.stop(request) == (0, "Stopped. Everything is saved.\n")
            with pytest.raises(ConnectionClosed):
                next_frame(stream)
        assert not (server.data / "sortie.db-wal").exists()

    stop_with(signal.SIGINT)
    server.restart()
    stop_with(signal.SIGTERM)
    assert (server.host_key, server.errors) == (key, "")


def test_a_second_server_on_one_folder_is_refused_and_the_first_goes_on(server):
    command = [*SORTIE, "serve", "--port", "0", "--data", server.data]
    second = subprocess.run(
        command, env=clean_environment(), capture_output=True, text=True, timeout=PATIENCE
    )

    assert (second.returncode, second.stdout) == (1, "")
    [line] = second.stderr.splitlines()
    assert line.startswith("Another Sortie is already using")
    assert server.http.get("/healthz").status_code == 200


def test_a_taken_port_gets_one_sentence(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = sentence(run("serve", "--port", port, "--data", tmp_path))
    assert said == f"Port {port} is already in use; choose another with --port."


@pytest.mark.parametrize("folder", ["file", "file/data"])
def test_a_folder_that_cannot_be_written_gets_one_sentence(run, tmp_path, folder):
    (tmp_path / "file").touch()
    said = sentence(run("serve", "--port", 0, "--data", tmp_path / folder))
    assert said.startswith(f"Cannot write to the data folder {tmp_path / folder} (")


@pytest.mark.parametrize(
    ("flags", "settings", "start"),
    [
        ([], {"public_url": "sortie.example"}, "SORTIE_PUBLIC_URL cannot be 'sortie.example'"),
        ([], {"public_url": "ftp://sortie.example"}, "SORTIE_PUBLIC_URL cannot be"),
        (["--port", 65536], {}, "--port cannot be 65536"),
        (["--host", ""], {}, "--host cannot be ''"),
    ],
)
def test_a_bad_setting_gets_one_sentence_that_names_it(run, tmp_path, flags, settings, start):
    assert sentence(run("serve", "--data", tmp_path, *flags, **settings)).startswith(start)


def test_help_can_be_shown_on_a_console_of_any_code_page():
    environment = clean_environment() | {"PYTHONIOENCODING": "cp1252"}
    shown = subprocess.run([*SORTIE, "--help"], env=environment, capture_output=True)
    assert (shown.returncode, shown.stderr) == (0, b"")
