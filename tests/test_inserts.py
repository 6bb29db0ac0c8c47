import pytest
from django.db import IntegrityError, transaction

from campaign.inserts import store
from campaign.models import NPC


@pytest.mark.parametrize("count", [0, 1, 3])
def test_rows_are_stored_as_the_orm_would_store_them(cast, count):
    rows = [
        NPC(campaign=cast.campaign, name=f"100%s '{n}", tags=["é"], level=n or None) for n in range(count)
    ]
    store(NPC, rows)
    stored = (
        NPC.objects.filter(name__startswith="100").order_by("name").values_list("id", "name", "tags", "level")
    )
    assert list(stored) == [(row.id, row.name, row.tags, row.level) for row in rows]
    assert not any(row._state.adding for row in rows)


def test_only_the_named_columns_of_a_stored_row_change(cast):
    cast.dray.name, cast.dray.title = "Renamed", "Retired"
    store(NPC, [cast.dray, cast.maelis], updating=["title"])
    assert NPC.objects.values_list("name", "title").get(id=cast.dray.id) == ("Captain Dray", "Retired")


def test_a_row_cannot_be_added_twice(cast):
    with pytest.raises(IntegrityError), transaction.atomic():
        store(NPC, [cast.dray, cast.maelis])
