"""Takes in a request's body before a thread is given to it, so that slow senders cannot hold them all."""

import asyncio
import gc
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from campaign import limits
from campaign.web.live import Message, Receive, Send

LARGE = 1_000_000


class WholeBodies:
    def __init__(self, application: Callable[[Any, Any, Any], Awaitable[None]]) -> None:
        self._application = application
        # Reading a large body takes many times its size in memory.
        self._one_large = asyncio.Lock()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        length = int(dict(scope["headers"]).get(b"content-length", 0))
        # One that is too long is refused unread.
        if not 0 < length <= limits.UPLOAD_BYTES:
            return await self._application(scope, receive, send)
        with SpooledTemporaryFile(LARGE) as body:
            while body.tell() < length:
                if (message := await receive())["type"] == "http.disconnect":
                    return None
                body.write(message["body"])
            body.seek(0)
            if length < LARGE:
                return await self._application(scope, _replaying(body, length, receive), send)
            async with self._one_large:
                await self._application(scope, _replaying(body, length, receive), send)
                gc.collect()
        return None


def _replaying(body: IO[bytes], length: int, then: Receive) -> Receive:
    async def receive() -> Message:
        if not (chunk := body.read(LARGE)):
            return await then()
        return {"type": "http.request", "body": chunk, "more_body": body.tell() < length}

    return receive
