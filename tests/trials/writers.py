"""Players who keep acting through any fault, and retry what was not acknowledged with the same key."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from itertools import count
from threading import Event
from uuid import uuid4

from campaign.models import Line
from tests.trials.audit import audit

WRITERS = 4
NO_ANSWER = 0


class Writers:
    def __init__(self, table, port):
        self.table, self.port, self.stop = table, port, Event()
        self.acknowledged, self.statuses = [], []

    @contextmanager
    def writing(self):
        with ThreadPoolExecutor(WRITERS) as pool:
            working = [pool.submit(self._write, number) for number in range(WRITERS)]
            try:
                yield self
            finally:
                self.stop.set()
            for each in working:
                each.result()

    def until(self, status, times=1):
        start, deadline = len(self.statuses), time.monotonic() + 60
        while self.statuses[start:].count(status) < times:
            assert time.monotonic() < deadline, f"No {status} in a minute: {Counter(self.statuses[start:])}"
            time.sleep(0.005)

    def verify(self):
        """Each deed is told once for every PC, if it was acknowledged, and else once or not at all."""
        audit(self.table.campaign)
        told = Counter(
            Line.objects.filter(campaign=self.table.campaign, kind="deed").values_list(
                "data__text", flat=True
            )
        )
        assert set(told.values()) == {len(self.table.pcs)}, "A deed was half applied, or applied twice."
        assert told.keys() >= set(self.acknowledged), "An acknowledged deed is lost."
        return f"all {len(self.acknowledged):,} acknowledged actions are there, once and whole"

    def _write(self, writer):
        for number in count():
            deed = {"text": f"Deed {writer}-{number}", "key": uuid4(), "pc_ids": self.table.pcs, "points": 1}
            while (status := self._send(deed | {"npc_ids": self.table.npcs[number % 3]})) != 200:
                assert status in (NO_ANSWER, 503), status
                if self.stop.wait(0.05):
                    return
            self.acknowledged.append(deed["text"])
            if self.stop.is_set():
                return

    def _send(self, fields):
        try:
            status = self.table.gm.post(self.port, "record_deed", **fields).status
        except OSError, HTTPException:
            status = NO_ANSWER
        self.statuses.append(status)
        return status
