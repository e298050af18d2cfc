"""Looks for rows that belong to no stream, and so would be compared with none."""

from django.db.models import Model

from audit.evidence import journal_rows
from audit.evidence.rebuilt import booked_models
from audit.evidence.sums import KEYS
from audit.evidence.verdict import Broken
from audit.models import Cursor
from tables.models import HOUSE, RatingChange, Record, record_id


def require_no_orphans(listed: set[int]) -> None:
    for stream in journal_rows.streams():
        if stream not in listed:
            first = Record.objects.filter(stream=stream).order_by("seq").values_list("seq", flat=True).first()
            raise Broken(f"Record {first} of stream {stream} was added: the house lists no such table.")
    last = max(listed)  # tables are numbered without a gap
    for model in booked_models():
        orphan = _outside(model, "pk", record_id(HOUSE, 0), record_id(last + 1, 0) - 1)
        if orphan is not None:
            raise Broken(f"The books were changed: {model._meta.verbose_name} {orphan} is not in the journal.")
    by_stream: list[tuple[type[Model], str, int]] = [
        (RatingChange, "stream", HOUSE),
        (Cursor, "stream", 1),
        *((model, "table_id", 1) for model in KEYS),
    ]
    for model, field, first in by_stream:
        orphan = _outside(model, field, first, last)
        if orphan is not None:
            raise Broken(f"A {model._meta.verbose_name} was added for stream {orphan}: the house lists no such table.")


def _outside(model: type[Model], field: str, first: int, last: int) -> int | None:
    """A value that is not in that range, if a row has one. Each side is asked for alone, so that an index serves."""
    for side in {f"{field}__lt": first}, {f"{field}__gt": last}:
        orphan: int | None = model._default_manager.filter(**side).order_by(field).values_list(field, flat=True).first()
        if orphan is not None:
            return orphan
    return None
