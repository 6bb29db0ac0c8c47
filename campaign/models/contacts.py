from django.db import models

from campaign import limits
from campaign.models.base import GameRow, between, prose
from campaign.models.searching import folded
from rules.contacts import CONSEQUENCES, LEAST_RISK, LEAST_TRUST, MOST_RISK, MOST_TRUST, Cadence, Consequence
from rules.tasks import MOST_EXTRA_TIME, Job, Outcome


class PairRow(GameRow):
    pc = models.ForeignKey("campaign.PC", models.CASCADE, related_name="+")
    npc = models.ForeignKey("campaign.NPC", models.CASCADE, related_name="+")

    class Meta:
        abstract = True


class Contact(PairRow):
    """One PC and one NPC, from their first interaction. Until then an unsaved row stands in."""

    class State(models.TextChoices):
        ACQUAINTED = "acquainted"
        CURRENT = "current"
        LOST = "lost"
        ENDED = "ended"

    class Earned(models.TextChoices):
        POSITIVE = "positive"
        PROFOUND = "profound"

    npc = models.ForeignKey("campaign.NPC", models.CASCADE, related_name="contacts")
    state = models.CharField(max_length=10, choices=State, default=State.ACQUAINTED.value)
    interactions = models.SmallIntegerField(default=0)
    trust = models.SmallIntegerField(default=LEAST_TRUST, validators=between(LEAST_TRUST, MOST_TRUST))
    frustration = models.SmallIntegerField(default=0, validators=between(0, 999))
    # The interaction that allows an attempt to raise trust, and the level that it was at.
    earned = models.CharField(max_length=10, choices=Earned, blank=True)
    earned_level = models.SmallIntegerField(default=0)
    tried_level = models.SmallIntegerField(default=0)
    # Trust lost to absence, which can be won back without the once-per-level limit.
    faded = models.SmallIntegerField(default=0)
    cadence = models.CharField(
        max_length=10, choices=[(c.value, c.value) for c in Cadence], default="monthly"
    )
    quiet_since = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pc", "npc"], name="one_contact_per_pair"),
            models.CheckConstraint(
                condition=models.Q(trust__range=(LEAST_TRUST, MOST_TRUST)), name="trust_in_range"
            ),
        ]
        indexes = [models.Index(fields=["campaign", "cadence", "quiet_since"])]

    @property
    def is_current(self) -> bool:
        return self.state == self.State.CURRENT


class Interaction(PairRow):
    """One that a player has logged. It is removed when the GM answers."""

    text = prose()
    profound = models.BooleanField(default=False)
    then_raise = models.BooleanField(default=False)
    sequence = models.PositiveIntegerField()


class Task(PairRow):
    class State(models.TextChoices):
        ASKED = "asked"
        RUNNING = "running"
        # It has an outcome, which its player has not been told.
        DECIDED = "decided"
        REPORTED = "reported"
        REFUSED = "refused"
        DECLINED = "declined"
        CALLED_OFF = "called_off"

    state = models.CharField(max_length=10, choices=State, default=State.ASKED.value)
    sequence = models.PositiveIntegerField()
    text = prose()
    terms = models.TextField(blank=True)
    offers_enticement = models.BooleanField(default=False)
    offers_honor = models.BooleanField(default=False)
    die = models.SmallIntegerField(null=True, blank=True, validators=between(1, 20))
    # The same task has been failed or abandoned before.
    retry = models.BooleanField(default=False)
    asked_again = models.BooleanField(default=False)

    risk = models.SmallIntegerField(default=1, validators=between(LEAST_RISK, MOST_RISK))
    effective_risk = models.SmallIntegerField(default=1)
    cr = models.CharField(max_length=3, default="1")
    check_name = models.CharField(max_length=limits.NAME, blank=True)
    modifier = models.SmallIntegerField(default=0, validators=between(-limits.BONUS, limits.BONUS))
    long_term = models.BooleanField(default=False)
    extra_time = models.SmallIntegerField(default=0, validators=between(0, MOST_EXTRA_TIME))
    price = models.CharField(max_length=limits.LINE, blank=True)
    # Paid if the contact agreed. After a refusal, what would change their mind.
    enticement_gp = models.PositiveIntegerField(null=True, blank=True)

    due_on = models.PositiveIntegerField(null=True, blank=True)
    outcome = models.CharField(
        max_length=10, choices=[(each.value, each.value) for each in Outcome], blank=True
    )
    report = prose()
    retry_on = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "state", "sequence"]),
            models.Index(fields=["pc", "npc", "sequence"]),
        ]

    def clean(self) -> None:
        self.terms = folded(self.text)

    @property
    def needs_gear(self) -> bool:
        """It has gone badly wrong, and its price is a share of gear that nobody has given (C10)."""
        consequence = CONSEQUENCES.get(self.effective_risk) if self.outcome == Outcome.CRITICAL else None
        return bool(consequence and consequence.gear_share) and self.npc.gear is None

    @property
    def job(self) -> Job:
        return Job(self.cr, self.risk, self.modifier, self.long_term, self.extra_time)


OPEN_TASKS = (Task.State.ASKED, Task.State.RUNNING, Task.State.DECIDED)


class Trouble(PairRow):
    """What a critical failure leaves. One that was not put right carries the PC's lasting penalties."""

    class State(models.TextChoices):
        OPEN = "open"
        PUT_RIGHT = "put_right"
        FALLEN = "fallen"
        WON_BACK = "won_back"
        # Won back, and the other contacts know it.
        KNOWN = "known"

    task = models.OneToOneField(Task, models.CASCADE, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN.value)
    risk = models.SmallIntegerField()
    day = models.PositiveIntegerField()
    deadline = models.PositiveIntegerField(null=True, blank=True)
    future_penalty = models.SmallIntegerField(default=0)
    dc_increase = models.SmallIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["campaign", "state"])]

    @property
    def consequence(self) -> Consequence:
        return CONSEQUENCES[self.risk]


class TrustLoss(GameRow):
    """What one trouble cost another contact, kept in case it is given back."""

    trouble = models.ForeignKey(Trouble, models.CASCADE, related_name="+")
    contact = models.ForeignKey(Contact, models.CASCADE, related_name="+")
    amount = models.SmallIntegerField()
