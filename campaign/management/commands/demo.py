import json
import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from django.urls import reverse

from campaign import sample
from campaign.journal import writing
from campaign.management import setup
from campaign.models import User


class Command(BaseCommand):
    help = "Add a sample campaign with its own accounts, and print how to sign in to them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--size", choices=sample.SIZES, help="Pad it with generated characters and play.")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, size: str | None, as_json: bool, **options: Any) -> None:
        setup.migrate()
        logins, batch = [], secrets.token_hex(2)

        def account(name: str) -> User:
            logins.append(
                {"username": f"{name.split()[0].lower()}-{batch}", "password": secrets.token_urlsafe(9)}
            )
            return User.objects.create_user(**logins[-1])

        with writing():
            campaign = sample.build(account("gm"), size=sample.SIZES.get(size or ""), account_for=account)
        path = reverse("table", args=[campaign.id])
        if as_json:
            self.stdout.write(json.dumps({"campaign_url": path, "gm": logins[0], "players": logins[1:]}))
            return
        self.stdout.write(f"Added “{campaign.name}” at {path}. Run `serve`, and sign in as:")
        for index, login in enumerate(logins):
            self.stdout.write(f"  {'player' if index else 'GM':8}{login['username']:20}{login['password']}")
