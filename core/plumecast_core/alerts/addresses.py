"""Which addresses a webhook may be sent to. Whoever holds a key must not reach the city's own machines with it."""

from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import SplitResult, urlsplit

from plumecast_core.errors import PlumecastError

MAX_URL = 2000
Networks = Sequence[IPv4Network | IPv6Network]
_NAT64 = IPv6Network("64:ff9b::/96")


class Forbidden(PlumecastError):
    def __init__(self) -> None:
        super().__init__("The address is loopback, private or link-local. `alerts.allow_networks` can allow it.")


def checked_url(url: str) -> SplitResult:
    with suppress(ValueError):  # whose text would quote the URL
        parts = urlsplit(url)
        plain = url.isprintable() and " " not in url and len(url) <= MAX_URL
        if plain and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts
    raise ValueError(f"must be an http or https URL of at most {MAX_URL} characters")


def origin(url: str) -> str:
    """What may be shown of a URL: its path, query and user may be secrets."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def is_allowed(text: str, allowed: Networks) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):  # some of these only wrap an IPv4 address
        translated = IPv4Address(address.packed[12:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    special = address.is_multicast or address.is_reserved or getattr(address, "is_site_local", False)
    return (address.is_global and not special) or any(address in network for network in allowed)


def refuse_if_plainly_forbidden(url: str, allowed: Networks) -> None:
    """An early word for whoever subscribes. It resolves no name; the check that counts comes with each delivery."""
    host = checked_url(url).hostname or ""
    try:
        permitted = is_allowed("127.0.0.1" if host == "localhost" else host, allowed)
    except ValueError:
        return
    if not permitted:
        raise Forbidden
