"""Reads the operator's settings, and stops with a plain message at one that makes no sense."""

import sys
from collections.abc import Callable
from ipaddress import ip_network
from os import environ
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

ESCAPE = " In a password, write @ as %40, / as %2F, # as %23 and ? as %3F."
MAIL_SECONDS = 10
_MAIL_OPTIONS = {
    "host": "HOST",
    "port": "PORT",
    "username": "HOST_USER",
    "password": "HOST_PASSWORD",
    "use_tls": "USE_TLS",
    "use_ssl": "USE_SSL",
}
_USUAL_PORTS = {"http": 80, "https": 443}
_SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def read[T](name: str, parse: Callable[[str], T], wanted: str, default: T) -> T:
    typed = environ.get(name, "").strip()
    try:
        return parse(typed) if typed else default
    except ValueError, LookupError, ImproperlyConfigured:
        # Neither the value nor the error is shown, since either may hold a password.
        sys.exit(f"{name} must be {wanted}")


def switch(name: str, *, default: bool) -> bool:
    return read(name, lambda typed: _SWITCH[typed.lower()], "true or false.", default)


def origin(typed: str) -> str:
    """As a browser writes it in an Origin header, which is compared letter for letter."""
    parts = urlsplit(typed)
    host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    if parts.scheme not in _USUAL_PORTS or not host or parts.path.strip("/") or parts.query:
        raise ValueError
    host = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}")


def networks(typed: str) -> list[str]:
    return [str(ip_network(each, strict=False)) for each in typed.replace(",", " ").split()]


def postgresql(typed: str) -> dict[str, Any]:
    if urlsplit(typed).scheme not in ("postgres", "postgresql"):
        raise ValueError
    return dict(Env.db_url_config(typed))


def mailers(typed: str) -> dict[str, Any]:
    """django-environ gives the settings that MAILERS has replaced."""
    given = Env.email_url_config(typed)
    if not (given["EMAIL_BACKEND"].endswith("smtp.EmailBackend") and given["EMAIL_HOST"]):
        raise ValueError
    options = {option: given.get(f"EMAIL_{name}") for option, name in _MAIL_OPTIONS.items()}
    return {"default": {"OPTIONS": options | {"timeout": MAIL_SECONDS}}}
