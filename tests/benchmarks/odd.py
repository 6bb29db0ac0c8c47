"""`demo` with another shape: a crowd of PCs who write at length, after years of play."""

import os

import django
from django.core.management import call_command

PCS, NPCS, ENTRIES = 30, 150, 200_000
GIFT_REPEATS, PARAGRAPHS = 10, 100


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.config.settings"
    django.setup()
    from campaign.sample import padding  # It imports models, so it must wait for the settings.
    from campaign.sample.table import CAST, Table

    prose = "\n\n".join([f"**Noted.** {CAST['npcs'][0]['description']}"] * PARAGRAPHS)
    add_npc = Table.add_npc
    Table.add_npc = lambda table, **values: add_npc(table, **values | {"description": prose, "notes": prose})
    padding.WORDS["gifts"] = [" ".join([gift] * GIFT_REPEATS) for gift in padding.WORDS["gifts"]]
    padding.SIZES["odd"] = padding.Size(PCS, NPCS, ENTRIES)
    call_command("demo", size="odd", as_json=True)


if __name__ == "__main__":
    main()
