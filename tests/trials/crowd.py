"""Many tables on one process. Each browser holds a stream, and refetches its page as a real one does."""

import asyncio
import gzip
import re
import resource
from collections import Counter
from random import Random
from statistics import median, quantiles
from time import perf_counter

from tests.trials.table import Table

CAMPAIGNS, PER_SECOND, SECONDS = 200, 20, 60
UPDATES = 4 * PER_SECOND * SECONDS
MOST_MB = 250


async def opened(port, method, path, body, headers):
    """A general client would take most of the second core, and be measured too."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    headers = {"Host": "127.0.0.1", "Connection": "close", "Accept-Encoding": "gzip", **headers}
    lines = [
        f"{method} {path} HTTP/1.1",
        *map(": ".join, headers.items()),
        f"Content-Length: {len(body)}",
        "",
        body,
    ]
    writer.write("\r\n".join(lines).encode())
    return int((await reader.readline()).split()[1]), reader, writer


class Crowd:
    def __init__(self, tables, port):
        self.tables, self.port, self.listening = tables, port, 0
        self.statuses, self.unseen, self.delays, self.answers = Counter(), {}, [], []

    async def request(self, *request):
        status, reader, writer = await opened(self.port, *request)
        answer = await reader.read()
        writer.close()
        self.statuses[status] += 1
        return answer.partition(b"\r\n\r\n")[2]

    async def browse(self, seat):
        cookie, unseen = {"Cookie": seat.cookie}, self.unseen.setdefault(seat, [])
        _, stream, _writer = await opened(self.port, "GET", seat.url("stream"), "", cookie)
        self.listening += 1
        async for line in stream:
            # As in live.js, a revision that the page already shows is ignored.
            if line.startswith(b"data:") and unseen and unseen[0][0] <= int(line.split()[1]):
                page = await self.request("GET", seat.home, "", cookie | {"Troth-Shown": ""})
                shown = int(re.search(rb'data-revision="(\d+)"', gzip.decompress(page))[1])
                while unseen and unseen[0][0] <= shown:
                    self.delays.append(perf_counter() - unseen.pop(0)[1])

    async def act(self, table, turn):
        """A player's deed, which the GM and the other three all hear of."""
        pc, npc = table.pcs[turn % 4], table.npcs[turn % len(table.npcs)]
        table.campaign.revision += 1
        for seat in {table.gm, *table.players.values()} - {table.players[pc]}:
            self.unseen[seat].append((table.campaign.revision, perf_counter()))
        began = perf_counter()
        await self.request("POST", *table.players[pc].form("claim_deed", pc, npc, text="I mended the net."))
        self.answers.append(perf_counter() - began)

    async def play(self, server):
        seats = [seat for table in self.tables for seat in (table.gm, *table.players.values())]
        async with asyncio.TaskGroup() as browsers:
            for number, seat in enumerate(seats):
                browsers.create_task(self.browse(seat))
                while self.listening < number - 50:
                    await asyncio.sleep(0.01)
            for seat in (self.tables[0].gm, *self.tables[0].players.values()):
                await self.request("GET", seat.home, "", {"Cookie": seat.cookie})
            random, began, used = Random(0), perf_counter(), server.cpu_seconds
            async with asyncio.TaskGroup() as actions:
                for turn in range(PER_SECOND * SECONDS):
                    await asyncio.sleep(began + turn / PER_SECOND - perf_counter())
                    actions.create_task(self.act(random.choice(self.tables), turn))
            async with asyncio.timeout(SECONDS):
                while len(self.delays) < UPDATES:
                    await asyncio.sleep(0.1)
            self.busy = (server.cpu_seconds - used) / (perf_counter() - began)
            self.peak_mb, stopping = server.peak_mb, perf_counter()
            server.process.terminate()
        server.process.wait()
        self.stopped_in = perf_counter() - stopping


def spread(seconds):
    return f"median {median(seconds):.2f} s, 99th percentile {quantiles(seconds, n=100)[-1]:.2f} s"


def run(rig):
    tables = [Table() for _ in range(CAMPAIGNS)]
    for table in tables:
        table.campaign.refresh_from_db()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    # The server starts with the usual limit of open files, which this many streams would pass.
    resource.setrlimit(resource.RLIMIT_NOFILE, (1_024, most))
    server = rig.serve()
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    asyncio.run((crowd := Crowd(tables, server.port)).play(server))

    seen = (
        f"{crowd.listening:,} streams, {PER_SECOND * SECONDS:,} actions and"
        f" {crowd.statuses.total():,} requests in {SECONDS} s; peak {crowd.peak_mb} MB;"
        f" {crowd.busy:.0%} of a core;"
        f" an action's answer: {spread(crowd.answers)}; another browser's new page: {spread(crowd.delays)};"
        f" stopped in {crowd.stopped_in:.1f} s"
    )
    assert (crowd.statuses.keys(), rig.log, len(crowd.delays)) == ({200}, "", UPDATES), seen
    assert crowd.peak_mb < MOST_MB, seen
    return f"no error; {seen}"
