from uuid import uuid4

import pytest

from campaign.access import Viewer
from campaign.actions import campaigns, members, npcs
from campaign.actions.portraits import Picture
from campaign.models import NPC, Campaign, Entry, Portrait, Role
from rules.bonds import SHIFTED_FIGURES
from tests.actions.scenes import not_found, read_by, refused
from tests.factories import NPCFactory


def test_whoever_starts_a_campaign_owns_it_and_a_double_click_starts_one(cast):
    user, key = cast.bren_player.user, uuid4()
    first, second = (campaigns.start_campaign(user, key, name="Ashfall") for _ in range(2))
    viewer = Viewer.of(user.id, first.id)
    assert (second, viewer.is_owner, viewer.clock.number, Campaign.objects.count()) == (first, True, 1, 2)


def test_a_new_campaign_needs_a_name_and_a_key_of_its_own(cast):
    with refused("cannot be blank", "name"):
        campaigns.start_campaign(cast.gm.user, uuid4(), name="")
    with refused("Reload the page"):
        campaigns.start_campaign(cast.bren_player.user, cast.campaign.id, name="Ashfall")


def test_the_table_is_told_of_a_new_house_rule(cast):
    campaigns.change_settings(cast.gm.act(), picks_stack=True, least_picks=0)
    assert read_by(cast.spectator)[0].data == {"changes": [["picks_stack", False, True]]}
    with not_found():
        campaigns.change_settings(cast.bren_player.act(), least_picks=1)


def test_new_figures_keep_each_pairs_rank_and_its_distance_from_that_ranks_figure(cast, table):
    table.stand_at(3, 11)
    campaigns.change_settings(cast.gm.act(), figures=list(SHIFTED_FIGURES))
    untouched = cast.pair(cast.isaude, cast.dray).bond
    assert (table.bond.rank, table.bond.points, table.bond.needed) == (3, 7, 9)
    assert (untouched.points, untouched.ready) == (0, True)


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("figures", [2, 5, 9], "Give ten figures"),
        ("figures", [2, 5, 4, 12, 16, 22, 28, 32, 39, 40], "never go down"),
        ("milestones_per_chapter", 0, "from 1 to 99"),
        ("least_picks", 2, "from 0 to 1"),
        ("xp_mode", "double", "not a valid choice"),
    ],
)
def test_a_setting_out_of_range_is_refused(cast, field, value, words):
    with refused(words, field):
        campaigns.change_settings(cast.gm.act(), **{field: value})


def test_deleting_takes_the_owner_and_the_typed_name(cast):
    members.set_role(cast.gm.act(), cast.bren_player.member.id, role=Role.GM)
    with not_found():
        campaigns.delete_campaign(cast.bren_player.act(), typed_name="The Salt Road")
    with refused("not the campaign’s name", "typed_name"):
        campaigns.delete_campaign(cast.gm.act(), typed_name="Salt Road")


def test_a_deleted_campaign_takes_everything_of_its_own_and_nothing_else(cast, table):
    elsewhere = NPCFactory()
    npcs.edit_npc(cast.gm.act(), cast.dray.id, portrait=Picture(b"s", b"l"))
    table.rank_up(20, reply="Well met.")
    campaigns.delete_campaign(cast.gm.act(), typed_name="The Salt Road")
    assert (list(NPC.objects.all()), Entry.objects.count(), Portrait.objects.count()) == ([elsewhere], 0, 0)
