"""The written part of the sample: story.toml, played through."""

from collections import Counter
from typing import Any

from campaign.actions import bonds, clock, deeds, gifts, levels, npc_ties, story
from campaign.models import RequestKind
from campaign.queries.levels import Picks
from campaign.sample import companions, contacts, honor
from campaign.sample.table import CAST, Table
from rules.bonds import Affinity
from rules.gifts import Quality
from rules.rank_ups import Option, Step
from rules.skills import Check

LEVEL_UPS_AT = (3, 6)
DAYS_PER_MILESTONE = 9


def introduce(table: Table) -> None:
    for pc in CAST["pcs"]:
        table.add_pc(**pc)
    for npc in CAST["npcs"]:
        table.add_npc(**{name: value for name, value in npc.items() if name not in ("ranks", "affinity")})
        npc_id = table.ids[npc["name"]]
        for rank in npc.get("ranks", ()):
            story.write_rank(
                table.as_gm(), npc_id, **rank | {"steps": [_step(step) for step in rank["steps"]]}
            )
        for pc, affinity in npc.get("affinity", {}).items():
            bonds.set_terms(table.as_gm(), table.ids[pc], npc_id, affinity=int(Affinity[affinity.upper()]))
    for tie in CAST["ties"]:
        labels = {name: tie.get(name, "") for name in ("label", "secret_label")}
        npc_ties.add_tie(table.as_gm(), table.ids[tie["npc"]], other_id=table.ids[tie["other"]], **labels)
    honor.introduce(table)


def play(table: Table) -> None:
    first, *later = CAST["milestones"]
    present = table.look().clock
    companions.introduce(table)
    clock.set_milestone(table.as_gm(), chapter=present.chapter, position=present.position, name=first)
    for number, following in enumerate(later, 1):
        _play_milestone(table, number)
        honor.play_milestone(table, number)
        table.advance(following)
        table.pass_time(DAYS_PER_MILESTONE)
    for note in CAST["notes"]:
        story.write_note(
            table.as_player(note["pc"]), table.ids[note["pc"]], table.ids[note["npc"]], text=note["text"]
        )
    for each in CAST["labels"]:
        pair = table.ids[each["pc"]], table.ids[each["npc"]]
        bonds.set_label(table.as_player(each["pc"]), *pair, text=each["label"], agreed=True)
    contacts.play(table)
    companions.play(table)
    honor.leave_waiting(table)
    _leave_waiting(table)


def _step(written: dict[str, Any]) -> Step:
    return Step(
        tuple(Option(Check.named(check["name"]), check["dc"]) for check in written["checks"]), written["line"]
    )


def _play_milestone(table: Table, number: int) -> None:
    for deed in (each for each in CAST["deeds"] if each["milestone"] == number):
        points = {table.ids[npc]: amount for npc, amount in deed["points"].items()}
        deeds.record_deed(
            table.as_gm(), pc_ids=[table.ids[pc] for pc in deed["pcs"]], points=points, text=deed["text"]
        )
    if number in LEVEL_UPS_AT:
        _level_up(table, spend=number != LEVEL_UPS_AT[-1])
    for gift in (each for each in CAST["gifts"] if each["milestone"] == number):
        asked = table.send_gift(gift["pc"], gift["npc"], gift["text"], gift["check"])
        rating = gifts.Rating(Quality[gift["quality"].upper()])
        if entry := gifts.rate_gift(table.as_gm(), asked.id, version=asked.version, rating=rating):
            line = entry.lines.get(kind="gift")
            story.reply(table.as_gm(), line.id, text=gift["liked" if line.data["gained"] else "missed"])
        table.rank_up_if_ready(gift["pc"], gift["npc"])


def _level_up(table: Table, *, spend: bool) -> None:
    party = [pc for pc in table.look().party if pc.name in {each["name"] for each in CAST["pcs"]}]
    levels.level_up(table.as_gm(), from_levels={pc.id: pc.level for pc in party})
    for pc in party if spend else ():
        friends = Counter(gift["npc"] for gift in CAST["gifts"] if gift["pc"] == pc.name)
        if chosen := [
            table.ids[npc] for npc, _ in friends.most_common(len(Picks.of(table.look(), pc).unspent))
        ]:
            levels.spend_picks(table.as_player(pc.name), pc.id, npc_ids=chosen)


def _leave_waiting(table: Table) -> None:
    for each in CAST["waiting"]:
        pc, npc = each["pc"], each["npc"]
        if each["kind"] == RequestKind.GIFT:
            table.send_gift(pc, npc, each["text"], each["check"])
        else:
            deeds.claim_deed(table.as_player(pc), table.ids[pc], table.ids[npc], text=each["text"])
    busy = {(each["pc"], each["npc"]) for each in CAST["waiting"]}
    written = [(pc["name"], npc["name"]) for pc in CAST["pcs"] for npc in CAST["npcs"] if "ranks" in npc]
    ready = [pair for pair in written if pair not in busy and table.may(RequestKind.RANK_UP, *pair)]
    if ready:
        table.ask_rank_up(*max(ready, key=lambda pair: table.rank_of(*pair)))
