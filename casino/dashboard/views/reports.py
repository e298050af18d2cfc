"""The list of reports, and the one page that shows any of them."""

from itertools import islice
from zoneinfo import ZoneInfo

from django.http import HttpRequest

from audit.formats import FORMATS, json
from audit.reports import REPORTS, report_for
from audit.reports.report import Report
from audit.reports.spans import Span
from casino.dashboard.filters import PAGE_SIZE, Filters, Page
from casino.dashboard.pages import Shown, page
from casino.dashboard.report_days import asked_for, span_links, with_its_days
from casino.dashboard.sheets import Layout, links
from casino.dashboard.views.evidence import latest_exports
from payouts import Invalid, money
from tables.actor import Actor
from tables.clock import DAY
from tables.models import Casino
from tables.permissions import OVERSEEING, SEE_REPORTS


@page("reports", *SEE_REPORTS)
def reports(request: HttpRequest, *, by: Actor) -> Shown:
    today = Casino.objects.get().calendar.today()
    since = str(Span.THIRTY_DAYS.days(today)["from"])
    readable = [report for report in REPORTS.values() if by.role in report.roles]
    shown = {"reports": readable, "yesterday": str(today - DAY)}
    if by.role not in OVERSEEING:
        return shown
    hold = REPORTS["hold"]
    days = hold.sheet_at_once(hold.query({"from": since, "to": str(today - DAY), "by": "day"}, for_people=True))
    depths = _depths({"from": since, "by": "dealer"})
    return shown | {"overseeing": True, "hold_chart": json.chart(days), "depth_chart": depths}


@page("report", *SEE_REPORTS)
def report(request: HttpRequest, name: str, *, by: Actor) -> Shown:
    report = report_for(name, by)
    today = Casino.objects.get().calendar.today()
    given = asked_for(report, request.GET, today)
    spelt_out = with_its_days(given, today)
    form = report.filters(initial=spelt_out, auto_id=False)
    form.fields.pop("span", None)  # the spans above it stand in for that
    shown = {"report": report, "form": form, "spans": span_links(report, request.GET, spelt_out, today)}
    try:
        return shown | _sheet(request, report, given, by)
    except Invalid as error:
        return shown | {"problem": error.message}


def _sheet(request: HttpRequest, report: Report, given: dict[str, str], by: Actor) -> Shown:
    if any("\0" in text for text in given.values()):
        raise Invalid("A filter cannot hold a null character.")
    query = report.query(given, for_people=True)
    number = Filters(request).chosen("page") or 1
    sheet = report.sheet_at_once(query)
    skipped = (number - 1) * PAGE_SIZE
    rows = list(islice(sheet.rows, skipped, skipped + PAGE_SIZE)) if skipped < sheet.count else []
    layout = Layout(sheet, rows, ZoneInfo(query.casino.time_zone), every="wide" in request.GET)
    lines = []
    for row in rows:
        leads_to = links(report.name, row, given) if by.role in OVERSEEING else {}
        lines.append(layout.line(row, leads_to))
    charts = []
    if report.name == "penetration" and query["by"] in ("dealer", "table"):
        charts.append(_depths(given))
    if chart := json.chart(sheet):
        charts.append(chart)
    return {
        "sheet": sheet,
        "given": given,
        "formats": FORMATS.values(),
        **latest_exports(report.name, by),
        "layout": layout,
        "page": Page(lines, number, more=skipped + PAGE_SIZE < sheet.count),
        "total": layout.total(sheet.total),
        "charts": charts,
    }


def _depths(given: dict[str, str]) -> json.ChartView:
    """The penetration of each dealer or table, deepest first, against the casino's policy."""
    report = REPORTS["penetration"]
    query = report.query(given)
    measured = [row for row in report.sheet_at_once(query).rows if row["penetration_percent"] is not None]
    rows = sorted(measured, key=lambda row: -row["penetration_percent"])
    least = query.casino.least_penetration
    most = query.casino.most_penetration
    return {
        "kind": "bar",
        "title": f"Penetration by {query['by']}",
        "unit": "percent",
        "labels": [row[query["by"]] for row in rows],
        "series": [{"name": "Penetration", "values": [money.text(row["penetration_percent"]) for row in rows]}],
        "band": {"name": f"Policy, {least} to {most}%", "low": [least] * len(rows), "high": [most] * len(rows)},
    }
