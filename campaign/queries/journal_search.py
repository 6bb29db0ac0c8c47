"""Finding words in the journal, without reading the volumes that cannot hold them."""

from collections.abc import Iterator
from itertools import chain, groupby, repeat
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.journal import volumes
from campaign.models import NPC, Reply, Volume
from campaign.models.searching import folded
from campaign.prepared import Among, Key, Prepared, Sieve
from campaign.queries import journal
from campaign.queries.journal import Along, Chronicle

PUNCTUATION = '.,:;!?()"“”'
# A word that is in more names or replies than this is too common to rule a volume out.
MOST_LEADS = 20
# Few at first, since a common word fills its page from those.
VOLUMES_AT_ONCE = (4, 8, 16, 32)

_NPC_IDS, _REPLIED_TO = NPC.objects.values("id"), Reply.objects.values("line")
_NAMED = Prepared(NPC.objects.values_list("id", flat=True))
_REPLIES = Prepared(Reply.objects.values_list("line__revision", flat=True))
_VOLUMES = Prepared(Volume.objects.order_by("-number").values_list("number", flat=True))


def find(
    viewer: Viewer,
    *,
    pc: UUID | None,
    npc: UUID | None,
    topic: str,
    q: str,
    since: int,
    start: tuple[int, int] | None,
) -> Chronicle:
    along: Along = {name: value for name, value in {"pc": pc, "npc": npc, "topic": topic}.items() if value}
    wanted = [mentioning(viewer, q), journal.back_from(start) if start else Q()]
    if npc and topic:
        # Given both, a planner can take the topic's index, and read most of the history.
        wanted.append(Q(topic=along.pop("topic")))
    if not (words := _words(q)):
        ends = {"revision__gt": since, "revision__lte": start and start[0]}
        return journal.read(viewer, *wanted, **along, **{name: end for name, end in ends.items() if end})
    spans = _worth_reading(viewer, words, since + 1, start[0] if start else viewer.campaign.revision)
    # A word can be common in others' lines and rare in a player's own.
    lanes = [along] if along else access.lanes(viewer)
    stretches = ([lane | {"revision__range": span} for lane in lanes] for span in spans)
    return journal.read_within(viewer, stretches, *wanted)


def mentioning(viewer: Viewer, q: str) -> Q:
    """Lines that have each word in their text, their reply or the name of whom they are about."""
    wanted, here = Q(), Q(campaign=viewer.campaign.id)
    for word in _words(q):
        wanted &= (
            Q(terms__holds=word)
            | Q(pc__in=_pcs_named(viewer, word))
            | Q(npc__in=Among(_NPC_IDS, Q(here, sort_name__holds=word)))
            | Q(id__in=Among(_REPLIED_TO, Q(here, terms__holds=word)))
        )
    return wanted


def _words(q: str) -> list[Key]:
    # A name is searched apart from the wording around it, as in "Bren's gift to Dray:".
    bare = (each.strip(PUNCTUATION).removesuffix("'s") or each for each in folded(q).split())
    return [Key(word) for word in dict.fromkeys(bare)]


def _pcs_named(viewer: Viewer, word: str) -> list[UUID]:
    return [pc.id for pc in viewer.pcs.values() if word in folded(pc.name)]


def _worth_reading(viewer: Viewer, words: list[Key], first: int, last: int) -> Iterator[tuple[int, int]]:
    """Spans of revisions, the latest first. No line between two of them has all the words."""
    size, unbound = volumes.REVISIONS, volumes.unbound(viewer.campaign.id)
    if last >= unbound * size:
        yield max(unbound * size, first), last
    if first < unbound * size:
        for lowest, highest in _runs(viewer, words, first // size, last // size):
            yield max(lowest * size, first), min((highest + 1) * size - 1, last)


def _runs(viewer: Viewer, words: list[Key], lowest: int, highest: int) -> Iterator[tuple[int, int]]:
    """Of volumes in a row that may hold all the words. They are looked up as they are needed."""
    hopeful = Sieve(Q(*(_may_hold(viewer, word) for word in words), number__gte=lowest))
    for size in chain(VOLUMES_AT_ONCE, repeat(VOLUMES_AT_ONCE[-1])):
        numbers = _VOLUMES.where(
            hopeful, campaign=viewer.campaign.id, number__lte=highest, window=slice(size)
        )
        for _, run in groupby(enumerate(numbers), key=sum):
            own = [number for _, number in run]
            yield own[-1], own[0]
        if len(numbers) < size:
            return
        highest = numbers[-1] - 1


def _may_hold(viewer: Viewer, word: Key) -> Q:
    here, few = Q(campaign=viewer.campaign.id), slice(MOST_LEADS + 1)
    named = [*_pcs_named(viewer, word), *_NAMED.where(here, sort_name__holds=word, window=few)]
    replied = _REPLIES.where(here, terms__holds=word, window=few)
    if max(len(named), len(replied)) > MOST_LEADS:
        return Q()
    return Q(
        ("number__in", [revision // volumes.REVISIONS for revision in replied]),
        *(("characters__holds", Key(each.hex)) for each in named),
        ("terms__holds", word),
        _connector=Q.OR,
    )
