import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from campaign import limits
from campaign.management.arguments import given_file
from campaign.models.imported import Imported
from campaign.transfer import files
from campaign.transfer.stat_lines import ABILITY_KEYS


class Command(BaseCommand):
    help = "Print what an import would read from a file, as JSON, and store nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with given_file(file) as given:
            source = files.opened(given.read(limits.UPLOAD_BYTES + 1))
            found = source.read()
        for doubt in source.sheet.doubts if source.sheet else ():
            self.stderr.write(doubt)
        self.stdout.write(json.dumps(list(map(_printed, found)), indent=1))


def _printed(character: Imported) -> dict[str, Any]:
    values = {name: value for name, value in asdict(character).items() if name not in ("portrait", "origin")}
    abilities = {key: character.abilities.get(name) for key, name in ABILITY_KEYS.items()}
    return {name: None if value == "" else value for name, value in values.items()} | {"abilities": abilities}
