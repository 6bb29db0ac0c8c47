from django.db import models

from campaign import limits
from campaign.models.base import GameRow, between, prose
from campaign.models.contacts import PairRow
from rules import advancement, losses
from rules.advancement import Build, Choices, Stage
from rules.companions import ALIGNMENTS, NATURES, Growth, Kind, Nature
from rules.levels import TOP_LEVEL
from rules.sheets import Sheet
from rules.training import Pupil, Subject


def _word() -> models.CharField[str, str]:
    return models.CharField(max_length=limits.NAME, blank=True)


def summary(gender: str, race: str, classes: str, level: int) -> str:
    """As in “male human expert 1”."""
    rank = classes if any(map(str.isdigit, classes)) or not level else f"{classes or 'level'} {level}"
    return " ".join(filter(None, (gender, race, rank)))


class Companion(PairRow):
    """An NPC's role at a PC's side. It outlasts their service, and a later role takes the row over."""

    UNJOURNALED = frozenset({"handler"})

    class Control(models.TextChoices):
        GM = "gm"
        PLAYER = "player"

    class State(models.TextChoices):
        SERVING = "serving"
        BANISHED = "banished"
        DEAD = "dead"
        LOST = "lost"
        DISMISSED = "dismissed"
        RELEASED = "released"
        EXPIRED = "expired"

    npc = models.OneToOneField("campaign.NPC", models.CASCADE, related_name="role")
    kind = models.CharField(
        max_length=20, choices=[(kind.value, each.name) for kind, each in NATURES.items()]
    )
    state = models.CharField(max_length=10, choices=State, default=State.SERVING.value)
    control = models.CharField(max_length=10, choices=Control)
    # Who plays it in place of its master's player.
    handler = models.ForeignKey("campaign.Member", models.SET_NULL, null=True, blank=True, related_name="+")
    expires_on = models.PositiveIntegerField(null=True, blank=True)

    biography = prose()
    gender = _word()
    race = _word()
    classes = _word()
    profession = _word()
    base = _word()
    # Class levels.
    level = models.SmallIntegerField(default=0, validators=between(0, TOP_LEVEL))
    alignment = models.CharField(max_length=2, choices=ALIGNMENTS, blank=True)
    # Ability scores by name, as on a PC.
    numbers = models.JSONField(default=dict, blank=True)
    awakened = models.BooleanField(default=False)
    max_hp = models.SmallIntegerField(null=True, blank=True, validators=between(1, limits.HIT_POINTS))
    bab = models.SmallIntegerField(null=True, blank=True, validators=between(0, 99))
    casts_with = models.JSONField(default=list, blank=True)

    # The master's levels that do not count toward it, such as a ranger's first three.
    levels_behind = models.SmallIntegerField(default=0, validators=between(-TOP_LEVEL, TOP_LEVEL))
    # The master's level when its advancement was last settled, and when it came as a cavalier's new mount.
    settled_at = models.SmallIntegerField(default=1)
    unbonded_at = models.SmallIntegerField(default=0)
    feats = models.JSONField(default=list, blank=True)
    skills = models.JSONField(default=dict, blank=True)
    increases = models.JSONField(default=list, blank=True)
    evolutions = models.JSONField(default=dict, blank=True)
    bonus_tricks = models.JSONField(default=list, blank=True)
    tricks = models.JSONField(default=list, blank=True)
    languages = models.JSONField(default=list, blank=True)

    # How its service ended: the day, the master's level, and whether they were cruel to it or to blame.
    left_on = models.PositiveIntegerField(default=0)
    left_at = models.SmallIntegerField(default=0)
    cause = prose()
    manner = models.CharField(max_length=12, choices=[(m.value, m.value) for m in losses.Manner], blank=True)
    wronged = models.BooleanField(default=False)
    unwilling = models.BooleanField(default=False)
    replaced = models.BooleanField(default=False)
    negative_levels = models.SmallIntegerField(default=0, validators=between(0, 99))
    constitution_drain = models.SmallIntegerField(default=0, validators=between(0, 99))

    class Meta:
        indexes = [models.Index(fields=["pc", "kind"]), models.Index(fields=["campaign", "kind"])]

    @property
    def nature(self) -> Nature:
        return NATURES[Kind(self.kind)]

    @property
    def is_serving(self) -> bool:
        return self.state == self.State.SERVING

    @property
    def gone_since(self) -> int | None:
        return None if self.is_serving else self.left_on

    @property
    def holds_its_place(self) -> bool:
        """A banished eidolon is away, and has not been lost."""
        return self.state in (self.State.SERVING, self.State.BANISHED)

    @property
    def effective_level(self) -> int:
        return self.level_at(self.pc.level)

    def level_at(self, master_level: int) -> int:
        return min(max(master_level - self.levels_behind, 1), TOP_LEVEL)

    @property
    def stage(self) -> Stage:
        cohort = self.nature.growth is Growth.COHORT
        return advancement.stage(self.nature.growth, self.level if cohort else self.effective_level)

    @property
    def intelligence(self) -> int | None:
        scores = (self.numbers.get("Intelligence"), self.stage.intelligence)
        return max(filter(None, scores), default=self.nature.intelligence)

    @property
    def is_handled(self) -> bool:
        return self.nature.handled and not self.awakened

    @property
    def is_unbonded(self) -> bool:
        return self.kind == Kind.CAVALIER_MOUNT and self.pc.level <= self.unbonded_at

    @property
    def is_linked(self) -> bool:
        return self.nature.growth is Growth.ANIMAL and not self.is_unbonded

    @property
    def abilities(self) -> list[str]:
        return [a for a in self.stage.abilities if not (self.is_unbonded and a in advancement.OF_THE_BOND)]

    @property
    def chosen(self) -> Choices:
        return Choices(self.feats, self.skills, self.increases, self.bonus_tricks, self.evolutions)

    @property
    def build(self) -> Build:
        growth, intelligence = self.nature.growth, self.intelligence or 0
        return Build(growth, self.effective_level, intelligence, self.chosen, self.tricks, self.is_handled)

    @property
    def pupil(self) -> Pupil:
        return Pupil(self.intelligence or 0, self.tricks, self.bonus_tricks, self.languages)

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.numbers)

    @property
    def summary(self) -> str:
        return summary(self.gender, self.race, self.classes, self.level)

    @property
    def title(self) -> str:
        """For an NPC who was made for this role."""
        words = self.profession or f"{self.race} {self.classes}".strip()[: limits.NAME]
        return words[:1].upper() + words[1:]


