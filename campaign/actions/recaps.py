from campaign import access
from campaign.journal import Change, gm_action
from campaign.models import Audience, Topic
from campaign.queries import recaps
from rules.refusals import Refusal


@gm_action("sharing a recap")
def share_recap(change: Change, *, clock: str, number: int) -> None:
    found = recaps.recap(access.Everyone(change.campaign), clock, number)
    if not found.sections:
        raise Refusal("There is nothing in it that the whole party may see.")
    change.refer_to(change.viewer.clock)
    change.tell("recap_shared", Topic.CAMPAIGN, Audience.PARTY, clock=clock, number=number, title=found.title)
