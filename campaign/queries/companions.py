"""Companions as their master's player, or whoever was handed one, sees them (P1)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import PC, Companion, Part, Proposal, ShortRest
from campaign.queries import advancement, followers, leadership, members, recruiting, rests, training
from campaign.queries.advancement import Due
from campaign.queries.leadership import Retinue
from campaign.queries.recruiting import Vacancy
from campaign.queries.training import Teaching
from rules.companions import Kind


class Household(NamedTuple):
    retinue: Retinue
    followers: int
    vacancies: list[Vacancy]


@dataclass(frozen=True)
class Roster:
    households: list[Household]
    handed: list[Companion]
    due: set[UUID]
    players: dict[UUID | None, str]


@dataclass(frozen=True)
class Affairs:
    """What is between a companion's master and the GM."""

    retinue: Retinue
    due: Due | None
    proposal: Proposal | None
    teaching: Teaching | None
    vacancy: Vacancy | None


class Chores(NamedTuple):
    """What companions leave for their master's player to do."""

    growing: Sequence[Due] = ()
    checks: Sequence[Teaching] = ()
    resting: Sequence[rests.Today] = ()


def roster(viewer: Viewer) -> Roster:
    access.require_part(viewer, Part.COMPANIONS)
    pcs = viewer.party if viewer.is_gm else viewer.own_pcs
    retinues, levels = leadership.retinues(viewer, pcs), followers.levels_of(viewer, pcs)
    households = [
        Household(
            each, levels[each.pc.id].total(), list(filter(None, map(recruiting.vacancy, each.companions)))
        )
        for each in retinues
    ]
    due = {each.companion.npc_id for each in advancement.news(retinues)}
    return Roster(households, handed(viewer), due, players(viewer))


def chores(viewer: Viewer, pcs: list[PC]) -> Chores:
    if not viewer.campaign.uses_companions:
        return Chores()
    retinues = leadership.retinues(viewer, pcs)
    present = {each.npc_id: each for retinue in retinues for each in retinue.present}
    lessons = training.lessons(viewer) if any(each.is_handled for each in present.values()) else []
    taught = (training.teaching(viewer, row, present[row.npc_id]) for row in lessons if row.npc_id in present)
    today = rests.today(viewer, [], present.values()) if present and viewer.campaign.uses_rests else []
    return Chores(
        advancement.news(retinues),
        [each for each in taught if each.check_is_due],
        [each for each in today if each.state == ShortRest.State.RESTING],
    )


def handed(viewer: Viewer) -> list[Companion]:
    in_use = viewer.campaign.uses_companions and not viewer.is_gm
    return access.companions(viewer, ~Q(pc__in=viewer.own_pcs)) if in_use else []


def players(viewer: Viewer) -> dict[UUID | None, str]:
    return {member.id: member.user.username for member in members.roster(viewer)}


def affairs(viewer: Viewer, companion: Companion) -> Affairs | None:
    if not viewer.controls(companion.pc):
        return None
    retinue = leadership.retinue(viewer, companion.pc)
    due = advancement.due(companion, retinue)
    return Affairs(
        retinue,
        due,
        advancement.proposal(companion) if due else None,
        training.of(viewer, companion) if companion.nature.animal else None,
        recruiting.vacancy(companion),
    )


def role_of(viewer: Viewer, npc_id: UUID) -> Companion | None:
    return (
        next(iter(access.companions(viewer, npc=npc_id)), None) if viewer.campaign.uses_companions else None
    )


def for_cards(viewer: Viewer, only: list[UUID]) -> list[Companion]:
    access.require_part(viewer, Part.COMPANIONS)
    if only:
        return access.companions(viewer, npc__in=only)
    in_play = Q(leadership.CLOSE, pc__in=viewer.party, npc__fate_announced=False)
    return [each for each in access.companions(viewer, in_play) if each.holds_its_place]


def dated(viewer: Viewer) -> list[tuple[int, str, Companion]]:
    """The days on which a term runs out, an eidolon returns, or a replacement becomes possible."""
    today, found = viewer.campaign.days.elapsed, []
    for each in access.companions(viewer, ~Q(kind=Kind.FOLLOWER.value), replaced=False):
        if each.is_serving and each.expires_on is not None:
            found.append((each.expires_on, "expiry", each))
        elif each.state == Companion.State.BANISHED:
            found.append((each.left_on + 1, "return", each))
        elif (vacancy := recruiting.vacancy(each)) and vacancy.days_left:
            found.append((today + vacancy.days_left, "vacancy", each))
    return found
