"""Only the text of an address is checked: every request goes to 127.0.0.1."""

import re
from types import SimpleNamespace

import pytest

from app.settings import Settings
from app.web.incoming import addresses
from tests.battle_files import standoff
from tests.servers import next_frame

WARNING = "This link only works on this computer."


def home_of(campaign, path_prefix="", **headers):
    cookie = {"Cookie": f"sortie_seat_{campaign.id}={campaign.gm.token}"}
    home = campaign.server.visitor().get(f"{path_prefix}/c/{campaign.id}", headers=cookie | headers)
    return home.raise_for_status().text


def test_an_invite_that_works_only_here_says_so_and_how_to_mend_it(server, campaign):
    home = home_of(campaign)
    assert f'"{server.url}/j/{campaign.invite}"' in home
    assert all(words in home for words in (WARNING, "--host 0.0.0.0", "SORTIE_PUBLIC_URL"))


@pytest.mark.parametrize(
    ("headers", "origin"),
    [
        ({"Host": "192.168.1.5:8000"}, "http://192.168.1.5:8000"),
        ({"Host": "t.example", "X-Forwarded-Proto": "https"}, "https://t.example"),
        ({"X-Forwarded-Host": "t.example, inner.example"}, "http://t.example"),
        ({"Host": "t.example", "X-Forwarded-Host": "[broken"}, "http://t.example"),
    ],
)
def test_an_invite_uses_the_address_that_the_gm_came_by(campaign, headers, origin):
    home = home_of(campaign, **headers)
    assert f'"{origin}/j/{campaign.invite}"' in home
    assert WARNING not in home


def test_a_public_address_with_a_sub_path_works_whether_or_not_the_proxy_strips_it(start_server):
    prefix = "/games/%E5%87%BA%E5%87%BB"
    server = start_server(public_url="https://sortie.example/games/出击/")
    campaign = server.campaign()
    battle = campaign.start(standoff())
    assert f"Others reach it at https://sortie.example{prefix}/" in server.printed

    for arriving in (prefix, ""):
        home = home_of(campaign, arriving)
        assert f'"https://sortie.example{prefix}/j/{campaign.invite}"' in home
        assert WARNING not in home
        links = re.findall(r'(?:href|src|action|data-socket)="(/[^"]*)"', home)
        assert {link[: len(prefix) + 1] for link in links} == {f"{prefix}/"}

        page = server.visitor(headers={"Origin": "https://sortie.example"})
        seated = page.post(f"{arriving}/seat/{campaign.gm.token}")
        assert seated.headers["location"] == f"{prefix}/c/{campaign.id}"
        assert f"Path={prefix};" in seated.headers["set-cookie"]
        for path in ("/", "/healthz", "/static/any/js/page.js"):
            assert page.get(arriving + path).status_code == 200
        stream = f"{arriving}/api/battles/{battle}/stream"
        with page.socket(stream, "https://sortie.example") as socket:
            assert next_frame(socket)["step"] == 1


WIFI, CAMPUS = ("Wi-Fi", "192.168.1.5"), ("eth0", "10.20.0.7")


@pytest.mark.parametrize(
    ("adapters", "routed", "chosen"),
    [
        ([("Some Adapter", "192.168.137.1"), CAMPUS], "10.20.0.7", "10.20.0.7"),
        ([WIFI, ("Hyper-V Virtual Ethernet Adapter", "10.0.0.3")], "10.0.0.3", "10.0.0.3"),
        ([("tun0", "10.8.0.2"), CAMPUS], "10.8.0.2", "10.20.0.7"),
        ([("Meta", "198.18.0.1"), WIFI], "198.18.0.1", "192.168.1.5"),
        ([("VMware Virtual Ethernet Adapter", "192.168.56.1"), CAMPUS, WIFI], "", "192.168.1.5"),
        ([("lo", "127.0.0.1"), ("Wi-Fi", ("fe80::1", 0, 2))], "", None),
    ],
    ids=["default route", "bridged", "VPN", "proxy program", "no route", "no network"],
)
def test_the_address_on_the_network(monkeypatch, adapters, routed, chosen):
    listed = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
    monkeypatch.setattr(addresses, "default_route_address", lambda: routed)

    found = addresses.network_address(Settings(port=8000, host="0.0.0.0"))

    assert (found and found.origin) == (chosen and f"http://{chosen}:8000")
    assert addresses.network_address(Settings(host="0.0.0.0", in_container=True)) is None
    assert addresses.network_address(Settings(host="127.0.0.1")) is None
