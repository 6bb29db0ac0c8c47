from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from campaign.management import setup
from campaign.management.arguments import account_named
from campaign.transfer import campaign_file
from rules.refusals import Refusal


class Command(BaseCommand):
    help = "Add the campaign in an exported file as a new one, and print its address."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--owner", required=True, metavar="USERNAME", help="Its only member at first.")

    def handle(self, *args: Any, file: Path, owner: str, **options: Any) -> None:
        setup.require_data()
        setup.migrate()
        try:
            campaign = campaign_file.read(account_named(owner), file.read_bytes(), uuid4())
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        self.stdout.write(f"Added “{campaign.name}” at {reverse('table', args=[campaign.id])}.")
