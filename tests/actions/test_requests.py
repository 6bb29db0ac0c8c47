from campaign.actions import deeds, gifts, requests
from campaign.actions.gifts import Rating
from campaign.models import Request, RequestKind
from rules.gifts import Quality
from tests.actions.scenes import fresh, not_found, refused, said


def edit(table, seat, text="A better tin", check="Diplomacy", **details):
    return table.on_request(requests.edit_request, seat.act(), text=text, check=check, **details)


def test_a_player_rewrites_a_waiting_gift_and_keeps_its_place(cast, table):
    table.send()
    before = table.request
    edit(table, cast.bren_player, check="charisma", then_rank_up=True)
    after = table.request
    assert (after.text, after.check_name, after.then_rank_up) == ("A better tin", "Charisma", True)
    assert (after.sequence, after.milestone) == (before.sequence, 1)


def test_the_gm_cannot_rate_words_that_they_have_not_read(cast, table):
    table.send()
    on_screen = table.request
    edit(table, cast.bren_player)
    with refused("has changed since you saw it"):
        table.on_request(gifts.rate_gift, cast.gm.act(9), on_screen, rating=Rating(Quality.GOOD))


def test_a_rated_gift_cannot_be_rated_again_or_withdrawn(cast, table):
    table.send()
    on_screen = table.request
    table.rate(1)
    with refused("already been answered"):
        table.on_request(gifts.rate_gift, cast.gm.act(9), on_screen, rating=Rating(Quality.GOOD))
    with refused("already been answered"):
        table.on_request(requests.withdraw_request, cast.bren_player.act(), on_screen)


def test_withdrawing_frees_the_try(cast, table):
    table.send()
    table.on_request(requests.withdraw_request, cast.bren_player.act())
    table.send("A whetstone")
    assert (table.request.text, table.request.milestone) == ("A whetstone", 1)


def test_a_try_withdrawn_after_its_milestone_has_lapsed(cast, table):
    table.send()
    table.advance()
    table.on_request(requests.withdraw_request, cast.bren_player.act())
    table.send()
    with refused("has been tried"):
        table.send()


def test_a_player_who_has_seen_their_die_cannot_take_the_gift_back_but_the_gm_can(cast, table):
    table.send(die=2)
    with refused("only the GM can change it"):
        edit(table, cast.bren_player)
    with refused("only the GM can withdraw it"):
        table.on_request(requests.withdraw_request, cast.bren_player.act())
    assert said(table.on_request(requests.withdraw_request, cast.gm.act()), "request_withdrawn")["by_gm"]


def test_a_gift_sent_back_keeps_its_try_and_its_die_into_the_next_milestone(cast, table):
    table.send(die=4)
    table.on_request(requests.send_back, cast.gm.act(), note="He doesn’t smoke.")
    assert (table.request.status, table.request.note) == ("sent_back", "He doesn’t smoke.")
    with refused("has been tried"):
        table.send()
    with refused("has changed since you saw it"):
        table.rate()
    table.advance()
    edit(table, cast.bren_player, "A whetstone")
    request = table.request
    assert (request.status, request.note, request.milestone, request.die) == ("waiting", "", 1, 4)


def test_a_pairs_requests_are_answered_in_the_order_sent_on_the_state_at_the_roll(cast, table):
    table.ask()
    table.send()
    gift = Request.objects.get(kind="gift")
    with refused("has an earlier request"):
        table.on_request(gifts.rate_gift, cast.gm.act(9), gift, rating=Rating(Quality.GOOD))
    table.answer(4)
    assert table.rate(9).lines.get().secret["rating"]["dc"] == 14


def test_the_gm_cannot_jump_the_line_from_the_grid(table):
    table.send()
    with refused("has an earlier request"):
        table.rank_up(20)


def test_a_request_sent_back_holds_nothing_up_and_rejoins_at_the_end(cast, table):
    table.send()
    table.on_request(requests.send_back, cast.gm.act(), note="Say more.")
    table.ask()
    edit(table, cast.bren_player)
    assert table.request.kind == "rank_up"


def test_a_deed_cannot_be_rated_as_a_gift(cast, table):
    deeds.claim_deed(cast.bren_player.act(), *table.ids, text="I held the gate.")
    with not_found():
        table.rate(9)


def test_a_request_is_hidden_from_other_players_and_only_the_gm_sends_it_back(cast, table):
    table.send()
    with not_found():
        edit(table, cast.isaude_player)
    with not_found():
        table.on_request(requests.withdraw_request, cast.isaude_player.act())
    with not_found():
        table.on_request(requests.send_back, cast.bren_player.act(), note="No.")


def test_the_gm_grants_exactly_one_more_try_and_the_journal_says_why(cast, table):
    table.give(1)
    entry = requests.grant_try(cast.gm.act(), *table.ids, kind=RequestKind.GIFT, reason="His birthday")
    assert said(entry, "try_granted") == {"what": "gift", "text": "His birthday"}
    table.give(4)
    assert table.bond.points == 3
    with refused("has been tried"):
        table.send()


def test_a_try_is_granted_only_for_a_reason_and_to_a_pair_that_has_used_theirs(cast, table):
    with refused("Bren still has this milestone’s gift"):
        requests.grant_try(cast.gm.act(), *table.ids, kind=RequestKind.GIFT, reason="His birthday")
    table.send()
    with refused("Give a reason", "reason"):
        requests.grant_try(cast.gm.act(), *table.ids, kind=RequestKind.GIFT, reason=" ")
    assert fresh(table.request).waived is False


def test_a_gift_reworded_to_a_skill_that_is_not_on_the_sheet_asks_for_its_total(cast, table):
    table.send()

    with refused("needs Spellcraft and Intelligence"):
        table.on_request(requests.edit_request, cast.bren_player.act(), text="A scroll", check="Spellcraft")
