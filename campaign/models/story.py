from collections.abc import Iterable
from typing import Any

from django.db import models

from campaign import limits
from campaign.models.base import GameRow, between, prose
from campaign.models.searching import terms_of
from rules.bonds import TOP_RANK
from rules.rank_ups import Option, Step
from rules.skills import Check, CheckKind


class RankScript(GameRow):
    """What the GM wrote for one rank of one NPC."""

    npc = models.ForeignKey("campaign.NPC", models.CASCADE, related_name="scripts")
    rank = models.SmallIntegerField(validators=between(1, TOP_RANK))
    scene = prose()
    steps = models.JSONField(default=list, blank=True)
    starts_over = models.BooleanField(default=False)
    reveal = prose()
    reward_name = models.CharField(max_length=limits.NAME, blank=True)
    reward = prose()
    terms = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["npc", "rank"], name="one_script_per_rank")]

    @property
    def written_steps(self) -> list[Step]:
        return [
            Step(
                tuple(Option(Check(c["name"], CheckKind(c["kind"])), c["dc"]) for c in step["checks"]),
                step["line"],
            )
            for step in self.steps
        ]

    def clean(self) -> None:
        lines = [step["line"] for step in self.steps]
        self.terms = terms_of([self.scene, lines, self.reveal, self.reward_name, self.reward])


def stored_steps(steps: Iterable[Step]) -> list[dict[str, Any]]:
    return [
        {
            "line": step.line,
            "checks": [{"name": o.check.name, "kind": o.check.kind.value, "dc": o.dc} for o in step.options],
        }
        for step in steps
    ]


class Share(GameRow):
    """A revealed passage passed on to a PC who has not reached its rank."""

    pc = models.ForeignKey("campaign.PC", models.CASCADE, related_name="+")
    npc = models.ForeignKey("campaign.NPC", models.CASCADE, related_name="+")
    rank = models.SmallIntegerField(validators=between(1, TOP_RANK))
    teller = models.ForeignKey("campaign.PC", models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pc", "npc", "rank"], name="shared_once")]
