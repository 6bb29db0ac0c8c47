from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from campaign.actions import accounts
from campaign.management import setup
from campaign.management.arguments import account_named

USUAL_ADDRESS = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Print a link with which someone can choose a new password."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        setup.require_data()
        setup.require_key()
        setup.migrate()
        self.stdout.write(
            (settings.PUBLIC_URL or USUAL_ADDRESS) + accounts.reset_path(account_named(username))
        )
        where = (
            ""
            if settings.PUBLIC_URL
            else f" If they reach Troth by another address, put it for {USUAL_ADDRESS}."
        )
        self.stderr.write(f"It works once, for a day.{where}", style_func=str)
