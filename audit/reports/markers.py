"""The markers report: each marker, its age, and what became of it."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import islice

from django.db.models import Case, Count, F, Max, Min, Q, QuerySet, Sum, When

from audit.reports import since_closing
from audit.reports.fields import Choice, PlayerId
from audit.reports.filters import TABLE, Filters
from audit.reports.names import staff_names
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import Column, Headline, Kind, Row, Sheet, columns
from audit.reports.spans import Span
from payouts import money
from tables.clock import DAY
from tables.journal.origins import origins
from tables.models import BuyIn, Repayment, Transfer
from tables.names import marker_key
from tables.procedures.markers import serial_number
from tables.selectors import players
from tables.selectors.markers import STATUSES, Marker, Status, every_marker, followed

CHUNK = 500
AGES = (7, 30, 90)
"""Days. The report leads with what has been open for longer than each."""


def _history_in_words(events: Sequence[Mapping[str, str]]) -> str:
    return "; ".join(" ".join(event.values()) for event in events)


COLUMNS = [
    Column("marker", "Marker"),
    Column("day", "Day", Kind.DATE),
    *columns(Kind.TEXT, table="Table", player="Player"),
    *columns(Kind.MONEY, amount="Amount"),
    *columns(Kind.MONEY, rare=True, repaid_in_chips="Repaid in chips", repaid_in_cash="Repaid in cash"),
    *columns(Kind.MONEY, rare=True, transferred="To the cage"),
    Column("open", "Open", Kind.MONEY),
    Column("age_days", "Age in days", Kind.INTEGER),
    Column("status", "Status", read=lambda row: Status(row["status"]).label),
    Column("authorised_by", "Authorised by"),
    *columns(Kind.TEXT, printed=False, issued_by="Issued by", approved_by="Approved by"),
    Column("issued_at", "Issued", Kind.TIME, printed=False),
    Column("settled_on", "Settled", Kind.DATE, printed=False),
    Column("history", "What became of it", Kind.DATA, printed=False, words=_history_in_words),
    *columns(Kind.INTEGER, printed=False, player_id="Player's no.", id="Id"),
]
LEADING = ("marker", "open", "age_days", "player", "amount")


class MarkerFilters(Filters):
    table = TABLE
    player = PlayerId("Player's id or card")
    status = Choice("Status", lambda: Status.choices)


def markers(query: Query) -> Sheet:
    """The markers issued on these days, with their age, what was repaid or went to the cage, and what is still open."""
    found = every_marker().filter(query.where(table="table__code"), STATUSES.get(query["status"], Q()))
    if query["player"]:
        found = found.filter(player__in=players.person(query["player"]).records())
    today = query.casino.calendar.today()
    ids = list(found.order_by(Case(When(STATUSES[Status.OPEN], 0), default=1), "at", "id").values_list("id", flat=True))
    late = since_closing.buy_ins(query.where("period__day"))
    changes = {id: late[id] for id in late.keys() & ids}
    total = _total(found, sum(changes.values()))
    notes = [
        "Open markers come first, from the oldest.",
        "Open is what is still owed in the pit now. Repayments and transfers count whenever they were made.",
        "Age runs from the marker's gaming day until today, or until it was settled.",
        *_sequence_note(found),
    ]
    headlines = _headlines(found, today)
    rows = _rows(ids, changes, today)
    sheet = Sheet("Markers", COLUMNS, rows, len(ids), total, notes, headlines=headlines, leading=LEADING)
    note = "Adjusted: an amount was put right after its day was closed. It stays as closed, and Open has the change."
    return since_closing.marked(sheet, bool(changes), note, amount_adjustment="Adjustment")


def _total(found: QuerySet[BuyIn], adjustment: int) -> Row:
    issued = found.aggregate(amount=Sum("amount", default=0))["amount"]
    repaid = Repayment.objects.filter(marker__in=found.values("pk")).aggregate(
        repaid_in_chips=Sum("amount", filter=Q(paid_in=Repayment.PaidIn.CHIPS), default=0),
        repaid_in_cash=Sum("amount", filter=Q(paid_in=Repayment.PaidIn.CASH), default=0),
    )
    moved = Transfer.objects.filter(marker__in=found.values("pk")).aggregate(transferred=Sum("amount", default=0))
    open = issued - sum(repaid.values()) - moved["transferred"]
    return {"amount": issued - adjustment, "amount_adjustment": adjustment, "open": open, **repaid, **moved}


def _headlines(found: QuerySet[BuyIn], today: date) -> list[Headline]:
    by_day = found.filter(STATUSES[Status.OPEN]).values("day").annotate(owed=Sum(F("open")), count=Count("id"))
    days = list(by_day)

    def headline(label: str, before: date) -> Headline:
        older = [row for row in days if row["day"] < before]
        count = sum(row["count"] for row in older)
        owed = money.shown(int(sum(row["owed"] for row in older)))
        return Headline(label, owed, "1 marker" if count == 1 else f"{count:,} markers")

    reached = [age for age in AGES if any(row["day"] < today - age * DAY for row in days)]
    aged = [headline(f"Open over {age} days", today - age * DAY) for age in reached]
    return [headline("Open in the pit", date.max), *aged]


def _sequence_note(found: QuerySet[BuyIn]) -> Iterator[str]:
    """A number that the sequence passed over is held by a marker that was keyed by hand."""
    ends = found.aggregate(first=Min("serial"), last=Max("serial"))
    if ends["first"] is None:
        return
    drawn = BuyIn.objects.filter(serial__range=(ends["first"], ends["last"])).values_list("serial", flat=True)
    passed = set(range(ends["first"], ends["last"] + 1)) - set(drawn)
    missing = sum(not BuyIn.objects.filter(marker_key=marker_key(serial_number(one))).exists() for one in passed)
    state = f"lack {missing:,} of them. Run a verification" if missing else "hold every one"
    yield f"Of the markers from {serial_number(ends['first'])} to {serial_number(ends['last'])}, the books {state}."


def _rows(ids: Sequence[int], changes: Mapping[int, int], today: date) -> Iterator[Row]:
    names = staff_names()
    left = iter(ids)
    while chunk := list(islice(left, CHUNK)):
        buy_ins = BuyIn.objects.filter(pk__in=chunk)
        stamps = {body.stamp.id: body.stamp for body in origins(buy_ins)}
        by_id = {marker.id: marker for marker in followed(buy_ins)}
        for id in chunk:
            marker = by_id[id]
            stamp = stamps[id]
            change = changes.get(id, 0)
            yield _figures(marker, today) | {
                "amount": marker.buy_in.amount - change,
                "amount_adjustment": change,
                "adjusted": id in changes,
                "authorised_by": names.get(stamp.approver or stamp.by),
                "issued_by": names.get(stamp.by),
                "approved_by": names.get(stamp.approver),
            }


def _figures(marker: Marker, today: date) -> dict[str, object]:
    buy_in = marker.buy_in
    history = _history(marker)
    last_day = max((event[0] for event in history), default=buy_in.day)
    return {
        "marker": marker.number,
        "day": buy_in.day,
        "table": buy_in.table.code,
        "player": str(marker.person),
        "repaid_in_chips": sum(repayment.in_chips for repayment in marker.repayments),
        "repaid_in_cash": sum(repayment.in_cash for repayment in marker.repayments),
        "transferred": marker.with_cage,
        "open": marker.open,
        "age_days": max(0, ((today if marker.open else last_day) - buy_in.day).days),
        "status": marker.status.value,
        "issued_at": buy_in.at,
        "settled_on": None if marker.open or not history else last_day,
        "history": [{"day": str(day), "amount": money.text(amount), "what": what} for day, amount, what in history],
        "player_id": marker.person.pk,
        "id": marker.id,
    }


def _history(marker: Marker) -> list[tuple[date, int, str]]:
    """Each event's gaming day, amount and words, in order."""
    repaid = [
        (row.at, row.period.day, row.amount, f"repaid in {row.paid_in} at {row.table.code}")
        for row in marker.repayments
        if row.amount
    ]
    moved = [
        (row.at, row.day, abs(row.amount), "transferred to the cage" if row.amount > 0 else "returned to the pit")
        for row in marker.transfers
    ]
    return [event[1:] for event in sorted(repaid + moved, key=lambda event: event[0])]


MARKERS = Report("markers", "Markers", markers, MarkerFilters, THE_FLOOR, opens_on=Span.ALL)
