from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0011_journal_volumes"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                fields=["campaign", "audience", "-revision", "position"],
                name="campaign_li_campaig_d2eaca_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                fields=["pc", "topic", "-revision", "position"], name="campaign_li_pc_id_52535c_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="npc",
            index=models.Index(
                fields=["campaign", "background", "fate", "-met", "-available", "sort_name", "id"],
                name="campaign_np_campaig_6b6631_idx",
            ),
        ),
    ]
