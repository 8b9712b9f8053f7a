"""Where a table listens, and the addresses by which it may be reached. Nothing is contacted."""

import errno
import os
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple

from engine.errors import Refused
from engine.text import quoted

USUAL_PORT = 2323
_HIGHEST_PORT = 65535
_REMEDIES = {
    errno.EADDRINUSE: "Choose another port, or 0 for a free one.",
    errno.EACCES: "Choose a port above 1023.",
    errno.EADDRNOTAVAIL: "Give one of this machine's own addresses, or none.",
}


class ListenAddress(NamedTuple):
    address: str = ""
    """Empty for every interface."""
    port: int = USUAL_PORT

    @classmethod
    def of(cls, listener: socket.socket) -> "ListenAddress":
        address, port = listener.getsockname()[:2]
        return cls("" if address == "::" and _takes_both(listener) else address, port)

    @property
    def is_everywhere(self) -> bool:
        return not self.address or ip_address(self.address).is_unspecified

    def __str__(self) -> str:
        return f"port {self.port} of {'every interface' if self.is_everywhere else self.address}"


def read_listen_address(text: str) -> ListenAddress:
    """Parse `[ADDRESS:]PORT`. The address is in figures, so that no name is looked up."""
    address, _, port = text.strip().rpartition(":")
    if not (port.isascii() and port.isdigit() and len(port) <= 5 and int(port) <= _HIGHEST_PORT):
        raise Refused(
            f"--listen takes [ADDRESS:]PORT, like {USUAL_PORT} or 127.0.0.1:{USUAL_PORT}, with a "
            f"port from 0 to {_HIGHEST_PORT}; not {quoted(text)}."
        )
    if address.lower() == "localhost":
        address = "127.0.0.1"
    try:
        return ListenAddress(address and str(ip_address(address.strip("[]"))), int(port))
    except ValueError:
        raise Refused(
            f"{quoted(address)} is not an address in figures, like 192.168.1.5 or [::1]."
        ) from None


def listen_at(place: ListenAddress) -> socket.socket:
    both = not place.address and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in place.address else socket.AF_INET
    try:
        return socket.create_server(tuple(place), family=family, dualstack_ipv6=both)
    except OSError as error:
        number = error.errno or 0
        cause = os.strerror(number).lower() if number > 0 else "it is not an address"
        remedy = _REMEDIES.get(number, "Choose another address or port.")
        raise Refused(f"Cannot listen on {place}: {cause}. {remedy}") from error


def addresses_of(place: ListenAddress) -> list[str]:
    """List the addresses that a guest may try, the likeliest first."""
    if not place.is_everywhere:
        return [place.address]
    versions = {ip_address(place.address).version} if place.address else {4, 6}
    found = [each for each in _of_interfaces() if each.version in versions]
    # A link-local address is of no use without the name of the guest's own interface.
    outward = [each for each in found if not (each.is_loopback or each.is_link_local)]
    return [str(each) for each in sorted(outward, key=lambda each: each.version)] or ["localhost"]


def _of_interfaces() -> list[IPv4Address | IPv6Address]:
    """List the addresses of the interfaces that are up, as far as this machine will say."""
    import psutil

    interfaces, down = {}, set()
    # Some containers refuse the second of these, or both.
    with suppress(OSError):
        interfaces = psutil.net_if_addrs()
        down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return [
        ip_address(each.address)
        for name, addresses in interfaces.items()
        for each in addresses
        if name not in down and each.family in (socket.AF_INET, socket.AF_INET6)
    ]


def _takes_both(listener: socket.socket) -> bool:
    return not listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)
