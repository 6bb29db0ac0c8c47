"""A character as a file gives them, on their way to becoming a PC or an NPC."""

from dataclasses import dataclass, field
from typing import Any

from rules.companions import Kind

# How the origin of an NPC from a pack begins.
PACKED = "pack:"


@dataclass
class Imported:
    """What the file does not say is None, empty or absent."""

    name: str
    # "pc" or "npc".
    role: str = ""
    race: str = ""
    gender: str = ""
    # A key of `rules.companions.ALIGNMENTS`.
    alignment: str = ""
    classes: list[tuple[str, int]] = field(default_factory=list)
    # Class levels, without racial Hit Dice or mythic tiers.
    level: int | None = None
    # One of `rules.honor.CRS`.
    cr: str | None = None
    # By the names in `rules.skills.ABILITIES` and `SAVES`.
    abilities: dict[str, int] = field(default_factory=dict)
    saves: dict[str, int] = field(default_factory=dict)
    hp: int | None = None
    bab: int | None = None
    # Totals by skill. A specialty keeps the file's spelling, and may be missing.
    skills: dict[str, int] = field(default_factory=dict)
    # Those of `skills` that the file says have no ranks.
    untrained: list[str] = field(default_factory=list)
    casts_with: list[str] = field(default_factory=list)
    leadership: bool = False
    # For a companion, who follows their master in the same list.
    master: str = ""
    kind: Kind | None = None
    # Plain text by the field that it is for: an NPC's, such as "notes", or "reveal 3" for a rank's.
    texts: dict[str, str] = field(default_factory=dict)
    # GM-only text that has no field, by its label.
    notes: dict[str, str] = field(default_factory=dict)
    # The values that Troth worked out: "hp", "bab", or an ability's, a save's or a skill's name.
    derived: list[str] = field(default_factory=list)
    # A sentence for each thing that was not understood.
    doubts: list[str] = field(default_factory=list)
    # An NPC's fields, as they are stored.
    fields: dict[str, Any] = field(default_factory=dict)
    # Only a pack has the rest: who this is, each rank's fields, and a small and a large picture.
    origin: str = ""
    ranks: dict[int, dict[str, Any]] = field(default_factory=dict)
    portrait: tuple[bytes, bytes] | None = None

    @property
    def class_line(self) -> str:
        return "/".join(f"{name} {level or ''}".strip() for name, level in self.classes)

    @property
    def written_ranks(self) -> dict[int, dict[str, Any]]:
        told = (key.partition(" ") for key in self.texts if key.startswith("reveal "))
        return self.ranks or {int(rank): {"reveal": self.texts[f"reveal {rank}"]} for _, _, rank in told}
