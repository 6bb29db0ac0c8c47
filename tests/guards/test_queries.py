"""Guard 3: a page's queries do not grow with the campaign."""

from collections import Counter
from copy import copy
from graphlib import TopologicalSorter
from uuid import uuid4

from campaign.models import NPC, PC, HonorCode, Invitation
from tests.factories import MemberFactory
from tests.guards.database import game_models, rows_of, statements
from tests.guards.roles import OWNER, PLAYER, SPECTATOR
from tests.guards.table import PAGES
from tests.guards.table_api import READS
from tests.guards.table_transfer import csv_of

MOST_REPEATS = 2


def links(model):
    return [f for f in model._meta.concrete_fields if f.is_relation and f.related_model is not model]


def multiply(campaign, root, times):
    """Copy every `root` row with all that hangs from it, so that a new table grows without being named."""
    order = TopologicalSorter({m: [link.related_model for link in links(m)] for m in game_models()})
    copies = [{} for _ in range(times)]
    for model in (each for each in order.static_order() if each in game_models()):
        rows, made = list(rows_of(model, campaign)), []
        for new_ids in copies:
            for row in rows:
                moved = [f.attname for f in links(model) if getattr(row, f.attname) in new_ids]
                if moved or model is root:
                    made.append(twin := copy(row))
                    twin.pk = new_ids[row.pk] = uuid4()
                    for name in moved:
                        setattr(twin, name, new_ids[getattr(row, name)])
                    for field in model._meta.concrete_fields:
                        if field.unique and field.has_default() and not field.primary_key:
                            setattr(twin, field.attname, field.get_default())
        model.objects.bulk_create(made, ignore_conflicts=True)


def grow(scene):
    multiply(scene.campaign, NPC, 5)
    multiply(scene.campaign, PC, 2)
    multiply(scene.campaign, Invitation, 4)
    for code in rows_of(HonorCode, scene.campaign):
        HonorCode.objects.create(
            campaign=scene.campaign, key=f"{code.key}-2", name=code.name, events=code.events
        )
    MemberFactory.create_batch(4, campaign=scene.campaign)
    for seat in scene.seats.values():
        MemberFactory.create_batch(3, user=seat.user)


def queries(world):
    found = {}
    # The whole journal is read in batches, so that it never has to fit in memory.
    for call in (call for call in (*PAGES, *READS) if call != csv_of("journal")):
        for who in {SPECTATOR, PLAYER, OWNER} & call.allowed:
            with statements() as found[f"{call} as {who.name}"]:
                assert world.send(who, call).status < 400, call
    return found


def test_no_page_makes_more_queries_for_a_larger_campaign(world):
    small = queries(world)
    grow(world.scene)
    large = queries(world)
    # Fewer is fine: a full inbox shows only gifts, and so needs no rank's script.
    counts = {page: (len(small[page]), len(large[page])) for page in small}
    assert {page: (few, many) for page, (few, many) in counts.items() if many > few} == {}
    # A list that fills its page at both sizes would hide a query per row from that comparison.
    repeats = {page: Counter(ran).most_common(1)[0] for page, ran in large.items() if ran}
    assert {page: sql for page, (sql, times) in repeats.items() if times > MOST_REPEATS} == {}
