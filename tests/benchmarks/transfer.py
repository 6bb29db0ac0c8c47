"""The rows for imports and exports, which take as long as their input."""

from io import BytesIO
from itertools import count

from campaign.transfer import campaign_file
from tests.benchmarks.case import BULK, UNBUDGETED, both, get, post

_fresh = count()
BLOCK = """{name} CR 3
Female human expert 5
LN Medium humanoid (human)
hp 22 (5d8)
Fort +1, Ref +2, Will +5
Str 9, Dex 12, Con 10, Int 13, Wis 12, Cha 14
Base Atk +3; CMB +2; CMD 13
Skills Appraise +9, Diplomacy +10, Knowledge (local, nobility) +9, Profession (ferrier) +9
"""


def rows(size):
    def given(stage):
        batch = next(_fresh)
        lines = (f"Rower {batch}-{n},human,expert,3,1/2,14,12,Owes the reeve {n} gp." for n in range(size))
        return {"text": "\n".join(["Name,Race,Class,Level,CR,HP,Cha,Secret", *lines])}

    return given


def blocks(size):
    return lambda stage: {"text": "\n".join(BLOCK.format(name=f"Ferrier {n}") for n in range(size))}


def own_sheet(stage):
    return {"text": f"Name,Diplomacy\n{stage.pc.name},99"}


def the_campaign(stage):
    file = BytesIO(campaign_file.write(stage.look()))
    file.name = "campaign.troth"
    return {"file": file}


def every_npc(stage):
    return {"npc_ids": [npc.id for npc in stage.npcs]}


PREVIEW = {"preview": ""}
CASES = [
    get("import"),
    get("import_pc", by="player"),
    post("import_pc", by="player", on="import_pc", given=own_sheet),
    *both("export"),
    *(
        case
        for subject in ("bonds", "contacts", "honor")
        for case in both("export_csv", {"subject": subject}, budget=BULK, note=subject)
    ),
]
SLOW_BY_NATURE = [
    *(
        post("import", fields, on="import", given=make(size), budget=UNBUDGETED, note=f"{size:,} {unit}")
        for fields, make, unit in (
            (PREVIEW, blocks, "stat blocks, preview"),
            (PREVIEW, rows, "rows, preview"),
            ({}, rows, "rows"),
        )
        for size in (100, 1_000)
    ),
    *both("export_csv", {"subject": "journal"}, budget=UNBUDGETED, note="journal"),
    post("export_pack", on="export", given=every_npc, budget=UNBUDGETED),
    get("export_campaign", budget=UNBUDGETED),
    post("import_campaign", on="home", given=the_campaign, budget=UNBUDGETED),
]
