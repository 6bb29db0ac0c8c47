from contextlib import suppress
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.access import NotFound
from campaign.actions import npcs, story
from campaign.journal import volumes
from campaign.models import Line, Request, Volume
from campaign.queries import journal, journal_search
from rules.refusals import Refusal
from tests.journal.test_long_play import moves

SEARCHES = (
    "gift",
    "dray",
    "bren rank",
    "ore",
    "level up",
    "milestone dray",
    "failed",
    "thank",
    "e",
    "zzz",
    "",
)


@pytest.fixture(autouse=True)
def thin_volumes(monkeypatch):
    monkeypatch.setattr(volumes, "REVISIONS", 3)
    monkeypatch.setattr(journal, "PER_PAGE", 4)
    monkeypatch.setattr(journal_search, "VOLUMES_AT_ONCE", (1, 3))


def ids(chronicle):
    return [line.id for entry in chronicle.entries for line in entry.lines]


def every_page(viewer, q, since=0):
    found, start = [], None
    while True:
        page = journal_search.find(viewer, pc=None, npc=None, topic="", q=q, since=since, start=start)
        found += ids(page)
        if not (start := page.next):
            return found


def pass_time(table, milestones=7):
    for _ in range(milestones):
        table.advance()


@pytest.mark.parametrize(("seed", "leads"), [(0, 20), (1, 1)])
def test_passing_volumes_by_finds_what_reading_every_line_does(cast, table, monkeypatch, seed, leads):
    monkeypatch.setattr(journal_search, "MOST_LEADS", leads)
    random = Random(seed)
    for move in random.choices(moves(table, random), k=80):
        with suppress(Refusal, Request.DoesNotExist, NotFound):
            move()
    for line in Line.objects.filter(kind="deed").order_by("revision")[:3]:
        story.reply(cast.gm.act(), line.id, text="Thank you.")
    assert Volume.objects.count() > 8
    for viewer in (cast.gm.look(), cast.bren_player.look()):
        for q in SEARCHES:
            since, wanted = random.choice([0, random.randrange(30)]), journal_search.mentioning(viewer, q)
            expected = ids(journal.read(viewer, wanted, revision__gt=since, size=1_000))
            assert every_page(viewer, q, since) == expected, q


def test_a_bound_line_is_found_by_a_new_name_and_a_late_reply(cast, table):
    deed = table.deed(1).lines.get(kind="deed")
    pass_time(table)
    npcs.edit_npc(cast.gm.act(), cast.dray.id, name="Admiral Voss")
    story.reply(cast.gm.act(), deed.id, text="Splendid.")
    assert deed.id in every_page(cast.bren_player.look(), "admiral splendid")


def test_a_word_that_is_nowhere_reads_only_the_unbound_lines(cast, table):
    pass_time(table)
    with CaptureQueriesContext(connection) as queries:
        assert every_page(cast.gm.look(), "zzz") == []
    assert sum('FROM "campaign_line"' in each["sql"] for each in queries) == 1


def test_a_volume_whose_last_revision_left_no_entry_is_bound_with_the_next(cast, table, monkeypatch):
    monkeypatch.setattr(volumes, "REVISIONS", 1_000)
    pass_time(table)
    monkeypatch.setattr(volumes, "REVISIONS", 3)
    pass_time(table, 3)
    last = cast.gm.look().campaign.revision // 3
    assert sorted(Volume.objects.values_list("number", flat=True)) == list(range(last))
