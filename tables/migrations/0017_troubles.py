from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0016_service_tokens"),
    ]

    operations = [
        migrations.CreateModel(
            name="Trouble",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("key", models.CharField(db_index=True, max_length=100)),
                ("text", models.TextField()),
                ("began_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(db_index=True, null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
