"""Undo for every action, from the rows that its entry touched."""

from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

from django.db.models import Q

from campaign.access import Viewer
from campaign.journal import rows
from campaign.journal.boundary import ACTIONS
from campaign.journal.change import Change
from campaign.models import Campaign, Entry, Journaled, Touch
from campaign.prepared import Prepared, Sieve

UNDO, REDO = "undo", "redo"
_CHANGED = ~Q(effect=Touch.Effect.REFERRED)
_LATEST_UNDO = Prepared(Entry.objects.filter(action=UNDO).order_by("-revision"))
_CHANGES = Prepared(Touch.objects.filter(_CHANGED).values_list("row", "revision", "effect"))
# With a condition on the entry, SQLite would start from every entry of the campaign.
_TOUCHES = Prepared(
    Touch.objects.values_list(
        "entry_id", "row", "revision", "entry__campaign", "entry__action", "entry__undone_by"
    )
)
# Last written is first put back, so that a row gives up a unique slot before another retakes it.
_BEFORE = Prepared(
    Touch.objects.filter(_CHANGED).order_by("-revision", "-id").values_list("model", "row", "before")
)


def may_undo(viewer: Viewer, action: str, author_id: int | None) -> bool:
    if action in (UNDO, REDO):
        return False
    return viewer.is_gm or (author_id == viewer.member.user_id and ACTIONS[action].player_may_undo)


def dependents(entry: Entry) -> dict[UUID, int]:
    """The revisions of the live entries that rest on this one, however indirectly, by id."""
    found: dict[UUID, int] = {}
    changed_at, added = dict[UUID, int](), set[UUID]()
    frontier = [entry.id]
    while frontier:
        news = set()
        for row, revision, effect in _CHANGES.where(entry__in=frontier):
            if revision < changed_at.get(row, revision + 1):
                changed_at[row] = revision
                news.add(row)
            if effect == Touch.Effect.ADDED:
                added.add(row)
        # Referring to a row rests only on the entry that added it.
        touching = Q(row__in=news & added) | (Q(row__in=news - added) & _CHANGED)
        later = _TOUCHES.where(touching, revision__gt=entry.revision)
        resting = {
            entry_id: revision
            for entry_id, row, revision, campaign_id, action, undone_by in later
            if revision > changed_at[row]
            and campaign_id == entry.campaign_id
            and not undone_by
            and action not in (UNDO, REDO)
        }
        frontier = list(resting.keys() - found.keys())
        found |= resting
    return found


def redoable(campaign_id: UUID) -> Entry | None:
    """The latest undo, while nothing has touched its rows."""
    latest = next(iter(_LATEST_UNDO.where(campaign=campaign_id, window=slice(1))), None)
    if latest is None or latest.undone_by_id:
        return None
    # What it undid may have relied on rows that it had no need to put back.
    entries = Entry.objects.filter(Q(id=latest.id) | Q(undone_by=latest))
    its_rows = Touch.objects.filter(_CHANGED, entry__in=entries).values("row")
    disturbed = Touch.objects.filter(_CHANGED, row__in=its_rows, revision__gt=latest.revision)
    return None if disturbed.exists() else latest


def reverse(change: Change, entry_ids: Collection[UUID]) -> None:
    """Put back every row that these entries touched, and mark them as undone by the open change."""
    # None marks a row that did not exist. The earliest touch of a field has the last word.
    earlier: dict[str, dict[UUID, rows.Values | None]] = defaultdict(dict)
    for model, row, before in _BEFORE.where(Sieve(Q(entry__campaign=change.campaign)), entry__in=entry_ids):
        if before != {}:
            earlier[model][row] = None if before is None else (earlier[model].get(row) or {}) | before
    for name, states in earlier.items():
        _put_back(change, rows.journaled_models()[name], states)
    Entry.objects.filter(Sieve(Q(campaign=change.campaign)), id__in=entry_ids).update(
        undone_by=change.entry.id
    )
    change.reverses_entries = True


def _put_back(change: Change, model: type[Journaled], states: dict[UUID, rows.Values | None]) -> None:
    own = Q(id=change.campaign.id) if model is Campaign else Q(campaign=change.campaign)
    stored = model._default_manager.filter(Sieve(own)).in_bulk(states)
    for row_id, values in states.items():
        if values is not None:
            rows.restore(change.edit(stored.get(row_id) or model(id=row_id)), values)
        elif row_id in stored:
            change.remove(stored[row_id])
