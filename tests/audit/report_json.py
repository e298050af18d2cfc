"""Reports as a program reads them."""

import csv
import io
import json

from audit.formats import FORMATS
from audit.formats.heading import Heading
from audit.reports import REPORTS
from tables import clock


def written(name, format, **filters):
    """A report's bytes. Write `first` for the filter `from`."""
    report = REPORTS[name]
    given = {"from" if key == "first" else key: str(value) for key, value in filters.items()}
    query = report.query(given, for_people=FORMATS[format].for_people)
    out = io.BytesIO()
    FORMATS[format].write(report.sheet(query), Heading(query.casino, "", "", clock.now(), ""), out)
    return out.getvalue()


def read(name, **filters):
    return json.loads(written(name, "json", **filters))


def as_csv(name, **filters):
    return list(csv.DictReader(io.StringIO(written(name, "csv", **filters).decode())))


def rows(name, *keys, **filters):
    return [tuple(row[key] for key in keys) for row in read(name, **filters)["rows"]]


def only(name, **filters):
    (row,) = read(name, **filters)["rows"]
    return row


def has(row, **expected):
    assert {key: row[key] for key in expected} == expected
