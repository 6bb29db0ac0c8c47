"""Characters from a file. Importing again updates them, and leaves bonds, trust and honor alone."""

from collections import Counter
from collections.abc import Sequence

from campaign import access, limits
from campaign.access import Tie
from campaign.actions import contacts, ledgers, levels, npcs, pcs, portraits
from campaign.journal import Change, action, revise
from campaign.models import (
    NPC,
    PC,
    Audience,
    Companion,
    Contact,
    HonorLedger,
    Leadership,
    Relationship,
    Topic,
    Track,
)
from campaign.models.imported import Imported
from campaign.queries import imports as queries
from campaign.queries import leadership
from campaign.queries.imports import Becomes, Choices, Landing
from rules.companions import NATURES, Growth, Kind
from rules.leadership import FOLLOWER_TRUST
from rules.levels import TOP_LEVEL
from rules.refusals import Refusal


@action("an import", player_may_undo=True)
def import_characters(change: Change, *, characters: Sequence[Imported], choices: Choices) -> None:
    landings = [
        each
        for each in queries.plan(change.viewer, characters, choices)
        if each.becomes is not Becomes.NOTHING
    ]
    if why := next((each.why_not for each in landings if each.why_not), ""):
        raise Refusal(why, field="file")
    new = Counter(type(each.row) for each in landings if each.is_new)
    npcs.require_room(change, new[NPC], "file")
    pcs.require_room(change, new[PC], "file")
    changed = [each for each in landings if each.is_new or each.differences]
    names, added = [each.character.name for each in changed[: npcs.NAMES_TOLD]], sum(new.values())
    about, audience = (landings[0].row, Audience.PC) if choices.own_pc and landings else (None, Audience.GM)
    change.tell("imported", Topic.CHARACTERS, audience, about, count=len(changed), names=names, added=added)
    scored = HonorLedger.objects.filter(
        npc__in=[each.row.id for each in changed if not each.is_new], length__gt=0
    )
    honor, followers = {ledger.npc_id: ledger for ledger in scored}, []
    for each in landings:
        if isinstance(each.row, PC):
            _land_pc(change, each, each.row)
            continue
        _land_npc(change, each, each.row, honor.get(each.row.id))
        if (
            each.master
            and (pair := _serve(change, each, each.master, each.row))
            and each.becomes is Becomes.FOLLOWER
        ):
            followers.append(Tie(pair, Contact(pc=pair.pc, npc=pair.npc)))
    if followers:
        contacts.enlist(change, followers, FOLLOWER_TRUST)


def _land_pc(change: Change, landing: Landing, pc: PC) -> None:
    values = landing.values
    if landing.is_new:
        pc.origin = landing.origin
        for name, value in values.items():
            setattr(pc, name, value)
        pcs.welcome(change, pc)
    else:
        wishes = {name: values.pop(name) for name in pcs.GUARDED if name in values}
        pcs.update(change, pc, values)
        if values or wishes:
            revise(change, pc, {"origin": landing.origin}, None)
        if wishes and change.viewer.is_gm:
            levels.grant(change, pc, wishes.get("level", pc.level), wishes.get("charisma", pc.charisma))
        elif not change.viewer.is_gm:
            # What an earlier file asked for, and this one does not, is no longer wanted.
            given = {
                "level": landing.character.level,
                "charisma": landing.character.abilities.get("Charisma"),
            }
            pcs.ask(change, pc, {name: wishes.get(name) for name, value in given.items() if value})
    _ready_to_lead(change, landing, pc)


def _ready_to_lead(change: Change, landing: Landing, pc: PC) -> None:
    """The alignment is kept for when the feat comes. Once it is held, the scores are the GM's to change."""
    leads, alignment = landing.character.leadership and change.viewer.is_gm, landing.character.alignment
    if leads or alignment:
        feat = Leadership(pc=pc) if landing.is_new else leadership.retinue(change.viewer, pc).feat
        if not feat.held:
            change.edit(feat).held, feat.alignment = leads, alignment or feat.alignment


def _land_npc(change: Change, landing: Landing, npc: NPC, ledger: HonorLedger | None) -> None:
    ranks, picture = landing.rank_values, landing.character.portrait
    if len((values := landing.values).get("numbers", ())) > limits.SHEET_NUMBERS:
        raise Refusal(f"{npc.name} would have over {limits.SHEET_NUMBERS} numbers.", field="file")
    if landing.is_new:
        change.add(npc)
    if landing.is_new or values or ranks:
        revise(change, npc, values | {"origin": landing.origin}, None)
    for rank, written in ranks.items():
        revise(change, landing.scripts[rank], written, None)
    if picture and not npc.portrait_id:
        portraits.hang(change, npc, portraits.Picture(*picture))
    if ledger and "cr" in values:
        ledger.npc = npc
        ledgers.follow_cr(change, ledger, npc)


def _serve(change: Change, landing: Landing, master: PC, npc: NPC) -> Relationship | None:
    """Gives the pair's row, if this makes them a companion. One who has a role already keeps it."""
    character, role, pair = landing.character, landing.role, None
    kind = Kind.FOLLOWER if landing.becomes is Becomes.FOLLOWER else character.kind or Kind.MINION
    if role is None:
        role = change.add(Companion(pc=master, npc=npc, kind=kind.value, settled_at=master.level))
        role.control, role.level = NATURES[kind].control, int(kind is Kind.FOLLOWER)
        pair = (
            Relationship(pc=master, npc=npc)
            if landing.is_new
            else access.relationships(change.viewer, [(master, npc)])[0]
        )
        change.edit(pair).met = True
    if landing.is_new:
        npc.background = kind is Kind.FOLLOWER
        npc.track = (Track.OPEN if NATURES[kind].person else Track.NONE).value
    by_class = role.nature.growth in (Growth.NONE, Growth.COHORT)
    one_class = character.classes[0][0] if len(character.classes) == 1 else character.class_line
    given = {
        "race": character.race,
        "gender": character.gender,
        "classes": by_class and one_class,
        **{name: " ".join(character.texts.get(name, "").split()) for name in ("profession", "base")},
    }
    numbers = {
        "level": by_class and min(character.level or 0, TOP_LEVEL),
        "alignment": character.alignment,
        "numbers": role.numbers | character.abilities,
        "max_hp": character.hp,
        "bab": character.bab,
    }
    values = {name: text[: limits.NAME] for name, text in given.items() if isinstance(text, str)} | numbers
    revise(change, role, {name: value for name, value in values.items() if value}, None)
    return pair
