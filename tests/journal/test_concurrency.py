"""Writers on real connections of their own, let go at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from campaign.access import NotFound
from campaign.actions import clock, deeds, gifts, members, rank_ups
from campaign.actions.rank_ups import Ruling
from campaign.models import Entry, Request, Role
from rules.refusals import Refusal
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db(transaction=True)
WRITERS = 4


def at_once(write):
    """The results of the writers who were not turned away."""
    start = Barrier(WRITERS)

    def writer(number):
        try:
            start.wait()
            return write(number)
        except Refusal, NotFound:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(WRITERS) as pool:
        return [result for result in pool.map(writer, range(WRITERS)) if result]


def test_deeds_recorded_at_once_all_count(cast, table):
    at_once(lambda _: [table.deed(1) for _ in range(3)])
    assert table.bond.points == 14
    assert sorted(Entry.objects.values_list("revision", flat=True)) == list(range(1, 13))


def test_one_form_sent_many_times_at_once_happens_once_and_all_get_its_result(cast, table):
    act = cast.gm.act()
    entries = at_once(lambda _: deeds.record_deed(act, pc_ids=[cast.bren.id], points={cast.dray.id: 1}))
    assert (entries, table.bond.points) == ([Entry.objects.get()] * WRITERS, 3)


def test_gifts_sent_from_several_tabs_claim_one_try(cast, table):
    sent = at_once(
        lambda _: gifts.send_gift(cast.bren_player.act(), *table.ids, text="Rum", check="Diplomacy")
    )
    assert (len(sent), Request.objects.count()) == (1, 1)


def test_gms_who_answer_one_rank_up_together_pay_for_it_once(cast, table):
    table.ask()
    seen = table.request
    answers = at_once(
        lambda _: table.on_request(rank_ups.answer_rank_up, cast.gm.act(20), seen, ruling=Ruling())
    )
    assert (len(answers), table.bond.rank, table.xp()) == (1, 1, 135)


def test_gms_who_advance_together_move_the_milestone_once(cast):
    advances = at_once(lambda _: clock.advance_milestone(cast.gm.act(), from_number=1))
    assert (len(advances), cast.gm.look().clock.number) == (1, 2)


def test_a_link_for_one_person_admits_one_of_a_crowd(cast):
    link, crowd = members.invite(cast.gm.act(), role=Role.PLAYER, days=1), UserFactory.create_batch(WRITERS)
    joined = at_once(lambda number: members.accept(crowd[number], link.token))
    assert (len(joined), cast.campaign.members.count()) == (1, 5)
