"""NPC packs: what a GM wrote for some NPCs, without anyone's progress, as one JSON file."""

from base64 import b64encode
from collections.abc import Collection
from io import BytesIO
from typing import Any
from uuid import UUID

lazy from pydantic import ValidationError

from campaign import access, limits
from campaign.access import Viewer
from campaign.models import NPC, Portrait, RankScript
from campaign.models.imported import PACKED, Imported
from campaign.transfer import pictures
from campaign.transfer.typed import plain
from rules.bonds import checked_figures
from rules.contact_tables import TYPES
from rules.honor import CRS
from rules.refusals import Refusal
from rules.sheets import checked_number
from rules.skills import Check, CheckKind
lazy from campaign.transfer.pack_shapes import Pack, PackedNPC, PackedRank

MARK = "troth_pack"


def write(viewer: Viewer, npc_ids: Collection[UUID], *, with_notes: bool) -> bytes:
    access.require_gm(viewer)
    npcs = {npc.id: npc for npc in access.these_npcs(viewer, npc_ids)}
    portraits = Portrait.objects.filter(id__in=[npc.portrait_id for npc in npcs.values() if npc.portrait_id])
    faces: dict[UUID | None, Any] = dict(portraits.values_list("id", "large"))
    packed = {}
    for npc in npcs.values():
        own = {name: getattr(npc, name) for name in PackedNPC.model_fields if hasattr(npc, name)}
        worked_out = _worked_out(npc, faces.get(npc.portrait_id), with_notes)
        packed[npc.id] = PackedNPC.model_validate(own | worked_out)
    for script in RankScript.objects.filter(npc__in=npcs).order_by("rank"):
        packed[script.npc_id].ranks.append(PackedRank.model_validate(script))
    return Pack(troth_pack=1, npcs=list(packed.values())).model_dump_json(indent=1).encode()


def _worked_out(npc: NPC, picture: bytes | None, with_notes: bool) -> dict[str, Any]:
    written = filter(None, (npc.notes, *map(": ".join, npc.imported_notes)))
    notes = "\n\n".join(written)[: limits.TEXT] if with_notes else ""
    key = npc.origin if npc.origin.startswith(PACKED) else f"{PACKED}{npc.id.hex}"
    return {"key": key, "notes": notes, "picture": picture and b64encode(picture)}


def read(text: str) -> list[Imported]:
    try:
        return [_unpacked(each) for each in Pack.model_validate_json(text).npcs]
    except ValidationError as error:
        place, message = error.errors()[0]["loc"], error.errors()[0]["msg"]
        if place == (MARK,):
            raise Refusal("This pack is from a newer Troth. Update this one first.", field="file") from None
        where = f" at {'/'.join(map(str, place))[: limits.LINE]}" if place else ""
        raise Refusal(f"This pack is damaged{where}: {message}.", field="file") from None
    except Refusal as refusal:
        raise Refusal(f"This pack is damaged. {refusal.message}", field="file") from None


def _unpacked(npc: PackedNPC) -> Imported:
    if not (name := plain(npc.name)):
        raise Refusal("An NPC has no name.")
    found = Imported(name, "npc", level=npc.level, cr=npc.cr if npc.cr in CRS else None)
    found.origin = npc.key if npc.key.startswith(PACKED) else ""
    texts = npc.model_dump(include={"title", "description", "likes", "dislikes", "notes"})
    found.texts = {key: text for key, text in (texts | {"tags": ", ".join(npc.tags)}).items() if text}
    found.fields = npc.model_dump(mode="json", include={"track", "heroic", "gear_gp", "minimum_risk"})
    found.fields["name"] = name
    found.fields["figures"] = npc.figures and list(checked_figures(npc.figures))
    found.fields["numbers"] = dict(checked_number(*each) for each in npc.numbers.items())
    for key in ("contact_type", "pariah_aid"):
        if (kind := getattr(npc, key)) in TYPES:
            found.fields[key] = kind
        elif kind:
            found.doubts.append(
                f"The contact type “{kind}” is not one of the printed ones, and was left out."
            )
    for check in (check for rank in npc.ranks for step in rank.steps for check in step.checks):
        listed = check.kind in (CheckKind.SKILL, CheckKind.ABILITY, CheckKind.SAVE)
        proper = Check.named(check.name) if listed else Check.custom(check.name, check.kind)
        check.name, check.kind = proper.name, proper.kind
    found.ranks = {rank.rank: rank.model_dump(mode="json", exclude={"rank"}) for rank in npc.ranks}
    if npc.picture:
        picture = pictures.read(BytesIO(npc.picture))
        found.portrait = picture.small, picture.large
    return found
