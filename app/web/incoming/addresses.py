"""The address that a friend can reach this server by."""

from dataclasses import dataclass
from enum import StrEnum
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from starlette.requests import HTTPConnection

from app.settings import Settings
from app.web.incoming.cookies import over_https

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "virtualbox", "hyper-v")


class Reach(StrEnum):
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
    """Ours on the local network, if we listen there. A container's own address is of no use."""
    if not listens_everywhere(settings.host) or settings.in_container:
        return None
    hosts = [
        ip.ip
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    # A home router hands out 192.168 addresses; the others are more often a VPN's.
    hosts.sort(key=lambda host: not host.startswith("192.168."))
    return Address(origin_at(hosts[0], settings.port)) if hosts else None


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
