"""Generated characters and earlier chapters, which bring the sample up to a given size."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from campaign.actions import contacts, gifts, honor_events
from campaign.models import Request, Status
from campaign.queries.honor_events import Deed
from campaign.sample.contacts import run_task
from campaign.sample.table import CAST, Table
from rules.gifts import Quality
from rules.honor_codes import Reason
from rules.refusals import Refusal

WORDS = CAST["padding"]
GIFTS_PER_PC_AND_MILESTONE = 6
CLOSE_FRIENDS = 8
PARTY_EVENTS = ("general_06", "general_09", "general_09", "general_09", "general_10")


@dataclass(frozen=True)
class Size:
    pcs: int
    npcs: int
    entries: int


SIZES = {"usual": Size(6, 60, 2_000), "large": Size(12, 600, 20_000)}
# About what the written story adds afterward.
STORY_ENTRIES = 310
STORY_COMPANIONS = len(CAST["companions"]["early"] + CAST["companions"]["late"])


def pad(table: Table, size: Size) -> None:
    random = table.random
    names = [" ".join(each) for each in product(WORDS["given_names"], WORDS["family_names"])]
    random.shuffle(names)
    pcs = [pc["name"] for pc in CAST["pcs"]]
    while len(pcs) < size.pcs:
        # One first name each, since accounts are named after them.
        name = next(name for name in names if not any(pc.split()[0] == name.split()[0] for pc in pcs))
        names.remove(name)
        table.add_pc(**random.choice(CAST["pcs"]) | {"name": name})
        pcs.append(name)
    npcs = names[: size.npcs - len(CAST["npcs"]) - STORY_COMPANIONS]
    for name in npcs:
        place = random.choice(WORDS["places"])
        table.add_npc(
            name=name,
            title=random.choice(WORDS["titles"]),
            tags=[place],
            description=f"Of {place}.",
            met=True,
        )
    friends = {pc: random.sample(npcs, min(CLOSE_FRIENDS, len(npcs))) for pc in pcs}
    _give_contacts(table, friends)
    while table.look().campaign.revision < size.entries - STORY_ENTRIES:
        for pc in pcs:
            for _ in range(GIFTS_PER_PC_AND_MILESTONE):
                _court(table, pc, random.choice(random.choice((friends[pc], npcs))))
        deed = Deed([table.ids[pc] for pc in pcs], [Reason(random.choice(PARTY_EVENTS))])
        honor_events.record_honor(table.as_gm(), deed=deed)
        table.advance()
        table.pass_time(random.randint(1, 20))


def _give_contacts(table: Table, friends: dict[str, list[str]]) -> None:
    trusts = {
        (table.ids[pc], table.ids[npc]): table.random.randint(1, 5) for pc in friends for npc in friends[pc]
    }
    contacts.set_trusts(table.as_gm(), trusts=trusts)
    for pc, (npc, *_) in friends.items():
        contacts.edit_profile(table.as_gm(), table.ids[npc], contact_type="gossip", numbers={"Diplomacy": 1})
        errand = {
            "text": "Ask around.",
            "risk": 1,
            "cr": "1",
            "check": "Diplomacy",
            "die": 15,
            "report": "Not much.",
        }
        run_task(table, {"pc": pc, "npc": npc, **errand})


def _court(table: Table, pc: str, npc: str) -> None:
    # Being refused now and then is much quicker than asking first each time.
    with suppress(Refusal):
        asked = table.send_gift(pc, npc, table.random.choice(WORDS["gifts"]), "Diplomacy", then_rank_up=True)
        rating = gifts.Rating(table.random.choice((Quality.ACCEPTABLE, Quality.GOOD, Quality.PERFECT)))
        gifts.rate_gift(table.as_gm(), asked.id, version=asked.version, rating=rating)
        for following in Request.objects.filter(pc=asked.pc_id, npc=asked.npc_id, status=Status.WAITING):
            table.answer_rank_up(following)
