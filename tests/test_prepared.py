from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.db import connection
from django.db.models import Model, Q
from django.forms import model_to_dict

from campaign.models import NPC, Campaign, Member
from campaign.prepared import Among, Key, Prepared, Sieve
from campaign.prepared.shapes import FIRST_STAND_IN

ROWS = Campaign.objects.order_by("name")
CONDITIONS = {
    "an id": lambda one, other: Q(id=one.id),
    "a list": lambda one, other: Q(id__in=[one.id, other.id, one.id]),
    "an empty list": lambda one, other: Q(id__in=[]),
    "an empty branch": lambda one, other: Q(id__in=[], revision=other.revision) | Q(id=one.id),
    "a negation": lambda one, other: ~Q(id=one.id) & Q(revision__gte=other.revision),
    "a number": lambda one, other: Q(revision__lt=one.revision),
    "a truth value": lambda one, other: Q(real_dice=one.real_dice),
    "a key": lambda one, other: Q(name=Key(one.name)),
    "a sieve": lambda one, other: Q(Sieve(Q(id=one.id) | Q(revision__gt=other.revision))),
    "text that SQL minds": lambda one, other: Q(name=one.name) | Q(name="%s' OR '%%'='%%\\"),
    "text": lambda one, other: Q(name__contains=one.name[1:]),
}


@pytest.fixture
def campaigns(db):
    details = [("A 100%", 1, True), ("B_", 0, False), ("C", FIRST_STAND_IN, False)]
    return [Campaign.objects.create(name=n, revision=r, real_dice=dice) for n, r, dice in details]


@pytest.mark.parametrize("condition", CONDITIONS.values(), ids=CONDITIONS)
@pytest.mark.parametrize("rows", [ROWS, ROWS.values_list("id", "figures")], ids=["models", "columns"])
def test_it_finds_what_the_queryset_finds_whatever_was_asked_before(campaigns, rows, condition):
    prepared = Prepared(rows)
    for wanted in (condition(one, other) for one in campaigns for other in campaigns):
        assert prepared.where(wanted) == list(rows.filter(wanted))
        assert prepared.where(wanted, window=slice(1, 2)) == list(rows.filter(wanted)[1:2])


def test_a_row_comes_with_what_django_would_give_it(cast):
    rows = Member.objects.select_related("campaign__clock").defer("read_to").order_by("id")
    for ours in Prepared(rows).where(campaign=cast.campaign.id):
        plain = rows.get(id=ours.id)
        assert ours.get_deferred_fields() == {"read_to"}
        assert model_to_dict(ours.campaign.clock) == model_to_dict(plain.campaign.clock)
        assert model_to_dict(ours) == model_to_dict(plain)


def test_a_game_row_is_loaded_as_django_would_load_it(cast):
    names, values = ("id", "name", "tags"), (cast.dray.id, "Captain Dray", ["docks"])
    ours, plain = (
        vars(load(NPC, "default", names, values)) for load in (NPC.from_db.__func__, Model.from_db.__func__)
    )
    assert vars(ours.pop("_state")) == vars(plain.pop("_state"))
    assert ours == plain


def test_an_id_inside_the_queryset_is_each_callers_own(campaigns):
    others = Prepared(lambda about: ROWS.exclude(id=about))
    for one in campaigns:
        expected = [each for each in campaigns if each != one]
        assert others.where(about=one.id, revision__gte=0) == expected


def test_a_subquery_takes_each_callers_values(campaigns):
    prepared, ids = Prepared(ROWS), ROWS.values("id")
    for one in campaigns:
        assert prepared.where(id__in=Among(ids, Q(name=Key(one.name)))) == [one]
    with pytest.raises(TypeError):
        prepared.where(id__in=ids)


def test_it_keeps_no_rows(campaigns):
    prepared = Prepared(ROWS)
    prepared.where(id=campaigns[0].id)
    Campaign.objects.update(name="Renamed")
    assert prepared.where(id=campaigns[0].id)[0].name == "Renamed"


def test_other_ids_and_numbers_reuse_the_sql(db, monkeypatch):
    prepared = Prepared(ROWS)
    prepared.where(id=uuid4(), revision=1, name=Key("A"))
    monkeypatch.delattr("django.db.models.QuerySet.filter")
    assert prepared.where(id=uuid4(), revision=2, name=Key("B")) == []


@pytest.mark.django_db(transaction=True)
def test_threads_get_their_own_answers(campaigns):
    prepared = Prepared(ROWS)

    def ask(campaign):
        try:
            return all(prepared.where(id=campaign.id) == [campaign] for _ in range(200))
        finally:
            connection.close()

    with ThreadPoolExecutor() as threads:
        assert all(threads.map(ask, campaigns))
