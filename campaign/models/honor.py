from django.db import models

from campaign import limits
from campaign.models.base import GameRow, between, prose
from rules import honor
from rules.honor_codes import Code, Event
from rules.honor_spending import Purchase


class HonorCode(GameRow):
    """A code of the GM's own, or a printed one from the time that it is first followed or edited."""

    key = models.SlugField(db_index=False)
    name = models.CharField(max_length=limits.NAME)
    tenets = prose()
    events = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_code_per_key")]

    @property
    def code(self) -> Code:
        return Code(self.key, self.name, self.tenets, tuple(Event(**event) for event in self.events))


class HonorLedger(GameRow):
    """The head of one character's ledger. Every post changes it, so undo takes them back in order."""

    class Notice(models.TextChoices):
        SHAMED = "shamed"
        RENOUNCED = "renounced"

    pc = models.OneToOneField("campaign.PC", models.CASCADE, null=True, blank=True, related_name="+")
    npc = models.OneToOneField("campaign.NPC", models.CASCADE, null=True, blank=True, related_name="honor")
    score = models.SmallIntegerField(default=0, validators=between(0, honor.MOST))
    length = models.PositiveIntegerField(default=0)
    # Null is the plain code. Undo removes a code before it restores the ledgers that followed it.
    code = models.ForeignKey(HonorCode, models.DO_NOTHING, null=True, blank=True, related_name="+")
    institution = models.CharField(max_length=limits.NAME, blank=True)
    renounced = models.BooleanField(default=False)
    bonus_skill = models.CharField(max_length=20, blank=True)
    bonus_session = models.PositiveIntegerField(default=0)
    # What the GM has yet to rule on.
    notice = models.CharField(max_length=10, choices=Notice, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(pc=None, npc__isnull=False) | models.Q(pc__isnull=False, npc=None),
                name="ledger_of_one_character",
            )
        ]
        indexes = [models.Index(fields=["campaign", "npc"])]

    @property
    def shamed(self) -> bool:
        return self.length > 0 and honor.is_shamed(self.score, renounced=self.renounced)

    @property
    def bonus(self) -> str | None:
        """The skill with a bought +5, for as long as that game session is in play (H8)."""
        if not self.bonus_skill:
            return None
        session = self.campaign.session
        return self.bonus_skill if session.in_play and session.number == self.bonus_session else None


class HonorPost(GameRow):
    class Kind(models.TextChoices):
        START = "start"
        LEVEL = "level"
        CHARISMA = "charisma"
        EVENT = "event"
        SPEND = "spend"
        SET = "set"
        FIX = "fix"

    class State(models.TextChoices):
        LANDED = "landed"
        UNWITNESSED = "unwitnessed"
        TRAVELING = "traveling"

    ledger = models.ForeignKey(HonorLedger, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=12, choices=State, default=State.LANDED.value)
    label = models.CharField(max_length=limits.LINE)
    text = prose()
    asked = models.IntegerField(validators=between(-limits.POINTS, limits.POINTS))
    # How far `asked` turned out to be wrong. A later FIX post carries what that did to the score.
    amended = models.IntegerField(default=0)

    # The revision that recorded it, which all of one deed's posts share, and its order among them.
    deed = models.PositiveIntegerField()
    order = models.PositiveIntegerField(default=0)
    day = models.PositiveIntegerField()
    event = models.CharField(max_length=40, blank=True)
    family = models.CharField(max_length=40, blank=True)
    subject = models.TextField(blank=True)

    lands_on = models.PositiveIntegerField(null=True, blank=True)
    number = models.PositiveIntegerField(null=True, blank=True)
    applied = models.SmallIntegerField(default=0)
    score = models.SmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["ledger", "number"]),
            models.Index(fields=["ledger", "family"]),
            models.Index(fields=["campaign", "state"]),
        ]

    @property
    def move(self) -> honor.Move:
        match self.kind:
            case self.Kind.FIX:
                return honor.Move(0)
            case self.Kind.SET:
                return honor.Move(self.score, sets=True)
        return honor.Move(self.asked + self.amended, sets=self.kind == self.Kind.START)


class HonorClaim(GameRow):
    """An event that a player proposes. It is removed when answered."""

    pc = models.ForeignKey("campaign.PC", models.CASCADE, related_name="+")
    event = models.CharField(max_length=40, blank=True)
    text = prose()
    sequence = models.PositiveIntegerField()


class Spend(GameRow):
    """A purchase from asking onward, or one session's charge for a loan."""

    class State(models.TextChoices):
        WAITING = "waiting"
        GRANTED = "granted"
        OVERREACHED = "overreached"
        ON_LOAN = "on_loan"
        CHARGED = "charged"

    pc = models.ForeignKey("campaign.PC", models.CASCADE, related_name="+")
    purchase = models.CharField(max_length=10, choices=[(each.value, each.value) for each in Purchase])
    state = models.CharField(max_length=12, choices=State, default=State.WAITING.value)
    skill = models.CharField(max_length=20, blank=True)
    gp = models.PositiveIntegerField(null=True, blank=True, validators=between(1, limits.GP))
    text = models.CharField(max_length=limits.LINE, blank=True)
    sequence = models.PositiveIntegerField()
    session = models.PositiveIntegerField(null=True, blank=True)
    waived = models.BooleanField(default=False)
    cost = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pc", "session"], condition=models.Q(waived=False), name="one_spend_per_session"
            )
        ]
        indexes = [models.Index(fields=["campaign", "state"])]

    @property
    def what(self) -> str:
        if self.purchase == Purchase.SKILL:
            return f"+5 on {self.skill}"
        return f"a {self.purchase}" + (f" worth {self.gp:,} gp" if self.gp else "")
