from campaign.actions import accounts, members, story
from campaign.models import PC, Invitation, Member, Role, User
from tests.password import PASSWORD
from tests.web.pages import problems


def delete(seat, **fields):
    fields = {"typed_name": seat.user.username, "password": PASSWORD} | fields
    return seat.client.post("/accounts/delete/", fields, headers={"HX-Request": "true"})


def test_a_deleted_account_leaves_its_play_behind_without_its_name(cast):
    seat = cast.bren_player
    story.write_note(seat.act(), cast.bren.id, cast.dray.id, text="Likes maps.")
    assert problems(delete(seat, password="wrong")).keys() == {"password"}
    assert problems(delete(seat, typed_name="someone")).keys() == {"typed_name"}
    assert delete(seat)["HX-Redirect"] == "/accounts/login/"
    assert not User.objects.filter(id=seat.user.id).exists()
    assert PC.objects.get(id=cast.bren.id).player is None
    page = cast.gm.get("bond", cast.bren, cast.dray).text
    assert ("Likes maps." in page, "a former member" in page, seat.user.username in page) == (
        True,
        True,
        False,
    )


def test_an_owner_hands_the_campaign_over_before_going_and_the_first_link_stays_dead(cast):
    User.objects.filter(id=cast.gm.user.id).update(is_founder=True)
    members.invite(cast.gm.act(), role=Role.GM, days=1)
    assert "Hand it over" in problems(delete(cast.gm))[""]
    cast.gm.post("hand_campaign", member_id=cast.bren_player.member.id)
    roles = dict(Member.objects.values_list("id", "role"))
    assert (roles[cast.gm.member.id], roles[cast.bren_player.member.id]) == (Role.GM, Role.OWNER)
    assert not Invitation.objects.exists()
    assert cast.gm.post("hand_campaign", member_id=cast.spectator.member.id).status_code == 404
    assert delete(cast.gm).status_code == 200
    assert accounts.setup_token() is None
