"""Carries each webhook's posts from the journal to Discord, at least once, and apart from any request."""

import logging
import time
from datetime import datetime, timedelta
from typing import Any

from django.db import close_old_connections
from django.db.models import F, Q, QuerySet
from django.utils import timezone
lazy import httpx

from campaign.actions import webhooks
from campaign.discord import client, posts
from campaign.journal import writing
from campaign.models import Campaign, Entry, Webhook

# The time that a GM has to undo a mistake before the channel hears of it.
GRACE = timedelta(minutes=1)
# Far longer than a request may take, so that only a sender who has died loses it.
LEASE = timedelta(minutes=2)
FIRST_RETRY, MOST_DOUBLINGS = timedelta(seconds=15), 8
REVISIONS_AT_ONCE = 1_000
ROUND_SECONDS = 2

logger = logging.getLogger(__name__)


def run() -> None:
    connection = None
    while True:
        time.sleep(ROUND_SECONDS)
        try:
            if _due().exists():
                deliver(connection := connection or client.connect())
        except Exception:
            # The database may be restarting, and the other webhooks still have to be served.
            logger.exception("Posting to Discord failed, and will be tried again.")
        close_old_connections()


def deliver(connection: httpx.Client) -> None:
    """One message for each webhook that is due."""
    for webhook_id in list(_due().values_list("id", flat=True)):
        lease = timezone.now() + LEASE
        with writing():
            # The lease is tested on the row itself, which is what PostgreSQL checks again after a wait.
            free = Webhook.objects.filter(id=webhook_id, off="", held_until__lte=timezone.now())
            if not free.update(held_until=lease):
                continue
        own = Webhook.objects.filter(id=webhook_id, held_until=lease)
        for webhook in own.select_related("member", "campaign__clock", "campaign__session", "campaign__days"):
            _serve(connection, webhook, own)


def _due() -> QuerySet[Webhook]:
    now = timezone.now()
    behind = Q(revision__lt=F("campaign__revision"), gathering_until__lte=now)
    return Webhook.objects.filter(behind | Q(testing=True), off="", held_until__lte=now)


def _serve(connection: httpx.Client, webhook: Webhook, leased: QuerySet[Webhook]) -> None:
    upto, more_at = _settled(webhook)
    post = posts.a_test(webhook) if webhook.testing else posts.following(webhook, upto)
    answer = client.post(connection, webhook.address, post.text) if post.text else client.Answer(sent=True)
    now = timezone.now()
    values: dict[str, Any] = {"held_until": now}
    if answer.sent:
        values |= {"revision": post.revision, "pieces": post.pieces, "failures": 0}
        values |= {"gathering_until": max(now + post.pause, more_at if post.revision == upto else now)}
        values |= {"sent_at": now} if post.text else {}
        values |= {"testing": False} if webhook.testing else {}
    elif answer.off:
        values |= {"off": answer.off, "address": "", "testing": False}
    elif answer.wait is None:
        delay = FIRST_RETRY * 2 ** min(webhook.failures, MOST_DOUBLINGS)
        values |= {"held_until": now + delay, "failures": webhook.failures + 1}
    with writing():
        if answer.off or (webhook.testing and not webhook.failures) or (webhook.failures and answer.sent):
            # Open pages follow the revision.
            Campaign.objects.filter(id=webhook.campaign_id).update(revision=F("revision") + 1)
        leased.update(**values)
        if answer.off:
            webhooks.warn_of_losses(webhook.campaign_id)
        if answer.wait:
            # Several members may have pasted one address, and its limit is shared.
            limited = Q() if answer.for_all else Q(address=webhook.address)
            Webhook.objects.filter(limited, held_until__lt=now + answer.wait).update(
                held_until=now + answer.wait
            )


def _settled(webhook: Webhook) -> tuple[int, datetime]:
    """The last revision that has had its minute, and when the next one will have."""
    now, last = timezone.now(), min(webhook.campaign.revision, webhook.revision + REVISIONS_AT_ONCE)
    rows = Entry.objects.filter(campaign=webhook.campaign_id, revision__range=(webhook.revision + 1, last))
    fresh = rows.filter(at__gt=now - GRACE).order_by("revision").values_list("revision", "at").first()
    return (fresh[0] - 1, fresh[1] + GRACE) if fresh else (last, now)
