from campaign.actions import sessions
from campaign.queries.sessions import turnover
from tests.actions.scenes import not_found, refused, said, step, told


def standing(game):
    session = game.session
    return session.label, session.in_play


def test_a_session_ends_and_the_next_starts_each_only_once(game):
    assert said(game.end_session(), "session") == {"what": "ended", "label": 1}
    with refused("already ended"):
        game.end_session()
    assert said(game.next_session(), "session") == {"what": "started", "label": 2}
    with refused("already started"):
        sessions.start_session(game.gm(), after=1)
    with refused("already ended"):
        sessions.end_session(game.gm(), number=1)
    with not_found():
        sessions.end_session(game.player(), number=2)


def test_starting_a_session_ends_the_one_in_play_and_moves_no_other_clock(cast, game):
    game.buy(1)
    assert told(game.next_session()) == ["session", "bonus_ended", "session"]
    assert (standing(game), game.day, cast.gm.look().clock.number) == ((2, True), 0, 1)


def test_renumbering_frees_no_spend_and_charges_no_loan(game):
    game.borrow(6)
    sessions.label_session(game.gm(), label=40)
    game.give_back()
    with refused("spend is used"):
        game.ask()
    game.next_session()
    assert (standing(game), game.score) == ((41, True), 14)


def test_a_milestone_is_a_session_only_in_play_by_post(cast, game, table):
    game.borrow(6)
    table.advance()
    assert (standing(game), game.score) == ((1, True), 14)
    cast.house_rule(milestone_is_session=True)
    advanced = table.advance()
    assert (standing(game), game.score) == ((2, True), 11)
    game.undo(advanced)
    assert (standing(game), game.score) == ((1, True), 14)


def test_the_gm_is_warned_of_a_gift_that_would_lose_its_bonus(cast, game, table):
    game.buy(1)
    table.send()
    assert turnover(cast.gm.look()).bonuses == {cast.bren: [table.request]}
    cast.house_rule(uses_bonds=False)
    assert turnover(cast.gm.look()).bonuses == {cast.bren: []}


def test_a_rank_up_is_at_stake_only_if_a_step_can_use_that_skill(cast, game, table):
    game.buy(1, skill="Bluff")
    table.stand_at(0, 2)
    table.ask()
    assert turnover(cast.gm.look()).bonuses == {cast.bren: []}
    table.write(1, step(("Diplomacy", 10)), step(("Stealth", 12), ("Bluff", 15)))
    assert turnover(cast.gm.look()).bonuses == {cast.bren: [table.request]}


def test_a_table_without_bonds_still_spends_honor_and_rests(cast, game):
    cast.house_rule(uses_bonds=False)
    game.buy(4)
    game.take_rest()
    game.next_session()
    assert (game.score, game.rest.temporary_hp, standing(game)) == (13, 9, (2, True))
