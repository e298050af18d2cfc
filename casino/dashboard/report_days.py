"""Which gaming days a report's page shows, and the links to other spans of them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from urllib.parse import urlencode

from audit.reports.report import Report
from audit.reports.spans import TO_DATE, Span

Texts = Mapping[str, str]

ABOUT_DAYS = ("from", "to", "span")
SPAN_NAMES = {span: name for name, span in TO_DATE.items()}


@dataclass(frozen=True)
class SpanLink:
    label: str
    link: str
    current: bool


def asked_for(report: Report, address: Texts, today: date) -> dict[str, str]:
    """The filters in a page's address. With none it has the report's usual span, and with blank days, all days."""
    named = {name: address[name].strip() for name in report.filters.by_name() if name in address}
    given = {name: text for name, text in named.items() if text}
    if "span" in given:
        given.pop("from", None)  # it has its own first day
    if named.keys() <= {"by"}:
        given |= _as_texts(Span.TWELVE_MONTHS if given.get("by") == "month" else report.opens_on, today)
    return given


def with_its_days(given: Texts, today: date) -> dict[str, str]:
    """A month or a year to date, as its first and last day. The report itself says what is wrong with a filter."""
    with suppress(KeyError, ValueError):
        last = date.fromisoformat(given["to"]) if "to" in given else today
        return {**given, **_as_texts(TO_DATE[given["span"]], last)}
    return dict(given)


def span_links(report: Report, address: Texts, shown: Texts, today: date) -> list[SpanLink]:
    """Each keeps the other filters. Where two spans are the same days, the one that was chosen is the current one."""
    kept = {name: text for name, text in address.items() if text and name not in (*ABOUT_DAYS, "page")}
    days_shown = {name: shown[name] for name in ("from", "to") if name in shown}
    chosen = TO_DATE.get(shown.get("span", ""))
    current = chosen if chosen and _as_texts(chosen, today) == days_shown else None
    current = current or next((span for span in Span if _as_texts(span, today) == days_shown), None)
    links = []
    for span in Span:
        days = {"from": "", **_as_texts(span, today)}
        if span in SPAN_NAMES and "span" in report.filters.by_name():
            days = {"span": SPAN_NAMES[span]}
        links.append(SpanLink(span.value, f"?{urlencode(kept | days)}", current=span is current))
    return links


def _as_texts(span: Span, today: date) -> dict[str, str]:
    return {name: str(day) for name, day in span.days(today).items()}
