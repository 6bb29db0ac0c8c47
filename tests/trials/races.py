"""32 clients at once, half on the pages and half on the API. PostgreSQL has two server processes."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier
from uuid import uuid4

from campaign.models import Entry, Request, Spend
from tests.trials.audit import audit
from tests.trials.table import Table

CLIENTS, ROUNDS = 32, 10


def run(rig):
    table, statuses = Table(), Counter()
    ports = [rig.serve().port for _ in range(2 if rig.postgres else 1)]

    def race(*moves, effects=1):
        """Gives the last entry that was made."""
        start, before = Barrier(CLIENTS), audit(table.campaign)

        def client(number):
            start.wait()
            return moves[number % len(moves)](ports[number // len(moves) % len(ports)]).status

        with ThreadPoolExecutor(CLIENTS) as pool:
            statuses.update(seen := Counter(pool.map(client, range(CLIENTS))))
        assert max(seen) < 500, rig.log
        assert effects in (None, audit(table.campaign) - before), seen
        return Entry.objects.filter(campaign=table.campaign).latest("revision")

    for number in range(1, ROUNDS + 1):
        contested(table, race, number)
        race(*melee(table, Random(number)), effects=None)
    assert not rig.log
    return (
        f"{statuses.total():,} requests to {len(ports)} process(es), no server error;"
        f" each of {ROUNDS * 9} contests had one effect; {audit(table.campaign):,} entries equal the tables"
    )


def contested(table, race, number):
    gm, pc, npc, key = table.gm, table.pcs[0], table.npcs[number], uuid4()
    player, gift = table.players[pc], {"text": "A pie.", "check": "Diplomacy"}

    def either(seat, form, path, body, **fields):
        return race(
            lambda port: seat.post(port, *form, **body | fields), lambda port: seat.api(port, path, body)
        )

    race(lambda port: player.post(port, "claim_deed", pc, table.npcs[0], text="Twice?", key=key))
    race(
        lambda port: gm.api(
            port, f"/characters/{pc}/honor/adjust", {"points": 5, "reason": "Once."}, str(key)
        )
    )
    version = either(player, ("send_gift", pc, npc), f"/pcs/{pc}/bonds/{npc}/gifts", gift).revision
    asked = Request.objects.get(version=version).id
    rating = {"version": version, "quality": "good", "die": 15}
    rated = either(gm, ("rate_gift", asked), f"/requests/{asked}/rate", rating, quality=4)
    either(gm, ("undo", rated.id), f"/journal/{rated.id}/undo", {})
    either(player, ("ask_to_spend", pc), f"/pcs/{pc}/honor/spends", {"purchase": "skill", "skill": "Bluff"})
    spend = Spend.objects.get(state="waiting").id
    either(gm, ("grant_purchase", spend), f"/spends/{spend}/grant", {"cost": 1})
    either(gm, ("start_session",), "/session/start", {"after": number})
    either(gm, ("advance",), "/milestone/advance", {"from_number": number})


def melee(table, random):
    """Deeds, honor, new characters, undos and reading, all on the same few rows."""
    gm, pcs = table.gm, list(map(str, table.pcs))

    def deed(port):
        return gm.api(port, "/deeds", {"pc_ids": pcs, "points": {str(table.npcs[0]): 1}})

    def undone(answer, port):
        return (
            gm.api(port, f"/journal/{answer.json['entry']['id']}/undo", {})
            if answer.status == 200
            else answer
        )

    def passing_pc(port):
        added = gm.api(port, "/pcs", {"name": uuid4().hex, "level": 1, "charisma": 10})
        gm.api(
            port, f"/pcs/{added.json['added'][0]['id']}/bonds/{table.npcs[0]}/deeds", {"text": "Passing by."}
        )
        return gm.api(port, f"/journal/{added.json['entry']['id']}/undo", {"seen": 10**9})

    def reading(seat, path=""):
        return lambda port: max(seat.page(port, path) for _ in range(5))

    return [
        deed,
        lambda port: undone(deed(port), port),
        lambda port: gm.post(port, "adjust_honor", pcs[0], points=random.choice((-1, 1)), reason="Talk."),
        passing_pc,
        reading(gm),
        reading(gm, gm.url("party")),
        reading(table.players[table.pcs[0]]),
    ]