class Proposal(PairRow):
    """A player's choices for a companion, waiting for the GM."""

    npc = models.OneToOneField("campaign.NPC", models.CASCADE, related_name="+")
    choices = models.JSONField(default=dict, blank=True)
    # For a cohort, the level to be gained and their classes after it.
    level = models.SmallIntegerField(null=True, blank=True)
    classes = _word()
    text = prose()
    version = models.PositiveIntegerField()


class Lesson(PairRow):
    """A trick, purpose or language being taught. It is removed when it ends, either way."""

    class State(models.TextChoices):
        ASKED = "asked"
        # Its check is still to come.
        UNDER_WAY = "under_way"
        ASSURED = "assured"

    npc = models.OneToOneField("campaign.NPC", models.CASCADE, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.ASKED.value)
    subject = models.CharField(max_length=10, choices=[(each.value, each.value) for each in Subject])
    name = models.CharField(max_length=limits.NAME)
    by_trainer = models.BooleanField(default=False)
    dc = models.SmallIntegerField(null=True, blank=True, validators=between(0, 99))
    days = models.SmallIntegerField(validators=between(0, 9_999))
    check_on = models.PositiveIntegerField(default=0)
    ends_on = models.PositiveIntegerField(default=0)


class PlotHook(GameRow):
    npc = models.ForeignKey("campaign.NPC", models.CASCADE, related_name="+")
    text = prose()
    used = models.BooleanField(default=False)
    sequence = models.PositiveIntegerField()


class Leadership(GameRow):
    """A PC's Leadership feat. Their reputation outlasts it."""

    pc = models.OneToOneField("campaign.PC", models.CASCADE, related_name="+")
    alignment = models.CharField(max_length=2, choices=ALIGNMENTS, blank=True)
    # Only where the GM has spoken. A factor that is absent is as Troth knows it, or else does not apply.
    ticks = models.JSONField(default=dict, blank=True)
    held = models.BooleanField(default=False)
    cohort_deaths = models.SmallIntegerField(default=0, validators=between(0, 99))
