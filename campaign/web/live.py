"""Tells open pages that their campaign has changed. Only its revision is sent, and they refetch the rest.

An ordinary view authorises a stream and finishes. This wrapper then holds the connection, so an open page
costs no thread and no database connection.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import uniform
from typing import Any
from uuid import UUID

from django.db import Error, connection
from django.http import HttpResponse

from campaign.access import Viewer
from campaign.queries import live as queries

type Message = dict[str, Any]
type Receive = Callable[[], Awaitable[Message]]
type Send = Callable[[Message], Awaitable[None]]

POLL_SECONDS, RETRY_SECONDS = 0.05, 1
# A page that hears nothing for two beats knows that its connection is dead.
HEARTBEAT_SECONDS = 15
# A stream is authorised only when it opens. The spread keeps pages from all coming back at once.
LIFETIME_SECONDS = (180, 300)
_HANDOVER = "troth-stream"

logger = logging.getLogger(__name__)


def opening(viewer: Viewer) -> HttpResponse:
    """The first event. Under a server with no wrapper it is the only one, and the page asks again."""
    campaign = viewer.campaign
    headers = {_HANDOVER: f"{campaign.id} {viewer.member.id} {campaign.revision}", "X-Accel-Buffering": "no"}
    return HttpResponse(_event(campaign.revision), content_type="text/event-stream", headers=headers)


def _event(revision: int) -> bytes:
    return f"data: {revision}\n\n".encode()


@dataclass(eq=False)
class _Listener:
    campaign_id: UUID
    member_id: UUID
    revision: int
    ended: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self, *_: object) -> None:
        self.ended = True
        self.woken.set()


class Streams:
    """The ASGI application around Django's."""

    def __init__(self, application: Callable[[Any, Any, Any], Awaitable[None]]) -> None:
        self._application = application
        self._listeners: set[_Listener] = set()
        self._watcher: asyncio.Task[None] | None = None
        # One thread, and so one database connection, for the watcher's reads.
        self._thread = ThreadPoolExecutor(1, "watcher")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        listener = None

        async def send_and_hold(message: Message) -> None:
            nonlocal listener
            if message["type"] == "http.response.start":
                if handover := dict(message["headers"]).get(_HANDOVER.encode()):
                    campaign_id, member_id, revision = handover.decode().split()
                    listener = _Listener(UUID(campaign_id), UUID(member_id), int(revision))
                    dropped = (_HANDOVER.encode(), b"content-length")
                    message["headers"] = [each for each in message["headers"] if each[0] not in dropped]
            elif listener:
                message["more_body"] = True
            await send(message)

        await self._application(scope, receive, send_and_hold)
        if listener:
            await self._hold(listener, receive, send)

    def end_all(self) -> None:
        for listener in self._listeners:
            listener.end()

    async def _hold(self, listener: _Listener, receive: Receive, send: Send) -> None:
        self._listeners.add(listener)
        self._watcher = self._watcher or asyncio.create_task(self._watch())
        loop, hung_up = asyncio.get_running_loop(), asyncio.create_task(_disconnect(receive))
        hung_up.add_done_callback(listener.end)
        expiry = loop.call_later(uniform(*LIFETIME_SECONDS), listener.end)
        try:
            while True:
                heartbeat = loop.call_later(HEARTBEAT_SECONDS, listener.woken.set)
                await listener.woken.wait()
                heartbeat.cancel()
                listener.woken.clear()
                body = b"" if listener.ended else _event(listener.revision)
                await send({"type": "http.response.body", "body": body, "more_body": bool(body)})
                if not body:
                    return
        finally:
            self._listeners.discard(listener)
            hung_up.cancel()
            expiry.cancel()

    async def _watch(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while listeners := list(self._listeners):
                told = {(each.campaign_id, each.revision) for each in listeners}
                news = await loop.run_in_executor(self._thread, _read, told)
                for listener in listeners:
                    if news and (found := news.get(listener.campaign_id)):
                        _pass_on(listener, found)
                await asyncio.sleep(RETRY_SECONDS if news is None else POLL_SECONDS)
        finally:
            self._watcher = None
            self._thread.submit(lambda: connection.close())


def _pass_on(listener: _Listener, news: queries.News) -> None:
    if listener.member_id not in news.member_ids:
        listener.end()
    elif news.revision != listener.revision:
        listener.revision = news.revision
        listener.woken.set()


def _read(told: set[tuple[UUID, int]]) -> dict[UUID, queries.News] | None:
    try:
        return queries.news(told)
    except Error as error:
        logger.warning("Live updates cannot reach the database, and will try again: %s", type(error).__name__)
        connection.close()
        return None


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
