from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.management.base import BaseCommand
from django.urls import reverse

from campaign import limits
from campaign.management import setup
from campaign.management.arguments import account_named, given_file
from campaign.transfer import campaign_file


class Command(BaseCommand):
    help = "Add the campaign in an exported file as a new one, and print its address."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--owner", required=True, metavar="USERNAME", help="Its only member at first.")

    def handle(self, *args: Any, file: Path, owner: str, **options: Any) -> None:
        setup.require_data()
        setup.migrate()
        user = account_named(owner)
        with given_file(file) as given:
            campaign = campaign_file.read(user, given.read(), uuid4(), limits.UNPACKED_BY_OPERATOR_BYTES)
        self.stdout.write(f"Added “{campaign.name}” at {reverse('table', args=[campaign.id])}.")
