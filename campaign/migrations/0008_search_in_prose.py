from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0007_tokens")]
    operations = [
        migrations.AddField("npc", "prose_terms", models.TextField(blank=True)),
        migrations.AddField("rankscript", "terms", models.TextField(blank=True)),
    ]
