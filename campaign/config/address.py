"""The one setting that says where people reach the server."""

import sys
from urllib.parse import urlsplit

_USUAL_PORTS = {"http": 80, "https": 443}


def origin(typed: str) -> str:
    """As a browser writes it in an Origin header, which is compared letter for letter."""
    if not (typed := typed.strip()):
        return ""
    try:
        parts = urlsplit(typed)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        if parts.scheme not in _USUAL_PORTS or not host or parts.path.strip("/") or parts.query:
            raise ValueError
    except ValueError:
        sys.exit(
            f"TROTH_PUBLIC_URL is “{typed}”. Give an address with no path, such as https://troth.example.org."
        )
    host = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}")
