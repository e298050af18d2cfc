from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Count

HOURS_IN_A_WEEK = 7 * 24


def start_again(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Only a week of a table's silence now counts, so one that may have had a longer is rolled up anew."""
    alias = editor.connection.alias
    hours = apps.get_model("audit", "HourRollup").objects.using(alias)
    long_periods = hours.values("table", "period").annotate(hours=Count("*")).filter(hours__gt=HOURS_IN_A_WEEK)
    tables = {period["table"] for period in long_periods}
    apps.get_model("audit", "Cursor").objects.using(alias).filter(stream__in=tables).delete()
    for name in "ShiftRollup", "BetRollup", "HourRollup", "DealerRollup", "ShoeRollup":
        apps.get_model("audit", name).objects.using(alias).filter(table__in=tables).delete()


class Migration(migrations.Migration):
    dependencies = [("audit", "0006_bookmarks")]

    operations = [migrations.RunPython(start_again, migrations.RunPython.noop)]
