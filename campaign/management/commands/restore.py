from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign.management import backups, setup
from campaign.models import Campaign


class Command(BaseCommand):
    help = "Make this server what a backup holds, on either database. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="Replace the accounts and campaigns here."
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        with backups.unpacked(file) as folder:
            if setup.holds_data():
                if not overwrite:
                    raise CommandError(
                        "There are accounts here already. To replace everything, add --overwrite."
                    )
                self.stdout.write(f"What was here is kept in {backups.keep('before-restore')}.")
            backups.restore(folder)
        self.stdout.write(
            f"Restored. Campaigns: {Campaign.objects.count():,}. If Troth is running, restart it."
        )
