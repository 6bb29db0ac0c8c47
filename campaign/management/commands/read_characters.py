import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign import limits
from campaign.models.imported import Imported
from campaign.transfer import files
from rules.refusals import Refusal
from rules.skills import ABILITIES


class Command(BaseCommand):
    help = "Print what an import would read from a file, as JSON, and store nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as stream:
                source = files.opened(stream.read(limits.UPLOAD_BYTES + 1))
            found = source.read()
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        for doubt in source.sheet.doubts if source.sheet else ():
            self.stderr.write(doubt)
        self.stdout.write(json.dumps(list(map(_printed, found)), indent=1))


def _printed(character: Imported) -> dict[str, Any]:
    values = {name: value for name, value in asdict(character).items() if name not in ("portrait", "origin")}
    abilities = {name[:3].lower(): character.abilities.get(name) for name in ABILITIES}
    return {name: None if value == "" else value for name, value in values.items()} | {"abilities": abilities}
