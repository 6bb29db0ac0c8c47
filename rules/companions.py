"""The kinds of companion, and who controls each (P1)."""

from dataclasses import dataclass
from enum import StrEnum

from rules import printed


class Kind(StrEnum):
    ANIMAL_COMPANION = "animal_companion"
    CAVALIER_MOUNT = "cavalier_mount"
    PALADIN_MOUNT = "paladin_mount"
    FAMILIAR = "familiar"
    WITCH_FAMILIAR = "witch_familiar"
    EIDOLON = "eidolon"
    COHORT = "cohort"
    FOLLOWER = "follower"
    BOUGHT_ANIMAL = "bought_animal"
    HIRELING = "hireling"
    MINION = "minion"
    OUTSIDER = "outsider"
    CHARMED = "charmed"
    DOMINATED = "dominated"


class Growth(StrEnum):
    """The table that a companion advances by."""

    NONE = ""
    ANIMAL = "animal"
    FAMILIAR = "familiar"
    EIDOLON = "eidolon"
    COHORT = "cohort"


@dataclass(frozen=True, slots=True)
class Nature:
    name: str
    control: str
    will: str
    wont: str
    sway: str
    growth: Growth = Growth.NONE
    animal: bool = False
    outsider: bool = False
    # Directed with Handle Animal, unless awakened (P2).
    handled: bool = False
    # Part of the PC's own story, so their player may name and picture it.
    own: bool = False
    expires: bool = False
    intelligence: int | None = None

    @property
    def bonded_animal(self) -> bool:
        """A familiar, special mount or animal companion."""
        return self.growth in (Growth.ANIMAL, Growth.FAMILIAR)

    @property
    def has_a_term(self) -> bool:
        """Its service can be for a set number of days, as a spell's or a contract's is."""
        return not self.own

    @property
    def person(self) -> bool:
        return not (self.animal or self.growth is Growth.EIDOLON)


NATURES = {
    Kind(kind): Nature(**each | {"growth": Growth(each.get("growth", ""))})
    for kind, each in printed.document("companions").items()
}


def place(kind: str) -> str:
    """Of the kinds that a PC has one of, those that stand in for each other."""
    return Kind.FAMILIAR if kind == Kind.WITCH_FAMILIAR else kind


ALIGNMENTS = {
    "LG": "lawful good",
    "NG": "neutral good",
    "CG": "chaotic good",
    "LN": "lawful neutral",
    "N": "neutral",
    "CN": "chaotic neutral",
    "LE": "lawful evil",
    "NE": "neutral evil",
    "CE": "chaotic evil",
}


def opposed(one: str, other: str) -> bool:
    """On either axis."""
    return any(a in one and b in other for a, b in ("LC", "CL", "GE", "EG"))
