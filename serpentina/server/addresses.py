"""Finds the addresses at which a phone can reach this computer. It sends nothing to do so."""

import re
import socket
from ipaddress import IPv4Address
from typing import NamedTuple

import psutil

VIRTUAL_NAMES = re.compile(
    r"(wg|u?tun|tap|ppp|ipsec|gpd|cscotun|zt|ham\d|nordlynx"  # VPNs.
    r"|docker|podman|cni|flannel|lx[cd]br|incusbr|br-|veth"  # Containers.
    r"|virbr|vmnet|vmenet|vnic|vbox|bridge\d{3})"  # Virtual machines.
    r"|.*(vpn|wireguard|tailscale|zerotier|hamachi|vmware|virtualbox)",  # As Windows names them.
    re.IGNORECASE,
)
WIFI_NAMES = re.compile(r"wl|wi-?fi|wireless", re.IGNORECASE)
VIRTUAL_MACS = ("00:50:56:c0", "0a:00:27")  # The host's adapters of VMware and of VirtualBox.
SINGLE_HOST_MASK = "255.255.255.255"


class Address(NamedTuple):
    ip: IPv4Address
    is_virtual: bool
    is_wifi: bool


def lan_addresses() -> tuple[list[str], list[str]]:
    """The addresses on real networks, the Wi-Fi's first, and those on virtual networks.

    If every network looks virtual, one of them may be real after all, so all count as real.
    """
    found = sorted(_addresses(), key=lambda one: (not one.is_wifi, not one.ip.is_private, one.ip))
    real = [str(one.ip) for one in found if not one.is_virtual]
    virtual = [str(one.ip) for one in found if one.is_virtual]
    return (real, virtual) if real else (virtual, [])


def _addresses() -> list[Address]:
    states, found = psutil.net_if_stats(), []
    for name, entries in psutil.net_if_addrs().items():
        if name not in states or not states[name].isup:
            continue
        macs = [entry.address for entry in entries if entry.family == psutil.AF_LINK]
        is_virtual = (
            bool(VIRTUAL_NAMES.match(name))
            or "pointopoint" in states[name].flags
            or any(mac.lower().replace("-", ":").startswith(VIRTUAL_MACS) for mac in macs)
        )
        for entry in entries:
            if entry.family == socket.AF_INET:
                is_tunnel = entry.netmask == SINGLE_HOST_MASK  # No phone can be on that subnet.
                is_wifi = bool(WIFI_NAMES.match(name))
                found.append(Address(IPv4Address(entry.address), is_virtual or is_tunnel, is_wifi))
    return [one for one in found if not (one.ip.is_loopback or one.ip.is_link_local)]
