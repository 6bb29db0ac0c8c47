import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0009_fill_prose_terms"),
    ]

    operations = [
        migrations.CreateModel(
            name="CopiedXP",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("xp", models.IntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.RemoveIndex(
            model_name="award",
            name="campaign_aw_pc_id_a10ec9_idx",
        ),
        migrations.AddIndex(
            model_name="award",
            index=models.Index(fields=["pc", "xp"], name="campaign_aw_pc_id_6711f1_idx"),
        ),
        migrations.AddField(
            model_name="copiedxp",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
            ),
        ),
        migrations.AddField(
            model_name="copiedxp",
            name="pc",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.pc"
            ),
        ),
        migrations.RemoveField(
            model_name="award",
            name="copied",
        ),
    ]
