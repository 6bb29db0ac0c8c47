"""Setting up Discord. Nothing here waits for Discord itself: `campaign.discord` sends later."""

import re
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from campaign.journal import Act, locked
from campaign.models import GM_ROLES, Member, Webhook
from campaign.queries import webhooks as queries
from rules.refusals import Refusal

_ADDRESS = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?"
    r"/webhooks/([0-9]{1,20}/[\w-]{1,200})/?(?:\?(?:wait=\w+&?)?(thread_id=[0-9]{1,20})?)?",
    re.ASCII,
)


def checked_address(typed: str) -> str:
    """Built anew from its numbers and token, so that nothing typed can choose the host."""
    if not (found := _ADDRESS.fullmatch(typed)):
        advice = (
            "Paste what Discord’s “Copy Webhook URL” gives, which starts https://discord.com/api/webhooks/."
        )
        raise Refusal(advice, field="address")
    return f"https://discord.com/api/v10/webhooks/{found[1]}?wait=true" + (f"&{found[2]}" if found[2] else "")


def save_webhook(act: Act, *, party: bool, address: str, link: str, **posted: bool) -> None:
    """With no address, the one that is stored stays. A new one starts from now."""
    with locked(act) as viewer:
        rows = queries.managed(viewer, party=party)
        if address or not rows.filter(off="").exists():
            start = {"address": checked_address(address), "revision": viewer.campaign.revision}
            rows.delete()
            Webhook.objects.create(campaign=viewer.campaign, member=None if party else viewer.member, **start)
        rows.update(link=link, **posted)
        warn_of_losses(viewer.campaign.id)


def ask_for_test(act: Act, *, party: bool) -> None:
    with locked(act) as viewer:
        if not queries.managed(viewer, party=party).filter(off="").update(testing=True):
            raise Refusal("Save a webhook’s address first.")


def remove_webhook(act: Act, *, party: bool) -> None:
    with locked(act) as viewer:
        queries.managed(viewer, party=party).delete()
        warn_of_losses(viewer.campaign.id)


def warn_of_losses(campaign_id: UUID) -> None:
    """It is kept on the member, so that every page can say so without a query."""
    lost = Webhook.objects.filter(~Q(off=""), campaign=campaign_id)
    theirs = Q(Exists(lost.filter(member=OuterRef("id")))) | Q(
        Exists(lost.filter(member=None)), role__in=GM_ROLES
    )
    Member.objects.filter(campaign=campaign_id).update(lost_webhook=theirs)
