"""Finds the records that made rows of the books, which share their ids."""

from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from tables.journal import encoding
from tables.journal.encoding import Body
from tables.models import Record
from tables.models.fields import RECORDS_IN_A_STREAM


def origins(rows: QuerySet[Any]) -> list[Body]:
    id = OuterRef("id")
    record = Record.objects.filter(stream=id / RECORDS_IN_A_STREAM, seq=id % RECORDS_IN_A_STREAM)
    return [encoding.decode(body) for body in rows.values_list(Subquery(record.values("body")), flat=True)]
