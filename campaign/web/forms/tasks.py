from django.http import HttpRequest

from campaign.actions.honor_spending import Pricing
from campaign.actions.tasks import Parley
from campaign.queries.negotiations import Terms
from campaign.web.forms import honor_spending, play
from campaign.web.forms.contacts import profile
from campaign.web.forms.fields import ChallengeRating, Number, Prose, Tick, bonus, die, optional_id
from campaign.web.forms.parsing import numbers, parse
from rules.contacts import LEAST_RISK, MOST_RISK
from rules.tasks import MOST_EXTRA_TIME, Job, check_named

RISK = {"risk": Number(LEAST_RISK, MOST_RISK)}
TASK_CORRECTION = {
    "cr": ChallengeRating(asking="Give the task’s CR."),
    "modifier": bonus(),
    "days_left": Number(0, 999),
    **play.REASON,
}
ASKING = {"text": Prose(asking="Say what you ask of them."), "again": optional_id(), "waive": Tick()}
OFFER = {"enticement": Tick(), "honor": Tick(), **play.DIE}
_JOB = {
    "cr": ChallengeRating(asking="Give the task’s CR."),
    **RISK,
    "dc_modifier": bonus(),
    "long_term": Tick(),
    "extra_time": Number(0, MOST_EXTRA_TIME, blank=0),
}
_PARLEY = {"die": die(), "their_die": die(), "reply": Prose()}


def terms(request: HttpRequest) -> Terms:
    job = Job(*parse(request, _JOB).values())
    check = check_named(play.with_check(parse(request, play.CHECK))["check"])
    return Terms(
        job,
        check,
        **parse(request, {"enticed": Tick(), "retry": Tick(), "overrule": Tick()}),
        situational=play.situation(request),
    )


def parley(request: HttpRequest) -> Parley:
    return Parley(**parse(request, _PARLEY), numbers=numbers(request), profile=profile(request))


def favor(request: HttpRequest) -> Pricing | None:
    if not parse(request, {"favor": Tick()})["favor"]:
        return None
    return Pricing(**parse(request, {name: honor_spending.PRICING[name] for name in ("total", "cost")}))
