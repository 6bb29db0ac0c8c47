from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management.base import BaseCommand

from campaign.management import backups, setup


class Command(BaseCommand):
    help = (
        "Write every account and campaign, with portraits and the secret key, to a new file. Play can go on."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        setup.require_data()
        setup.require_key()
        backups.write(file)
        self.stdout.write(f"Wrote {file}. It opens every account, so keep it private.")
        if (latest := Session.objects.order_by("expire_date").last()) and not latest.get_decoded():
            self.stderr.write(
                f"The key in {settings.DATA_DIR} is not the one that people signed in under, so a restore"
                " would sign them out. Is that the server's data folder?"
            )
