"""Which of a computer's addresses get a QR code."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from serpentina.screens import Exchange, HostContext, Screens
from serpentina.server.addresses import lan_addresses
from serpentina.server.launch import Startup
from serpentina.server.settings import Settings
from serpentina.terminal import announcing
from serpentina.words import Words

WIFI = "10.20.0.15"


def interface(ip, netmask="255.255.255.0", mac="3c:22:fb:00:00:01", flags="up", isup=True):
    addresses = [
        SimpleNamespace(family=socket.AF_INET, address=ip, netmask=netmask),
        SimpleNamespace(family=psutil.AF_LINK, address=mac, netmask=None),
    ]
    return SimpleNamespace(addresses=addresses, flags=flags, isup=isup)


@pytest.fixture
def found_among(monkeypatch):
    def found(interfaces):
        interfaces = {"lo": interface("127.0.0.1"), **interfaces}
        addresses = {name: one.addresses for name, one in interfaces.items()}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: interfaces)
        return lan_addresses()

    return found


@pytest.mark.parametrize("wifi", ["wlp2s0", "en0", "Wi-Fi"])
@pytest.mark.parametrize(
    ("name", "traits"),
    [
        *((name, {}) for name in "wg0 tun0 utun3 vmnet8 bridge100 docker0 tailscale0".split()),
        ("VMware Network Adapter VMnet8", {}),
        ("vEthernet (WSL)", {}),
        ("Ethernet 2", {"mac": "0A-00-27-00-00-0C"}),
        ("office", {"flags": "up,pointopoint,running"}),
        ("office", {"netmask": "255.255.255.255"}),
    ],
)
def test_the_wifi_wins_over_a_virtual_network(found_among, wifi, name, traits):
    interfaces = {name: interface("192.168.64.1", **traits), wifi: interface(WIFI)}
    assert found_among(interfaces) == ([WIFI], ["192.168.64.1"])


def test_in_doubt_each_address_counts_and_the_wifi_comes_first(found_among):
    others = {"eth1": interface("169.254.3.4"), "eth2": interface("10.0.0.9", isup=False)}
    interfaces = {"eth0": interface("10.0.0.2"), "wlan0": interface(WIFI), **others}
    assert found_among(interfaces) == ([WIFI, "10.0.0.2"], [])
    assert found_among({"vEthernet (External)": interface(WIFI)}) == ([WIFI], [])
    assert found_among({}) == ([], [])


def test_the_terminal_has_a_code_for_each_real_address(tmp_path, monkeypatch, capsys):
    codes = []
    monkeypatch.setattr(announcing, "print_qr", lambda link, _: codes.append(link))
    settings = Settings(tmp_path, "k", ("http://a", "http://b"), ("http://vpn",))
    announcing.announce(Words(), True, Startup(settings, "http://here", None, None))
    assert codes == ["http://a/play?key=k", "http://b/play?key=k"]
    assert "http://vpn/play?key=k" in capsys.readouterr().out


def test_the_phone_tab_has_a_code_for_each_link(phone):
    phone.do("go", page="phone")
    context = HostContext(links=("http://a/play", "http://b/play"))
    screen = Screens(phone.database).answer(phone.device, Exchange([], route=phone.route), context)
    assert screen.html.count('class="qr"') == 2
