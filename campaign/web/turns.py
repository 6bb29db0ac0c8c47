"""Quick requests take turns. Threads that compete for Python's one interpreter take far longer in all."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from typing import Any

from campaign.web.live import Message, Receive, Send

# After this a request goes on beside the others, so that an import or a password's hashing holds nobody up.
TURN_SECONDS = 0.05
# A page sends this when it refetches itself.
_REFRESH = b"troth-shown"


class Turns:
    def __init__(self, application: Callable[[Any, Any, Any], Awaitable[None]], at_once: int) -> None:
        self._application, self._at_once = application, at_once
        self._lines: dict[asyncio.AbstractEventLoop, list[asyncio.Semaphore]] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if (loop := asyncio.get_running_loop()) not in self._lines:
            self._lines = {loop: [asyncio.Semaphore(self._at_once + extra) for extra in (0, 1)]}
        everyone, refreshes = self._lines[loop]
        # Refreshes wait in a line of their own first, so on a busy server a tap passes nearly all of them.
        refreshing = scope["method"] == "GET" and _REFRESH in dict(scope["headers"])
        with ExitStack() as turn:
            for line in (refreshes, everyone) if refreshing else (everyone,):
                await line.acquire()
                turn.callback(line.release)
            turn.callback(loop.call_later(TURN_SECONDS, turn.close).cancel)
            await self._application(scope, receive, send)
