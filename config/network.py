"""How other devices reach this machine."""

import sys
from ipaddress import IPv4Address, ip_address

import ifaddr

if sys.platform != "win32":
    import resource

# The most that macOS lets a process have.
_OPEN_FILES = 10_240
_FILES_FOR_OTHER_USES = 128

# Networks that containers and tunnels make, which no phone in the hall is on.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def is_wildcard(host: str) -> bool:
    return host in ("0.0.0.0", "::")


def is_loopback(address: str) -> bool:
    return ip_address(address).is_loopback


def connections_allowed() -> int:
    """Lift the limit on this process's open files, often 256 or 1,024, and say how many can be phones."""
    limit = _OPEN_FILES
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        limit = max(soft, min(limit, hard))
        resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
    return limit - _FILES_FOR_OTHER_USES


def own_address() -> str:
    """This machine's likeliest address on the local network, found without sending anything."""
    candidates = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    _, best = min(
        candidates,
        key=lambda found: (found[1].is_loopback, found[1].is_link_local, found[0], not found[1].is_private),
        default=(False, IPv4Address("127.0.0.1")),
    )
    return str(best)
