from io import BytesIO

import pytest
from PIL import Image

from tests.cast import Cast
from tests.web.pages import picture


def edit(cast, npc, **fields):
    met = "on" if npc.met else ""
    assert cast.gm.post("edit_npc", npc, name=npc.name, track="open", met=met, **fields).status_code == 200
    npc.refresh_from_db()
    return npc.portrait_id


def statuses(cast, portrait):
    seats = cast.gm, cast.bren_player, cast.isaude_player, cast.spectator
    return [seat.get("portrait", portrait, "large").status_code for seat in seats]


@pytest.mark.parametrize(("size", "pixels"), [("small", (96, 96)), ("large", (40, 30))])
def test_a_portrait_is_served_re_encoded_and_kept_out_of_shared_caches(cast, size, pixels):
    response = cast.bren_player.get("portrait", edit(cast, cast.dray, portrait=picture()), size)
    image = Image.open(BytesIO(response.content))
    assert (response["Content-Type"], image.format, image.size) == ("image/webp", "WEBP", pixels)
    assert response["Cache-Control"] == "private, max-age=31536000, immutable"


def test_an_npc_s_portrait_is_seen_by_those_who_have_met_them(cast):
    portrait = edit(cast, cast.hesk, portrait=picture())
    assert statuses(cast, portrait) == [200, 404, 404, 404]
    cast.gm.post("terms", cast.bren, cast.hesk, affinity=0, met="true")
    assert statuses(cast, portrait) == [200, 200, 404, 404]
    cast.gm.post("switch_npc", cast.hesk, set="met")
    assert statuses(cast, portrait) == [200, 200, 200, 200]


def test_a_player_s_portrait_of_their_pc_is_seen_by_the_whole_table(cast):
    cast.bren_player.post("sheet", cast.bren, name="Bren", level=3, charisma=14, portrait=picture())
    cast.bren.refresh_from_db()
    assert statuses(cast, cast.bren.portrait_id) == [200, 200, 200, 200]


def test_nobody_outside_the_campaign_gets_a_portrait(cast, client):
    portrait, outsider = edit(cast, cast.dray, portrait=picture()), Cast().gm
    address = cast.gm.url("portrait", portrait, "large")
    assert client.get(address).url == f"/accounts/login/?next={address}"
    assert outsider.client.get(address).status_code == 404
    assert outsider.get("portrait", portrait, "large").status_code == 404


def test_a_portrait_stays_until_it_is_replaced_or_removed(cast):
    first = edit(cast, cast.dray, portrait=picture())
    assert edit(cast, cast.dray, title="Harbor master") == first
    second = edit(cast, cast.dray, portrait=picture("blue"))
    assert (statuses(cast, first), statuses(cast, second)) == ([404] * 4, [200] * 4)
    assert edit(cast, cast.dray, remove_portrait="on") is None
    assert statuses(cast, second) == [404] * 4


def test_a_portrait_comes_in_two_sizes_only(cast):
    assert cast.gm.get("portrait", edit(cast, cast.dray, portrait=picture()), "campaign").status_code == 404
