"""NPC packs: what a GM wrote for some NPCs, without anyone's progress, as one JSON file."""

from base64 import b64encode
from collections.abc import Collection
from io import BytesIO
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, ValidationError

from campaign import access, limits
from campaign.access import Viewer
from campaign.models import NPC, Portrait, RankScript, Track
from campaign.models.imported import PACKED, Imported
from campaign.transfer import pictures
from campaign.transfer.typed import plain
from rules.bonds import TOP_RANK, checked_figures
from rules.contact_tables import TYPES
from rules.honor import CRS
from rules.levels import TOP_LEVEL
from rules.refusals import Refusal
from rules.sheets import checked_number
from rules.skills import Check, CheckKind

MARK = "troth_pack"
_NO_NUL = r"^[^\x00]*$"
Name = Annotated[str, Field(max_length=limits.NAME, pattern=_NO_NUL)]
Text = Annotated[str, Field(max_length=limits.TEXT, pattern=_NO_NUL)]


class _Part(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class _Check(_Part):
    name: Name = Field(min_length=1)
    kind: CheckKind
    dc: int = Field(ge=-limits.BONUS, le=limits.BONUS)


class _Step(_Part):
    line: Text = ""
    checks: list[_Check] = Field(min_length=1, max_length=limits.CHECKS_PER_STEP)


class _Rank(_Part):
    rank: int = Field(ge=1, le=TOP_RANK)
    scene: Text = ""
    steps: list[_Step] = Field([], max_length=limits.STEPS)
    starts_over: bool = False
    reveal: Text = ""
    reward_name: Name = ""
    reward: Text = ""


class _NPC(_Part):
    # The same in every pack that holds this NPC, so that a later one updates them.
    key: Name = ""
    name: Name = Field(min_length=1)
    title: Name = ""
    description: Text = ""
    likes: Text = ""
    dislikes: Text = ""
    notes: Text = ""
    tags: list[Annotated[str, Field(max_length=2_000, pattern=_NO_NUL)]] = Field([], max_length=1_000)
    track: Track = Track.OPEN
    figures: list[Annotated[int, Field(le=limits.POINTS)]] | None = None
    cr: Name = ""
    level: int | None = Field(None, ge=1, le=TOP_LEVEL)
    heroic: bool = False
    gear_gp: int | None = Field(None, ge=0, le=limits.GP)
    contact_type: Name = ""
    pariah_aid: Name = ""
    minimum_risk: int = Field(1, ge=1, le=5)
    numbers: dict[Name, int] = Field({}, max_length=limits.SHEET_NUMBERS)
    ranks: list[_Rank] = Field([], max_length=TOP_RANK)
    picture: Base64Bytes | None = None


class _Pack(_Part):
    troth_pack: Literal[1]
    npcs: list[_NPC] = Field(max_length=limits.NPCS)


def write(viewer: Viewer, npc_ids: Collection[UUID], *, with_notes: bool) -> bytes:
    access.require_gm(viewer)
    npcs = {npc.id: npc for npc in access.these_npcs(viewer, npc_ids)}
    faces: dict[UUID | None, Any] = dict(
        Portrait.objects.filter(id__in=[n.portrait_id for n in npcs.values()]).values_list("id", "large")
    )
    packed = {npc.id: _packed(npc, faces.get(npc.portrait_id), with_notes) for npc in npcs.values()}
    for script in RankScript.objects.filter(npc__in=npcs).order_by("rank"):
        packed[script.npc_id].ranks.append(_Rank.model_validate(script))
    return _Pack(troth_pack=1, npcs=list(packed.values())).model_dump_json(indent=1).encode()


def _packed(npc: NPC, picture: bytes | None, with_notes: bool) -> _NPC:
    own = {name: getattr(npc, name) for name in _NPC.model_fields if hasattr(npc, name)}
    written = filter(None, (npc.notes, *map(": ".join, npc.imported_notes)))
    notes = "\n\n".join(written)[: limits.TEXT] if with_notes else ""
    key = npc.origin if npc.origin.startswith(PACKED) else f"{PACKED}{npc.id.hex}"
    return _NPC.model_validate(own | {"key": key, "notes": notes, "picture": picture and b64encode(picture)})


def read(text: str) -> list[Imported]:
    try:
        return [_unpacked(each) for each in _Pack.model_validate_json(text).npcs]
    except ValidationError as error:
        place, message = error.errors()[0]["loc"], error.errors()[0]["msg"]
        if place == (MARK,):
            raise Refusal("This pack is from a newer Troth. Update this one first.", field="file") from None
        where = f" at {'/'.join(map(str, place))[: limits.LINE]}" if place else ""
        raise Refusal(f"This pack is damaged{where}: {message}.", field="file") from None
    except Refusal as refusal:
        raise Refusal(f"This pack is damaged. {refusal.message}", field="file") from None


def _unpacked(npc: _NPC) -> Imported:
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
