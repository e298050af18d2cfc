"""What the ids in a report's rows stand for, and how names are listed."""

from collections.abc import Iterable

from tables.models import Staff, Table
from tables.ordering import natural


def staff_names() -> dict[int | None, str]:
    return dict(Staff.objects.values_list("id", "name"))


def table_codes() -> dict[int | None, str]:
    return dict(Table.objects.values_list("id", "code"))


def listed(names: Iterable[str]) -> str:
    return ", ".join(sorted(names, key=natural))
