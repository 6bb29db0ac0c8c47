from typing import Any

from django.db import migrations

from campaign.models.searching import terms_of


def fill(apps: Any, schema_editor: Any) -> None:
    npcs, scripts = (
        apps.get_model("campaign", name).objects.using(schema_editor.connection.alias)
        for name in ("NPC", "RankScript")
    )
    for npc in npcs.all():
        prose = [
            npc.description,
            npc.notes,
            npc.likes,
            npc.dislikes,
            *(text for _, text in npc.imported_notes),
        ]
        npcs.filter(id=npc.id).update(prose_terms=terms_of(prose))
    for row in scripts.all():
        prose = [row.scene, [step["line"] for step in row.steps], row.reveal, row.reward_name, row.reward]
        scripts.filter(id=row.id).update(terms=terms_of(prose))


class Migration(migrations.Migration):
    dependencies = [("campaign", "0008_search_in_prose")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
