import json

import pytest

from campaign.actions import imports, npcs
from campaign.models import NPC, RankScript
from campaign.queries.imports import Choices
from campaign.transfer import files, packs
from tests.actions.scenes import fresh, refused
from tests.cast import Cast
from tests.factories import RelationshipFactory
from tests.web.pages import picture

STEPS = [{"line": "Well?", "checks": [{"name": "Bluff", "kind": "skill", "dc": 15}]}]


@pytest.fixture
def written(cast):
    cast.gm.post("edit_npc", cast.dray, name="Captain Dray", track="open", notes="A spy.", portrait=picture())
    return RankScript.objects.create(campaign=cast.campaign, npc=cast.dray, rank=2, reveal="Oh.", steps=STEPS)


def packed(cast, with_notes=False):
    return packs.write(cast.gm.look(), [cast.dray.id], with_notes=with_notes)


def unpack(cast, data):
    return imports.import_characters(cast.gm.act(), characters=files.opened(data).read(), choices=Choices())


def test_a_pack_holds_gm_notes_only_when_asked(cast, written):
    assert (b"A spy." in packed(cast), b"A spy." in packed(cast, with_notes=True)) == (False, True)


def test_a_pack_carries_what_was_written_and_a_later_one_keeps_progress(cast, written):
    RelationshipFactory(pc=cast.bren, npc=cast.dray, rank=7)
    other = Cast()
    other.dray.delete()
    unpack(other, packed(cast))
    copy = NPC.objects.get(campaign=other.campaign, name="Captain Dray")
    script = RankScript.objects.get(npc=copy)
    assert (script.rank, script.reveal, script.steps, bool(copy.portrait_id)) == (2, "Oh.", STEPS, True)
    assert (copy.met, other.pair(other.bren, copy).rank) == (False, 0)

    pair = RelationshipFactory(pc=other.bren, npc=copy, rank=3)
    npcs.edit_npc(cast.gm.act(), cast.dray.id, name="Admiral Dray", likes="Maps")
    unpack(other, packed(cast))
    assert (fresh(copy).likes, fresh(pair).rank, other.campaign.id) == ("Maps", 3, copy.campaign_id)


def test_a_pack_changes_nothing_where_it_came_from(cast, written):
    assert unpack(cast, packed(cast, with_notes=True)) is None


@pytest.mark.parametrize(
    ("pack", "words"),
    [
        ({"troth_pack": 2, "npcs": []}, "from a newer Troth"),
        ({"troth_pack": 1, "npcs": [{"name": "A", "ranks": [{"rank": 11}]}]}, "at npcs/0/ranks/0/rank"),
        ({"troth_pack": 1, "npcs": [{"name": "A", "picture": "bm8="}]}, "damaged"),
        ({"troth_pack": 1, "npcs": [{"name": " "}]}, "no name"),
    ],
)
def test_a_damaged_pack_is_refused(db, pack, words):
    with refused(words, "file"):
        files.opened(json.dumps(pack).encode())
