"""Finds the address at which other people can reach this server."""

import re
import socket
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from app.settings import Settings
from app.web.incoming.cookies import over_https

_VIRTUAL_ADAPTER = re.compile(r"^(docker|br-|bridge|veth|virbr|vmnet|vbox)|vmware|virtual")
_TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|tailscale)|vpn|tunnel|wireguard")
# Loopback, link-local, and the range that a proxy program such as Clash gives its own adapter.
_NOT_ON_THE_NETWORK = ("127.", "169.254.", "198.18.", "198.19.")


class Reach(StrEnum):
    """From where an address can be reached."""

    ANYWHERE = "anywhere"
    NETWORK = "network"
    THIS_COMPUTER = "this_computer"


@dataclass(frozen=True, slots=True)
class Address:
    origin: str

    @property
    def reach(self) -> Reach:
        return reach_of(urlsplit(self.origin).hostname or "")


def origin_at(host: str, port: int | None) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def listens_everywhere(host: str) -> bool:
    return host in ("0.0.0.0", "::")


def reach_of(host: str) -> Reach:
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return Reach.THIS_COMPUTER
        local = "." not in host or host.endswith((".local", ".lan"))
        return Reach.NETWORK if local else Reach.ANYWHERE
    if address.is_loopback or address.is_unspecified:
        return Reach.THIS_COMPUTER
    return Reach.ANYWHERE if address.is_global else Reach.NETWORK


def network_address(settings: Settings) -> Address | None:
    """Our address on the local network, if we listen there. A container's is of no use."""
    if not listens_everywhere(settings.host) or settings.in_container:
        return None
    import ifaddr  # A server that only this computer reaches does without it.

    adapters = {
        ip.ip: adapter.nice_name.lower()
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(_NOT_ON_THE_NETWORK)
    }
    routed = default_route_address()
    if routed in adapters and not _TUNNEL.search(adapters[routed]):
        return Address(origin_at(routed, settings.port))
    hosts = [host for host, name in adapters.items() if not _VIRTUAL_ADAPTER.search(name)]
    # A home router hands out 192.168 addresses; the others are more often a VPN's.
    hosts.sort(key=lambda h: (bool(_TUNNEL.search(adapters[h])), not h.startswith("192.168.")))
    return Address(origin_at(hosts[0], settings.port)) if hosts else None


def default_route_address() -> str:
    """Our address on the default route, or "". Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # reserved for documentation, so no host has it
        return str(probe.getsockname()[0])
    return ""


def shareable_address(settings: Settings, connection: HTTPConnection) -> Address:
    if settings.public_origin:
        return Address(settings.public_origin)
    host = _forwarded_host(connection) or connection.url.netloc
    used = Address(f"{'https' if over_https(connection) else 'http'}://{host}")
    return (used.reach is Reach.THIS_COMPUTER and network_address(settings)) or used


def _forwarded_host(connection: HTTPConnection) -> str:
    try:
        return urlsplit("//" + connection.headers.get("x-forwarded-host", "").split(",")[0]).netloc
    except ValueError:
        return ""
