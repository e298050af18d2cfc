from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0020_wrong_clocks"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="approval",
            index=models.Index(fields=["table", "asked_at"], name="approvals_asked"),
        ),
        migrations.AddIndex(
            model_name="approval",
            index=models.Index(fields=["table", "status"], name="approvals_by_status"),
        ),
    ]
