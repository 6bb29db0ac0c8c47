"""What a webhook is to be told next."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q

from campaign import access, wording
from campaign.access import Viewer
from campaign.models import Webhook
from campaign.queries import journal, live, recaps
from campaign.queries.journal import Told

MOST_CHARACTERS = 2_000
# Escaping can triple a line, and it must still fit in one message.
LONGEST_LINE = 600
# An entry can tell of a rank-up for every pair.
MOST_LINES = 50_000
BETWEEN_POSTS, BETWEEN_NUDGES = timedelta(minutes=1), timedelta(minutes=15)


class Post(NamedTuple):
    """With the cursor as it will stand once this is sent, and how long to gather after that."""

    text: str
    revision: int
    pieces: int = 0
    pause: timedelta = timedelta()


def a_test(webhook: Webhook) -> Post:
    what = "when something awaits you in" if webhook.member_id else "the news of"
    text = f"Troth will post here {what} {_name(webhook)}."
    return Post(text, webhook.revision, webhook.pieces)


def following(webhook: Webhook, upto: int) -> Post:
    """Of the entries from its cursor up to this revision. The text is empty if they hold nothing for it."""
    return _nudge(webhook, upto) if webhook.member else _news(webhook, upto)


def _nudge(webhook: Webhook, upto: int) -> Post:
    assert webhook.member
    viewer = Viewer.of(webhook.member.user_id, webhook.campaign_id)
    if not live.is_awaited(viewer, webhook.revision, upto):
        return Post("", upto)
    return Post(f"Something awaits you in {_name(webhook)}: <{webhook.link}>", upto, pause=BETWEEN_NUDGES)


def _news(webhook: Webhook, upto: int) -> Post:
    everyone = access.Everyone(webhook.campaign)
    chosen = {
        "milestone": webhook.milestones,
        "recap_shared": webhook.recaps,
        "rank_gained": webhook.rank_ups,
    }
    kinds = [kind for kind, posted in chosen.items() if posted]
    lines, size = list[str](), -1
    for revision, news in _by_revision(everyone, kinds, webhook.revision + 1, upto):
        pieces = [piece for told in news for piece in _pieces(everyone, told)]
        sent = webhook.pieces if revision == webhook.revision + 1 else 0
        for place, piece in enumerate(pieces[sent:], sent):
            # In UTF-16 units, which is the stricter way to count.
            if (size := size + 1 + len(piece.encode("utf-16-le")) // 2) > MOST_CHARACTERS:
                return Post("\n".join(lines), revision - 1, place)
            lines.append(piece)
    return Post("\n".join(lines), upto, pause=BETWEEN_POSTS if lines else timedelta())


def _by_revision(everyone: Viewer, kinds: list[str], first: int, last: int) -> list[tuple[int, list[Told]]]:
    """What was left out while it stood undone is news when it is redone."""
    redone, found = journal.reversals(everyone.campaign.id, first, last), defaultdict[int, list[Told]](list)
    wanted = Q(Q(revision__gte=first) | Q(revision__in=list(redone)), kind__in=kinds)
    read = journal.read(everyone, wanted, revision__range=(min([first, *redone]), last), size=MOST_LINES)
    for entry in reversed(read.entries):
        found[redone.get(entry.revision, entry.revision)] += entry.lines
    return sorted(found.items())


def _pieces(everyone: Viewer, told: Told) -> Iterator[str]:
    if told.kind != "recap_shared":
        yield _line(told)
        return
    recap = recaps.recap(everyone, told.data["clock"], told.data["number"])
    yield f"**Recap: {recap.title}**"
    for name, lines in recap.sections:
        yield f"__{wording.for_discord(name or 'The party')}__"
        yield from (f"- {_line(each)}" for each in lines)


def _line(told: Told) -> str:
    text = wording.sentence(told)
    return wording.for_discord(text if len(text) <= LONGEST_LINE else f"{text[:LONGEST_LINE]}…")


def _name(webhook: Webhook) -> str:
    return f"**{wording.for_discord(webhook.campaign.name)}**"
