"""Whom each imported character is or becomes, and what that would change."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain
from typing import Any
from uuid import UUID

from campaign import access
from campaign.access import Viewer
from campaign.models import NPC, PC, Companion, RankScript
from campaign.models.imported import PACKED, Imported
from campaign.models.searching import folded
from campaign.queries import imported_values
from rules.leadership import FOLLOWER_LEVELS
from rules.levels import TOP_LEVEL

ANIMAL_MIND = 2
NAMESAKES_COMPARED = 10


class Becomes(StrEnum):
    PC = "pc"
    NPC = "npc"
    # A namesake, who leaves the one that they would have matched alone.
    NEW_NPC = "new_npc"
    COMPANION = "companion"
    FOLLOWER = "follower"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Choices:
    """What the importer has said in the preview. With `own_pc`, the one chosen as a PC is that PC."""

    becomes: Mapping[int, Becomes] = field(default_factory=dict)
    leader_id: UUID | None = None
    own_pc: UUID | None = None


@dataclass
class Landing:
    character: Imported
    becomes: Becomes
    origin: str
    # An unsaved row for someone new.
    row: PC | NPC
    options: tuple[Becomes, ...]
    master: PC | None = None
    role: Companion | None = None
    scripts: dict[int, RankScript] = field(default_factory=dict)

    @property
    def is_new(self) -> bool:
        return self.row._state.adding

    @property
    def values(self) -> dict[str, Any]:
        """The fields of the row that the file would change."""
        return _changes(self.character, self.row)

    @property
    def rank_values(self) -> dict[int, dict[str, Any]]:
        found = {
            rank: {name: value for name, value in given.items() if getattr(self.scripts[rank], name) != value}
            for rank, given in self.character.written_ranks.items()
            if isinstance(self.row, NPC)
        }
        return {rank: values for rank, values in found.items() if values}

    @property
    def differences(self) -> list[tuple[str, Any, Any]]:
        """Each as a name, what it is and what it would be."""
        values = self.values
        numbers = [
            (name, self.row.numbers.get(name, ""), new) for name, new in values.pop("numbers", {}).items()
        ]
        noted = dict(self.row.imported_notes if isinstance(self.row, NPC) else ())
        numbers += [(label, noted.get(label, ""), new) for label, new in values.pop("imported_notes", ())]
        found = [(name, getattr(self.row, name), new) for name, new in values.items()]
        found += [
            (f"rank {rank} {name}", getattr(self.scripts[rank], name), new)
            for rank, some in self.rank_values.items()
            for name, new in some.items()
        ]
        return found + [each for each in numbers if each[1] != each[2]]

    @property
    def stands_out(self) -> bool:
        """Whether the preview of a long list has to show it."""
        plain = self.becomes in (Becomes.NPC, Becomes.FOLLOWER) and (self.is_new or not self.differences)
        return bool(self.character.doubts) or not plain

    @property
    def why_not(self) -> str:
        character = self.character
        if self.becomes is Becomes.FOLLOWER and (character.level or 1) not in FOLLOWER_LEVELS:
            return f"{character.name} is above level {FOLLOWER_LEVELS[-1]}, which no follower is."
        if self.becomes is not Becomes.PC or not self.is_new:
            return ""
        if not (character.level and character.level <= TOP_LEVEL and character.abilities.get("Charisma")):
            return f"{character.name} needs a level from 1 to {TOP_LEVEL} and a Charisma score to be a PC."
        return ""


def _changes(character: Imported, row: PC | NPC) -> dict[str, Any]:
    given = imported_values.of(character, row)
    return {name: value for name, value in given.items() if getattr(row, name) != value}


def plan(viewer: Viewer, characters: Sequence[Imported], choices: Choices) -> list[Landing]:
    if choices.own_pc:
        return _for_one_pc(access.own_pc(viewer, choices.own_pc), characters, choices)
    access.require_gm(viewer)
    leader = access.master(viewer, choices.leader_id) if choices.leader_id else None
    known, seen, masters, landings = _Known(viewer), Counter[str](), dict[str, PC](), []
    for place, each in enumerate(characters):
        master = leader or (
            masters.get(each.master) if each.kind and viewer.campaign.uses_companions else None
        )
        # Namesakes in one file are told apart by their order.
        name = folded(f"{leader.id.hex if leader else each.master}/{each.name}")
        seen[name] += 1
        origin = each.origin or f"{name}/{seen[name]}"
        options = _options(each, master, leader, known.pc(origin, each), known.npc(origin, each, master))
        becomes = choices.becomes[place] if choices.becomes.get(place) in options else options[0]
        landing = known.land(each, becomes, origin, options, master)
        if isinstance(landing.row, PC) and becomes is Becomes.PC:
            masters[each.name] = landing.row
        landings.append(landing)
    _attach_scripts(landings)
    return landings


def _options(
    each: Imported, master: PC | None, leader: PC | None, pc: PC | None, npc: NPC | None
) -> tuple[Becomes, ...]:
    """The first is Troth's own choice."""
    if leader:
        return Becomes.FOLLOWER, Becomes.NOTHING
    if master:
        return Becomes.COMPANION, Becomes.NPC, Becomes.NOTHING
    as_npc = (Becomes.NPC, Becomes.NEW_NPC) if npc else (Becomes.NPC,)
    if pc and each.role == "npc" and not pc.origin.startswith(each.role):
        # A list of NPCs may name the party too, and must not overwrite a sheet.
        return (*as_npc, Becomes.PC, Becomes.NOTHING) if npc else (Becomes.NOTHING, *as_npc, Becomes.PC)
    # A stat block does not say, but an NPC's has a CR.
    said = each.role == "pc" or not (each.role or each.cr)
    person = (
        each.abilities.get("Charisma") and each.abilities.get("Intelligence", ANIMAL_MIND + 1) > ANIMAL_MIND
    )
    if pc or (said and person and each.level and not each.master and not npc):
        return Becomes.PC, *as_npc, Becomes.NOTHING
    return *as_npc, Becomes.PC, Becomes.NOTHING


