from typing import Any
from uuid import UUID

from campaign import access
from campaign.journal import Act, Basis, Change, gm_action, locked, revise, writing
from campaign.journal.boundary import SpentKey
from campaign.journal.rows import validate
from campaign.models import (
    Audience,
    Campaign,
    DayClock,
    Member,
    MilestoneClock,
    Role,
    SessionClock,
    Topic,
    User,
)
from rules.bonds import checked_figures
from rules.refusals import Refusal


def start_campaign(user: User, key: UUID, *, name: str) -> Campaign:
    validate(Campaign(name=name), ["name"])
    with writing():
        # The key is the id, so a double click finds the first campaign instead of starting a second.
        campaign, created = Campaign.objects.get_or_create(id=key, defaults={"name": name})
        if created:
            for clock in (MilestoneClock, SessionClock, DayClock):
                clock(campaign=campaign).save(force_insert=True)
            Member.objects.create(campaign=campaign, user=user, role=Role.OWNER)
        elif not campaign.members.filter(user=user, role=Role.OWNER).exists():
            raise SpentKey
    return campaign


@gm_action("changing the settings")
def change_settings(change: Change, /, *, basis: Basis | None = None, **values: Any) -> None:
    if "figures" in values:
        checked_figures(values["figures"])
    before = revise(change, change.campaign, values, basis)
    changes = [[name, old, getattr(change.campaign, name)] for name, old in before.items()]
    change.tell("settings", Topic.CAMPAIGN, Audience.PARTY, changes=changes)


def delete_campaign(act: Act, *, typed_name: str) -> None:
    with locked(act) as viewer:
        access.require_owner(viewer)
        if typed_name != viewer.campaign.name:
            raise Refusal("That is not the campaign’s name.", field="typed_name")
        viewer.campaign.delete()
