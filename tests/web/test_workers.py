import asyncio
import threading

import httpx

from campaign.web.workers import Workers


def threads_used(ask, work=lambda: None):
    def django(environ, start_response):
        work()
        start_response("200 OK", [])
        return [str(threading.get_ident()).encode()]

    async def serve():
        transport = httpx.ASGITransport(Workers(django, 3))
        async with httpx.AsyncClient(transport=transport, base_url="http://testserver") as client:
            return {response.text for response in await ask(client)}

    return len(asyncio.run(serve()))


def test_requests_that_come_one_by_one_share_a_thread():
    async def ask(client):
        return [await client.get("/") for _ in range(6)]

    assert threads_used(ask) == 1


def test_requests_that_overlap_take_every_thread_and_then_wait():
    together = threading.Barrier(3, timeout=10)
    assert threads_used(lambda client: asyncio.gather(*map(client.get, "/" * 6)), together.wait) == 3
