"""The threads that run Django. The one that finished last goes next.

A pool takes its threads in rotation. Each has its own database connection, so every request would find
cold caches and statements that its connection has not yet prepared.
"""

import asyncio
from typing import Any

from a2wsgi import WSGIMiddleware

from campaign.web.live import Message, Receive, Send


class Workers:
    def __init__(self, django: Any, count: int) -> None:
        self._idle = asyncio.LifoQueue[Any]()
        for _ in range(count):
            self._idle.put_nowait(WSGIMiddleware(django, workers=1))

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        worker = await self._idle.get()
        try:
            await worker(scope, receive, send)
        finally:
            self._idle.put_nowait(worker)
