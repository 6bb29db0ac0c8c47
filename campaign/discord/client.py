"""One message to one webhook, and what Discord's answer means."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus
from importlib.metadata import version

lazy import httpx

from campaign.models import Webhook

TIMEOUT_SECONDS = 10
SUPPRESS_EMBEDS = 1 << 2
# For a 429 that names no wait.
USUAL_WAIT = timedelta(minutes=1)
_LONGEST_WAIT = timedelta(days=1)

# At its usual level, httpx logs each address that it calls.
logging.getLogger("httpx").setLevel(logging.WARNING)


@dataclass(frozen=True)
class Answer:
    sent: bool = False
    off: str = ""
    # What Discord asked for. None, with nothing sent, is a failure that may pass.
    wait: timedelta | None = None
    for_all: bool = False


def connect(transport: httpx.BaseTransport | None = None) -> httpx.Client:
    agent = {"User-Agent": f"DiscordBot (Troth, {version('troth')})"}
    return httpx.Client(transport=transport, headers=agent, timeout=TIMEOUT_SECONDS, follow_redirects=False)


def post(client: httpx.Client, address: str, text: str) -> Answer:
    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    try:
        response = client.post(address, json=message)
    except httpx.HTTPError:
        return Answer()
    headers, status = response.headers, response.status_code
    if response.is_success:
        spent = headers.get("X-RateLimit-Remaining") == "0"
        return Answer(sent=True, wait=_seconds(headers.get("X-RateLimit-Reset-After", "")) if spent else None)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Answer(wait=_seconds(headers.get("Retry-After", "")), for_all="X-RateLimit-Global" in headers)
    # Discord restricts a server that goes on using a dead webhook.
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        return Answer(off=Webhook.Off.DELETED)
    return Answer(off=Webhook.Off.REFUSED) if response.is_client_error else Answer()


def _seconds(header: str) -> timedelta:
    with suppress(ValueError, OverflowError):
        return min(timedelta(seconds=float(header)), _LONGEST_WAIT)
    return USUAL_WAIT
