"""Gives the markers that are on file the keys by which their numbers are matched."""

from typing import Any

from django.db import migrations

from tables import names


def key(apps: Any, editor: Any) -> None:
    markers = apps.get_model("tables", "BuyIn").objects.exclude(marker="").values_list("id", "marker")
    keys = [(names.marker_key(number), id) for id, number in markers]
    with editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE tables_buyin SET marker_key = %s WHERE id = %s", keys)


class Migration(migrations.Migration):
    dependencies = [("tables", "0013_markers")]

    operations = [migrations.RunPython(key, migrations.RunPython.noop)]
