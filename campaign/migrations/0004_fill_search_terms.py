from collections.abc import Callable
from typing import Any

from django.db import migrations

from campaign.models.npcs import tag_term
from campaign.models.searching import folded, terms_of


def fill(apps: Any, schema_editor: Any) -> None:
    def rewrite(name: str, values_of: Callable[[Any], dict[str, str]]) -> None:
        rows = apps.get_model("campaign", name).objects.using(schema_editor.connection.alias)
        for row in rows.all():
            rows.filter(id=row.id).update(**values_of(row))

    rewrite("Line", lambda row: {"terms": terms_of([row.kind.replace("_", " "), *row.data.values()])})
    for name in ("Reply", "Task"):
        rewrite(name, lambda row: {"terms": folded(row.text)})
    rewrite(
        "NPC",
        lambda row: {
            "sort_name": folded(row.name),
            "public_terms": folded(f"{row.name} {row.title}"),
            "tag_terms": "".join(map(tag_term, row.tags)),
        },
    )


class Migration(migrations.Migration):
    dependencies = [("campaign", "0003_search_ties_and_visits")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
