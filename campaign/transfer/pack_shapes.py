"""What an NPC pack may hold."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from campaign import limits
from campaign.models import Track
from rules.bonds import TOP_RANK
from rules.levels import TOP_LEVEL
from rules.skills import CheckKind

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


class PackedRank(_Part):
    rank: int = Field(ge=1, le=TOP_RANK)
    scene: Text = ""
    steps: list[_Step] = Field([], max_length=limits.STEPS)
    starts_over: bool = False
    reveal: Text = ""
    reward_name: Name = ""
    reward: Text = ""


class PackedNPC(_Part):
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
    ranks: list[PackedRank] = Field([], max_length=TOP_RANK)
    picture: Base64Bytes | None = None


class Pack(_Part):
    troth_pack: Literal[1]
    npcs: list[PackedNPC] = Field(max_length=limits.NPCS)
