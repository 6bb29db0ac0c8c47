"""What the GM sets on a contact, and what becomes of one that leaves play (C1–C3, C12, C13)."""

import pytest

from campaign.actions import contacts, fates, troubles
from campaign.journal import Basis, Clash
from campaign.models import Contact, Interaction
from campaign.queries import calendar, contact_inbox
from campaign.queries.negotiations import Assessment
from rules.contact_tables import TYPES, ContactType
from tests.actions.contact_scenes import terms
from tests.actions.scenes import not_found, read_by, refused, said, told

SMUGGLER = ContactType("smuggler", 3, "Moves goods by night.")


def assess(town, risk=1):
    return Assessment(town.cast.gm.look(), town.tie(), terms(risk))


def set_types(town, *types, wealth=None):
    return contacts.set_contact_types(town.gm(), types=types, first_level_wealth=wealth)


def test_a_stranger_granted_as_a_contact_is_met_by_that_pc_alone(cast, town):
    town.grant(3, cast.hesk)
    assert (town.trust(cast.hesk), town.tie(cast.hesk).pair.has_met) == (3, True)
    assert not town.tie(cast.hesk, cast.isaude).pair.has_met
    with refused("Hesk is a contact already"):
        town.grant(4, cast.hesk)


@pytest.mark.parametrize("trust", [0, 6])
def test_no_contact_is_granted_a_trust_that_does_not_exist(town, trust):
    with refused("", "trust"):
        town.grant(trust)
    with refused("", "trust"):
        contacts.set_trusts(town.gm(), trusts={town.ids: trust})


def test_the_grid_takes_a_starting_position_and_notices_a_change_made_meanwhile(cast, town):
    basis = Basis(cast.gm.look().campaign.revision)
    contacts.set_trusts(town.gm(), trusts={town.ids: 2, town.ids_of(pc=cast.isaude): 5}, basis=basis)
    assert (town.trust(), town.trust(pc=cast.isaude)) == (2, 5)
    with refused("Someone else changed this", kind=Clash):
        contacts.set_trusts(town.gm(), trusts={town.ids: 3}, basis=basis)


def test_the_gm_corrects_trust_and_gives_back_this_levels_attempt(town):
    town.grant(2)
    town.interact(1)
    changes = said(town.correct(trust=3, another_attempt=True), "corrected")["changes"]
    assert changes == [["trust", 2, 3], ["this level’s attempt", "used", "open"]]
    town.interact(2)
    assert town.trust() == 4
    with refused("Change at least one value"):
        town.correct(trust=4)


def test_the_minimum_risk_is_the_types_unless_the_gm_raises_it(town):
    town.profile(contact_type="assassin", minimum_risk=2)
    assert [assess(town, risk).risk for risk in (1, 3, 4)] == [3, 3, 4]
    town.profile(minimum_risk=4)
    assert assess(town).risk == 4
    with refused("no such type", "contact_type"):
        town.profile(contact_type="wizard")


def test_a_pariah_gives_an_assassins_aid_at_a_pariahs_risk(town):
    town.profile(contact_type="pariah", pariah_aid="assassin")
    assert (assess(town).risk, assess(town).aid) == (2, TYPES["assassin"].line)
    town.profile(contact_type="gossip")
    assert (assess(town).risk, assess(town).aid) == (1, TYPES["gossip"].line)


def test_the_gm_adds_a_type_which_stays_while_anyone_is_of_it(town):
    set_types(town, SMUGGLER)
    town.profile(contact_type="smuggler")
    assert assess(town).risk == 3
    with refused("Captain Dray is a smuggler"):
        set_types(town)
    with refused("“fence” already"):
        set_types(town, SMUGGLER, SMUGGLER._replace(name="fence"))


def test_the_card_shows_a_moderate_loan_and_at_first_level_goes_by_the_gms_figure(town, game):
    assert assess(town).loan_gp == 1_000
    game.edit(level=1)
    assert assess(town).loan_gp is None
    set_types(town, wealth=175)
    assert assess(town).loan_gp == 58


@pytest.mark.parametrize(("others_lose", "left"), [(0, 3), (1, 2)])
def test_ending_a_contact_costs_the_others_only_what_the_gm_says(cast, town, others_lose, left):
    town.grant(3), town.grant(3, cast.maelis), town.grant(3, cast.maelis, cast.isaude)
    town.agree()
    town.end(others_lose=others_lose)
    assert (town.contact().state, town.task.state, town.penalties) == ("ended", "called_off", (0, 0))
    assert (town.trust(cast.maelis), town.trust(cast.maelis, cast.isaude)) == (left, 3)
    for step in (town.end, town.ask):
        with refused("Captain Dray is not a contact"):
            step()


def test_an_ended_contact_starts_over_as_wary_and_remembers_the_frustration(town):
    town.grant(4)
    town.botch(1)
    town.end()
    town.interact(profound=True)
    assert (town.contact().state, town.trust(), town.contact().frustration) == ("current", 1, 1)


def test_a_secret_death_stops_the_gm_and_tells_the_player_nothing(cast, town):
    town.grant(3)
    fates.set_fate(town.gm(), cast.dray.id, fate="dead")
    town.ask()
    with refused("Captain Dray is dead"):
        town.negotiate(20, 1)
    fates.set_fate(town.gm(), cast.dray.id, fate="dead", announced=True)
    for step in (town.ask, town.log):
        with refused("Captain Dray is dead"):
            step()
    fates.withdraw_requests_of(town.gm(), cast.dray.id)
    assert town.task.state == "called_off"


@pytest.mark.parametrize("who", ["bren", "dray"])
def test_archiving_closes_tasks_and_interactions_and_leaves_trouble_to_the_gm(cast, town, game, who):
    town.grant(3), town.agree(), town.log(), town.botch(2)
    entry = fates.set_archived(town.gm(), getattr(cast, who).id, archived=True)
    assert told(entry) == ["archived", "task_called_off", "interaction_dropped"]
    troubles.put_right(town.gm(), town.trouble.id)
    game.wait(60)
    assert (Interaction.objects.count(), contact_inbox.waiting(cast.gm.look(), 9).count) == (0, 0)


def test_with_contacts_switched_off_nothing_shows_or_moves_and_it_all_comes_back(cast, town, game, table):
    town.grant(3), town.grant(3, cast.maelis), town.agree()
    cast.house_rule(uses_contacts=False)
    assert (calendar.foreseen(cast.gm.look(), 99), read_by(cast.bren_player)) == ([], [])
    game.wait(30)
    for step in (town.ask, town.log, town.end, town.settle, town.call_off, town.profile):
        with not_found():
            step()
    assert told(table.give(15, interaction=True)) == ["gift"]
    assert (contact_inbox.waiting(cast.gm.look(), 9).count, Contact.objects.count()) == (0, 2)
    cast.house_rule(uses_contacts=True)
    assert contact_inbox.waiting(cast.gm.look(), 9).count == 2
