"""This machine's addresses, and which of them students are most likely to reach. Nothing is sent to find out."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass

import psutil

# Adapters of virtual machines, containers, VPNs and hotspots, as Linux, macOS and Windows name them.
_VIRTUAL_NAME = re.compile(
    r"^(docker|podman|br-|bridge\d|veth|virbr|vbox|vmnet|vmenet|vnic|lx[cd]|cni|flannel|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|vpn|wireguard|tailscale|zerotier|hamachi|bluetooth|\*",
    re.IGNORECASE,
)
# Windows may call such an adapter just "Ethernet 2". These are the host's ends of VirtualBox, VMware and Docker.
_VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0", "02:42")
_VIRTUALBOX_HOST = "192.168.56.1"


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str
    hardware: str = ""  # the adapter's MAC address

    @property
    def is_virtual(self) -> bool:
        if _VIRTUAL_NAME.search(self.adapter) or self.ip == _VIRTUALBOX_HOST:
            return True
        return self.hardware.lower().replace("-", ":").startswith(_VIRTUAL_HARDWARE)

    @property
    def label(self) -> str:
        if self.is_virtual:
            return f"{self.ip} ({self.adapter}, virtual)"
        return f"{self.ip} ({self.adapter})"


def is_loopback(host: str | None) -> bool:
    if host == "localhost":
        return True
    try:
        address = ipaddress.ip_address(host or "")
    except ValueError:
        return False
    # A socket that listens on both families reports an IPv4 caller as ::ffff:127.0.0.1.
    if isinstance(address, ipaddress.IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped.is_loopback
    return address.is_loopback


def of_this_machine() -> list[Address]:
    """The IPv4 addresses of the adapters that are up."""
    states = psutil.net_if_stats()
    found = []
    for adapter, entries in psutil.net_if_addrs().items():
        if adapter in states and not states[adapter].isup:
            continue
        hardware = next((entry.address for entry in entries if entry.family == psutil.AF_LINK), "")
        for entry in entries:
            if entry.family == socket.AF_INET:
                found.append(Address(entry.address, adapter, hardware))
    return found


def likeliest_first(addresses: Iterable[Address]) -> list[Address]:
    """Those that another machine could use."""
    usable = [address for address in addresses if _is_reachable(address.ip)]
    # An address that ends in .1 is usually the gateway of a network that this machine has made for itself.
    return sorted(usable, key=lambda address: (address.is_virtual, address.ip.endswith(".1")))


def _is_reachable(ip: str) -> bool:
    return not is_loopback(ip) and not ipaddress.ip_address(ip).is_link_local
