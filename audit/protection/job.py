"""Takes each finished shoe once, keeps the spans between runs, and raises the alerts."""

import json
from collections import deque
from datetime import date, timedelta
from functools import cache

import msgspec
from django.db import transaction

from audit.models import Watch
from audit.protection.findings import findings
from audit.protection.spans import Finding, Spans
from audit.protection.stretches import horizon, read
from audit.rollups import Progress, unwatched
from tables import steady
from tables.actions.oversight import flag
from tables.actor import SYSTEM
from tables.facts.oversight import AlertRaised
from tables.models import Table

PLACES = "places"
"""The row that holds the last record read at each table."""
MOST_SHOES = 300
"""In one run, so that a long backlog is worked off with pauses."""
KEPT_FOR = timedelta(days=90)


def watch(progress: Progress = unwatched, most: int = MOST_SHOES) -> dict[str, int]:
    """Look at the shoes that have finished since the last run, a table at a time in turn."""
    places = _stored(PLACES) or "{}"
    read_to = json.loads(places)
    reckon = cache(steady.reckon)
    shoes = 0
    alerts = 0
    tables = Table.objects.select_related("shoe").only("code", "length", "round", "shoe__shuffle")
    horizons = ((table, horizon(table)) for table in tables)
    waiting = deque((table, until) for table, until in horizons if until > read_to.get(str(table.id), 0))
    while waiting and shoes < most:
        table, until = waiting.popleft()
        after = read_to.get(str(table.id), 0)
        stretch = read(table.id, after, until)
        spans = Spans(_stored)
        found = findings(stretch.shoe, spans) if stretch.shoe else []
        read_to[str(table.id)] = stretch.last
        before = places
        places = json.dumps(read_to)
        rows = _rows(spans, stretch.day)
        # A shoe's own day may be by a clock that was ahead.
        remembered = min(stretch.day - KEPT_FOR, reckon().ago(KEPT_FOR).date())
        with transaction.atomic():
            # Spans cross tables, so all runs take turns on one row. One that is overtaken leaves the rest to the other.
            Watch.objects.get_or_create(subject=PLACES, defaults={"state": "{}", "day": stretch.day})
            if not Watch.objects.filter(subject=PLACES, state=before).update(state=places, day=stretch.day):
                break
            Watch.objects.filter(subject__in=spans.touched).delete()
            Watch.objects.filter(day__lt=remembered).delete()
            Watch.objects.bulk_create(rows)
            for finding in found:
                if flag(table.code, by=SYSTEM, finding=_alert(finding)):
                    alerts += 1
        if stretch.shoe:
            shoes += 1
        if stretch.last < until:
            waiting.append((table, until))
        progress(shoes, min(most, shoes + len(waiting)))
    return {"shoes": shoes, "alerts": alerts}


def _rows(spans: Spans, day: date) -> list[Watch]:
    """Of the spans that go on."""
    return [
        Watch(subject=subject, state=msgspec.json.encode(span).decode(), day=day)
        for subject, span in spans.touched.items()
        if span
    ]


def _stored(subject: str) -> str | None:
    return Watch.objects.filter(subject=subject).values_list("state", flat=True).first()


def _alert(finding: Finding) -> AlertRaised:
    return AlertRaised(
        topic=finding.topic,
        text=finding.text,
        subject=finding.subject,
        round=finding.round,
        player=finding.player,
        staff=finding.dealer,
        evidence=finding.evidence,
    )
