"""Quick requests take turns. Threads that compete for Python's one interpreter take twice as long in all."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from campaign.web.live import Message, Receive, Send

# After this a request goes on beside the others, so that an import or a password's hashing holds nobody up.
TURN_SECONDS = 0.05


class Turns:
    def __init__(self, application: Callable[[Any, Any, Any], Awaitable[None]], at_once: int) -> None:
        self._application, self._at_once = application, at_once
        self._waiting: dict[asyncio.AbstractEventLoop, asyncio.Semaphore] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if (loop := asyncio.get_running_loop()) not in self._waiting:
            self._waiting = {loop: asyncio.Semaphore(self._at_once)}
        turns = self._waiting[loop]
        await turns.acquire()
        over = loop.create_future()
        over.add_done_callback(lambda _: turns.release())
        timer = loop.call_later(TURN_SECONDS, over.cancel)
        try:
            await self._application(scope, receive, send)
        finally:
            timer.cancel()
            over.cancel()
