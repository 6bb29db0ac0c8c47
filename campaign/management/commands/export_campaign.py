from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign.access import Viewer
from campaign.management import setup
from campaign.management.arguments import new_file
from campaign.models import Member, Role
from campaign.transfer import campaign_file


class Command(BaseCommand):
    help = "Write a whole campaign, with its portraits and journal, to a new file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", help="Its id, or its exact name.")
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, campaign: str, file: Path, **options: Any) -> None:
        setup.require_data()
        setup.migrate()
        owner = _owner_of(campaign)
        with new_file(file) as written:
            written.write(campaign_file.write(Viewer.of(owner.user_id, owner.campaign_id)))
        self.stdout.write(f"Wrote “{owner.campaign.name}” to {file}.")


def _owner_of(wanted: str) -> Member:
    owners = Member.objects.filter(role=Role.OWNER).select_related("campaign", "user")
    everyone = sorted(owners, key=lambda owner: (owner.campaign.name, owner.user.username))
    by_id = [owner for owner in everyone if wanted.lower() in (str(owner.campaign_id), owner.campaign_id.hex)]
    found = by_id or [owner for owner in everyone if owner.campaign.name == wanted]
    if len(found) > 1:
        raise CommandError(f"{len(found)} campaigns are called “{wanted}”. Give an id:{_listed(found)}")
    if not found:
        others = f"There are:{_listed(everyone)}" if everyone else "There are none yet."
        raise CommandError(f"No campaign has the id or name “{wanted}”. {others}")
    return found[0]


def _listed(owners: list[Member]) -> str:
    return "".join(f"\n  {each.campaign_id}  {each.campaign.name} ({each.user.username})" for each in owners)
