"""Whether a campaign is exactly what its journal says."""

from collections import Counter

from django.db import connection
from django.db.models import Sum

from campaign.journal import rows
from campaign.models import Entry, GameRow, HonorLedger, HonorPost, Line, Relationship, Touch


def audit(campaign):
    """Gives the number of entries."""
    connection.close()
    if connection.vendor == "sqlite":
        assert connection.cursor().execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    entries = Entry.objects.filter(campaign=campaign)
    assert not entries.filter(lines=None).exists(), "An entry has lost its lines."
    _replay(campaign)
    _add_up(campaign)
    return entries.count()


def _replay(campaign):
    """Each change must begin where the last one ended, and the last must end at what is stored."""
    replayed = {}
    touches = Touch.objects.filter(entry__campaign=campaign).exclude(effect=Touch.Effect.REFERRED)
    for touch in touches.order_by("revision", "id"):
        known = replayed.get(touch.row) or {}
        assert all(known.get(name, value) == value for name, value in (touch.before or {}).items()), (
            "A lost update."
        )
        replayed[touch.row] = None if touch.after is None else known | touch.after
    for model in rows.journaled_models().values():
        own = {"campaign" if hasattr(model, "campaign") else "id": campaign.id}
        for row in model.objects.filter(**own):
            stored, expected = rows.values_of(row), replayed.pop(row.id, {})
            # The campaign and its clocks are older than its journal.
            assert stored == expected if isinstance(row, GameRow) else stored == stored | expected, row
    assert not any(replayed.values()), "The journal has rows that the tables lack."


def _add_up(campaign):
    for ledger in HonorLedger.objects.filter(campaign=campaign):
        assert ledger.score == HonorPost.objects.filter(ledger=ledger).aggregate(all=Sum("applied"))["all"]
    gained = Counter()
    for line in Line.objects.filter(campaign=campaign, kind__in=("gift", "deed"), entry__undone_by=None):
        gained[line.pc_id, line.npc_id] += line.data["gained"]
    pairs = Relationship.objects.filter(campaign=campaign)
    assert +gained == +Counter({(each.pc_id, each.npc_id): each.progress or 0 for each in pairs})
