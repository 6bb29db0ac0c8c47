from campaign.actions import honor_spending
from campaign.journal import Basis, Change, gm_action, revise
from campaign.models import Audience, Topic
from campaign.queries import sessions as queries
from rules.refusals import Refusal


@gm_action("ending a game session")
def end_session(change: Change, *, number: int) -> None:
    session = change.campaign.session
    if session.number != number or not session.in_play:
        raise Refusal("That game session has already ended.", rule="T1")
    _end(change)


@gm_action("starting a game session")
def start_session(change: Change, *, after: int) -> None:
    if change.campaign.session.number != after:
        raise Refusal("The next game session has already started.", rule="T1")
    turn_over(change)


@gm_action("numbering the game session")
def label_session(change: Change, *, label: int, basis: Basis | None = None) -> None:
    """No spend comes back, and no loan is charged."""
    revise(change, change.campaign.session, {"label": label}, basis)
    _tell(change, "renumbered")


def turn_over(change: Change) -> None:
    """Start the next game session, ending the one in play if there is one."""
    session, loans = change.campaign.session, queries.chargeable_loans(change.viewer)
    if session.in_play:
        _end(change)
    change.edit(session)
    session.number, session.label, session.in_play = session.number + 1, session.label + 1, True
    _tell(change, "started")
    honor_spending.charge_loans(change, loans)


def _end(change: Change) -> None:
    _tell(change, "ended")
    for pc in change.viewer.party:
        if skill := pc.sheet.honor_skill:
            change.tell("bonus_ended", Topic.HONOR, Audience.PC, pc, skill=skill)
    change.edit(change.campaign.session).in_play = False


def _tell(change: Change, what: str) -> None:
    change.tell("session", Topic.CAMPAIGN, Audience.PARTY, what=what, label=change.campaign.session.label)
