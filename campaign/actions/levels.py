from collections.abc import Mapping, Sequence
from uuid import UUID

from campaign import access
from campaign.actions import corrections, ledgers
from campaign.actions.ledgers import Reading
from campaign.journal import Change, action, gm_action
from campaign.models import PC, Audience, Part, Pick, SheetChange, Topic
from campaign.queries import sheet_changes, tries
from campaign.queries.levels import Picks
from rules import levels
from rules.refusals import Refusal


@gm_action("leveling up")
def level_up(
    change: Change, *, from_levels: Mapping[UUID, int], charisma: Mapping[UUID, int] | None = None
) -> None:
    """Raise each PC by one level. A new Charisma score counts for that level's picks."""
    if not from_levels:
        raise Refusal("Choose who gains a level.", field="pc_ids")
    for pc_id, seen in from_levels.items():
        pc = access.pc(change.viewer, pc_id)
        if pc.level != seen:
            raise Refusal(f"{pc.name} is already level {pc.level}. Have another look.")
        if pc.level == levels.TOP_LEVEL:
            raise Refusal(f"{pc.name} is at level {levels.TOP_LEVEL}, the highest.", rule="R6")
        grant(change, pc, pc.level + 1, (charisma or {}).get(pc_id, pc.charisma))


def grant(change: Change, pc: PC, level: int, charisma: int) -> None:
    """A level or Charisma gained in play."""
    _grow(change, pc, level, charisma, Reading.PLAY)
    if asked := sheet_changes.waiting(change.viewer).get(pc):
        _drop_what_is_granted(change, asked, pc)


@gm_action("answering a sheet change")
def answer_sheet_change(
    change: Change,
    pc_id: UUID,
    *,
    version: int,
    approve: bool,
    note: str = "",
    reading: Reading | None = None,
) -> None:
    pc = access.pc(change.viewer, pc_id)
    asked = sheet_changes.waiting(change.viewer).get(pc)
    if asked is None or asked.version != version:
        raise Refusal("This request has changed since you saw it. Have another look.")
    change.remove(asked)
    change.tell("sheet_change_answered", Topic.LEVELS, Audience.PC, pc, approved=approve, text=note)
    if approve:
        level = asked.level or pc.level
        _grow(change, pc, level, asked.charisma or pc.charisma, Reading.PLAY if level > pc.level else reading)


@action("spending picks", player_may_undo=True)
def spend_picks(change: Change, pc_id: UUID, *, npc_ids: Sequence[UUID]) -> None:
    """An NPC who is named twice takes two picks."""
    chosen = access.pairs(change.viewer, pc_id, npc_ids)
    pairs = [pair for pair in chosen for _ in range(npc_ids.count(pair.npc_id))]
    if not pairs:
        raise Refusal("Choose at least one NPC.", field="npc_ids")
    picks = Picks.of(change.viewer, pairs[0].pc)
    if len(pairs) > len(picks.unspent):
        raise Refusal(
            f"That is {len(pairs)} chosen, with {len(picks.unspent)} to spend.", rule="R6", field="npc_ids"
        )
    allotted = picks.to_spend_on(*(pair.npc_id for pair in pairs))
    for pair in pairs:
        if why := tries.why_out_of_reach(change.viewer, pair):
            raise Refusal(why, rule="R6", field="npc_ids")
        if not allotted.get(pair.npc_id):
            raise Refusal(f"{pair.npc.name} has had this level’s pick.", rule="R6", field="npc_ids")
        pick = change.edit(allotted[pair.npc_id].pop(0))
        pick.npc, pick.in_vain = pair.npc, bool(pair.npc.fate or pair.pc.fate)
        change.edit(pair).become(pair.bond.gaining(levels.POINTS_PER_PICK))
        change.tell("pick", Topic.LEVELS, Audience.PC, pair, level=pick.level, gained=levels.POINTS_PER_PICK)


@gm_action("correcting picks")
def correct_picks(change: Change, pc_id: UUID, *, unspent: int, reason: str) -> None:
    access.require_part(change.viewer, Part.BONDS)
    pc = access.pc(change.viewer, pc_id)
    held = sorted(Picks.of(change.viewer, pc).unspent, key=lambda pick: pick.level)
    for pick in held[unspent:]:
        change.remove(pick)
    for _ in range(unspent - len(held)):
        change.add(Pick(pc=pc, level=pc.level))
    corrections.tell(change, "corrected", pc, reason, changes=[["unspent picks", len(held), unspent]])


def _drop_what_is_granted(change: Change, asked: SheetChange, pc: PC) -> None:
    """A level left in a player's request would be a demotion once the PC has passed it."""
    level = asked.level if asked.level and asked.level > pc.level else None
    charisma = None if asked.charisma == pc.charisma else asked.charisma
    if level is None and charisma is None:
        change.remove(asked)
    elif (level, charisma) != (asked.level, asked.charisma):
        change.edit(asked)
        asked.level, asked.charisma, asked.version = level, charisma, change.revision


def _grow(change: Change, pc: PC, level: int, charisma: int, reading: Reading | None) -> None:
    change.edit(pc)
    before = {"level": pc.level, "charisma": pc.charisma}
    changes = [["Charisma", pc.charisma, charisma]] if charisma != pc.charisma else []
    if level < pc.level:
        changes.append(["level", pc.level, level])
    if changes:
        change.tell("sheet_edited", Topic.CHARACTERS, Audience.PC, pc, changes=changes)
    gained, pc.level, pc.charisma = range(pc.level + 1, level + 1), level, charisma
    # A level that was lost and won back has had its picks.
    rewarded = set(Pick.objects.filter(pc=pc, level__in=gained).values_list("level", flat=True))
    for each in gained:
        count = 0 if each in rewarded else levels.picks(charisma, change.campaign.house)
        for _ in range(count):
            change.add(Pick(pc=pc, level=each))
        change.tell("level_gained", Topic.LEVELS, Audience.PC, pc, level=each, picks=count)
    ledgers.follow_sheet(change, pc, reading=reading, **before)
