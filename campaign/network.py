"""Where other devices can find this machine."""

import socket
from ipaddress import ip_address

import ifaddr


def own_addresses() -> list[str]:
    """IPv4 addresses beyond loopback, with the kind that home routers hand out first."""
    found = [ip_address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return sorted(usable, key=lambda address: not address.startswith("192.168."))


def own_hosts() -> list[str]:
    name = socket.gethostname()
    return [".localhost", "127.0.0.1", "[::1]", name, f"{name}.local", *own_addresses()]
