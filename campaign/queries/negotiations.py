"""What a task's terms come to. The GM's preview and the real roll both ask here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from campaign import access
from campaign.access import Tie, Viewer
from campaign.models import NPC, Campaign, Task
from campaign.queries import honor_spending
from campaign.queries.honor_spending import Quote
from rules import contact_tables, tasks
from rules.checks import Challenge, Contest, Modifier
from rules.contact_tables import TYPES, ContactType
from rules.honor_spending import Purchase, price, spend
from rules.refusals import MissingNumbers
from rules.sheets import Sheet
from rules.skills import DIPLOMACY, Check
from rules.tasks import Job, Outcome, check_named


@dataclass(frozen=True)
class Terms:
    job: Job
    check: Check
    enticed: bool = False
    retry: bool = False
    # The GM has them hear it out, although the risk is above their trust.
    overrule: bool = False
    situational: tuple[Modifier, ...] = field(default_factory=tuple)

    @classmethod
    def of(cls, task: Task) -> Terms:
        check = Check.named(task.check_name) if task.check_name else DIPLOMACY
        return cls(task.job, check, task.offers_enticement, task.retry)

    def but(self, *, risk: int | None, cr: str | None, check: str) -> Terms:
        """With those of these that are given."""
        job = replace(self.job, risk=risk or self.job.risk, cr=cr or self.job.cr)
        return replace(self, job=job, check=check_named(check) if check else self.check)

    def riskier(self, risk: int, situational: tuple[Modifier, ...] = ()) -> Terms:
        return replace(self, job=replace(self.job, risk=risk), situational=situational)


def contact_types(campaign: Campaign) -> dict[str, ContactType]:
    return dict(sorted((TYPES | {each[0]: ContactType(*each) for each in campaign.contact_types}).items()))


def minimum_risk(campaign: Campaign, npc: NPC) -> int:
    kind = contact_types(campaign).get(npc.contact_type)
    return tasks.effective_risk(npc.minimum_risk, kind.minimum if kind else 1)


@dataclass
class Assessment:
    """A figure is None while a number that it needs has not been entered."""

    viewer: Viewer
    tie: Tie
    terms: Terms

    def __post_init__(self) -> None:
        access.require_gm(self.viewer)
        self.pc, self.npc, self.trust = self.tie.pair.pc, self.tie.pair.npc, self.tie.contact.trust
        self.lacking = self.pc.sheet.lacking([DIPLOMACY])
        self.minimum = minimum_risk(self.viewer.campaign, self.npc)
        self.risk = tasks.effective_risk(self.terms.job.risk, self.minimum)

    def riskier(self, risk: int) -> Assessment:
        return replace(self, terms=self.terms.riskier(risk))

    @property
    def aid(self) -> str:
        kind = contact_types(self.viewer.campaign).get(self.npc.pariah_aid or self.npc.contact_type)
        return kind.line if kind else ""

    @property
    def enticement_helps(self) -> bool:
        plain, enticed = (tasks.refuses(self.trust, self.risk, enticed=each) for each in (False, True))
        return plain and not enticed

    @property
    def enticed(self) -> bool:
        return self.terms.enticed and self.enticement_helps

    @property
    def enticement_gp(self) -> int | None:
        return None if self.npc.gear is None else tasks.enticement(self.npc.gear)

    @property
    def too_risky(self) -> bool:
        return tasks.refuses(self.trust, self.risk, enticed=self.enticed)

    @property
    def overruled(self) -> bool:
        return self.too_risky and self.terms.overrule

    @property
    def refuses(self) -> bool:
        return self.too_risky and not self.terms.overrule

    @cached_property
    def contest(self) -> Contest | None:
        diplomacy = self._their(DIPLOMACY)
        if diplomacy is None or self.pc.sheet.lacking([DIPLOMACY]):
            return None
        frustration, terms = self.tie.contact.frustration, self.terms
        return tasks.negotiation(
            self.pc.sheet, diplomacy, self.risk, frustration, retry=terms.retry, extras=terms.situational
        )

    @cached_property
    def challenge(self) -> Challenge | None:
        bonus = self._their(self.terms.check)
        return None if bonus is None else self.terms.job.challenge(self.terms.check, bonus)

    @property
    def critical_chance(self) -> float | None:
        return tasks.chance_of(Outcome.CRITICAL, self.challenge) if self.challenge else None

    @cached_property
    def purse(self) -> honor_spending.Purse | None:
        return honor_spending.purse(self.viewer, self.pc) if self.viewer.campaign.uses_honor else None

    @property
    def favor(self) -> Quote:
        dice = price(Purchase.FAVOR, risk=self.risk)
        return Quote(dice, dice.chance_of_overreaching(self.pc.honor.score))

    def favor_chance(self, cost: int | None) -> float:
        """Of its being granted, at a cost that is known or still to be rolled."""
        return 1 - self.favor.overreach if cost is None else float(spend(self.pc.honor.score, cost).granted)

    @property
    def loan_gp(self) -> int | None:
        return contact_tables.moderate_loan(self.pc.level, self.viewer.campaign.first_level_wealth)

    def _their(self, check: Check) -> int | None:
        try:
            return Sheet(self.npc.numbers).bonus(check.name)
        except MissingNumbers:
            return None


def supposing(
    viewer: Viewer, tie: Tie, terms: Terms, profile: Mapping[str, Any], numbers: Mapping[str, int | None]
) -> Assessment:
    """With what the GM has typed and not yet committed. The rows are changed in memory only."""
    pc, npc = tie.pair.pc, tie.pair.npc
    for name, value in profile.items():
        setattr(npc, name, npc.numbers | value if name == "numbers" else value)
    found = Assessment(viewer, tie, terms)
    pc.numbers = {**numbers, **pc.numbers}
    return found