def _for_one_pc(pc: PC, characters: Sequence[Imported], choices: Choices) -> list[Landing]:
    """The one of their name, or else the first."""
    chosen = [place for place, becomes in choices.becomes.items() if becomes is Becomes.PC]
    named = [place for place, each in enumerate(characters) if folded(each.name) == folded(pc.name)]
    own = (chosen or named or [0])[0]
    return [
        Landing(each, Becomes.PC if place == own else Becomes.NOTHING, pc.origin, pc, ())
        for place, each in enumerate(characters)
    ]


class _Known:
    """The campaign's characters, by where they came from and by name. Each is matched at most once."""

    def __init__(self, viewer: Viewer) -> None:
        npcs = list(NPC.objects.filter(campaign=viewer.campaign.id).order_by("-archived", "-id"))
        self.roles = {role.npc_id: role for role in Companion.objects.filter(campaign=viewer.campaign.id)}
        self.pcs = {folded(pc.name): pc for pc in viewer.party} | {
            pc.origin: pc for pc in viewer.party if pc.origin
        }
        self.by_origin = {f"{PACKED}{npc.id.hex}": npc for npc in npcs} | {
            npc.origin: npc for npc in npcs if npc.origin
        }
        self.by_name = defaultdict[tuple[UUID | None, str], list[NPC]](list)
        for npc in reversed(npcs):
            role = self.roles.get(npc.id)
            for master_id in ([role.pc_id] if role else []) + ([] if npc.background else [None]):
                self.by_name[master_id, npc.sort_name].append(npc)
        self.taken: set[UUID] = set()

    def pc(self, origin: str, each: Imported) -> PC | None:
        found = self.pcs.get(each.role + origin) or self.pcs.get(folded(each.name))
        return found if found and found.id not in self.taken else None

    def npc(self, origin: str, each: Imported, master: PC | None) -> NPC | None:
        """Of namesakes, one who is just as the file says, in case a row has been moved or deleted."""
        named = self.by_name[master.id if master else None, folded(each.name)][:NAMESAKES_COMPARED]
        free = [npc for npc in (self.by_origin.get(origin), *named) if npc and npc.id not in self.taken]
        same = (npc for npc in free if len(named) > 1 and not each.origin and not _changes(each, npc))
        return next(chain(same, free), None)

    def land(
        self, each: Imported, becomes: Becomes, origin: str, options: tuple[Becomes, ...], master: PC | None
    ) -> Landing:
        row: PC | NPC
        if becomes is Becomes.PC:
            row = self.pc(origin, each) or PC(name=each.name)
            origin = each.role + origin
        else:
            row = (becomes is not Becomes.NEW_NPC and self.npc(origin, each, master)) or NPC(name=each.name)
        self.taken.add(row.id)
        serves = becomes in (Becomes.COMPANION, Becomes.FOLLOWER)
        # A namesake must not take over the other's place in the next import.
        origin = "" if becomes is Becomes.NEW_NPC else origin
        return Landing(
            each, becomes, origin, row, options, master if serves else None, self.roles.get(row.id)
        )


def _attach_scripts(landings: list[Landing]) -> None:
    writing = [each for each in landings if each.character.written_ranks]
    rows = RankScript.objects.filter(npc__in=[each.row.id for each in writing if not each.is_new])
    stored = {(row.npc_id, row.rank): row for row in rows}
    for each in writing:
        for rank in each.character.written_ranks:
            each.scripts[rank] = stored.get((each.row.id, rank)) or RankScript(npc_id=each.row.id, rank=rank)
