"""The routes that bring characters in and take everything out, written as in `table.py`."""

from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.guards.roles import GM, OUTSIDER, PLAYER, SPECTATOR
from tests.guards.routes import form, get, post

LIST = {"text": "Name,Level,Cha,Secret\nDray,4,12,Owes money\nAnwen,2,9,"}
OWN = {"text": "Name,Level,Cha,Diplomacy\nBren,9,18,11"}


def a_campaign_file():
    path = Path(__file__).parents[1] / "transfer/fixtures/version-1.zip"
    return SimpleUploadedFile("old.troth", path.read_bytes())


def csv_of(subject):
    return get("export_csv", SPECTATOR, subject=subject)


TRANSFER = [
    *form("import", GM, LIST),
    post("import", GM, LIST | {"preview": ""}, writes=False),
    *form("import_pc", PLAYER, OWN),
    post("import_pc", PLAYER, OWN | {"preview": ""}, writes=False),
    post("import_campaign", OUTSIDER, {"file": a_campaign_file}),
    get("export", SPECTATOR),
    get("export_campaign", GM),
    post("export_pack", GM, {"npc_ids": ["{dray}", "{hesk}"], "with_notes": "on"}, writes=False),
    csv_of("journal"),
]
