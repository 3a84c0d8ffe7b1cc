"""The listening socket, and the server's names on the local network or behind a proxy. Nothing here sends a packet."""

import errno
import ipaddress
import re
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from scanjudge.errors import ScanjudgeError, UsageError

USUAL_PORTS = range(8000, 8020)
_VIRTUAL = re.compile(r"^(br|docker|veth|vir|vbox|vmnet|u?tun|tap|wg|tailscale|zt)|virtual|vmware|vpn", re.IGNORECASE)
_PORTS = {"https": 443, "http": 80}


class PublicUrl(NamedTuple):
    """Where browsers find the server, spelt as they spell it."""

    scheme: str
    name: str
    port: int

    @classmethod
    def of(cls, text: str) -> PublicUrl:
        try:
            url = urlsplit(text.strip())
            name, port = (url.hostname or "").encode("idna").decode(), url.port or _PORTS.get(url.scheme, 0)
            if url.scheme not in _PORTS or url.username is not None or not re.fullmatch(r"[\w.:-]+", name):
                raise ValueError(text)
        except ValueError:
            raise UsageError(f"{text[:80]!r} is no web address: give one such as https://hex.example.org.") from None
        public = cls(url.scheme, f"[{name}]" if ":" in name else name, port)
        if url.path.strip("/") or url.query or url.fragment:
            raise UsageError(f"The page needs a whole site, and cannot be under a path: give {public.origin} alone.")
        return public

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.name}" + f":{self.port}" * (self.port != _PORTS[self.scheme])


def listen(port: int | None, lan: bool, last: int | None = None) -> socket.socket:
    """A socket on loopback or, with `lan`, on every network. With no `port`, the `last` one or a usual one."""
    for number in (*filter(None, [last]), *USUAL_PORTS, 0) if port is None else (port,):
        try:
            return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", number))
        except OSError as error:
            why = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
    raise ScanjudgeError(f"Port {number} {why}: choose another with --port.")


def lan_addresses() -> list[str]:
    """The addresses at which a phone may find this computer, the likeliest first."""
    ranked = {}
    for adapter in ifaddr.get_adapters():
        for ip in (ipaddress.IPv4Address(found.ip) for found in adapter.ips if isinstance(found.ip, str)):
            if not ip.is_loopback:
                ranked[str(ip)] = ip.is_link_local, bool(_VIRTUAL.search(adapter.nice_name)), not ip.is_private
    if not ranked:
        raise ScanjudgeError("This computer is on no network: join the phones' Wi-Fi or hotspot, or leave out --lan.")
    return sorted(ranked, key=ranked.__getitem__)


def own_names() -> list[str]:
    name = socket.gethostname()
    return [name, f"{name.partition('.')[0]}.local"]
