"""The pages' tags and filters: the menu, dialogs, and how figures and cards are written."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils import dateformat, timezone
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import mark_safe

from audit.reports import adjustments
from casino.dashboard.menu import Menu, menu_for
from casino.dashboard.plots import plot
from casino.dashboard.selectors.totals import Totals
from payouts import UNSEEN, bet_title, money
from tables import clock, wall_clock, wording
from tables.models import Alert
from tables.selectors.periods import over_or_short

register = template.Library()
register.filter(bet_title)
register.filter(over_or_short)
register.filter("adjusted_figure", adjustments.what)
register.filter(wording.words)
register.filter(wording.prose)
register.filter(wording.complaint)
register.filter(wording.exception_words)

BLANK = "–"
SUITS = {"S": ("♠", "spades"), "H": ("♥", "hearts"), "D": ("♦", "diamonds"), "C": ("♣", "clubs")}
RANKS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "10"}


@register.simple_tag(takes_context=True)
def menu(context: Context) -> Menu:
    return menu_for(context["request"])


@register.simple_block_tag
def dialog(content: str, id: str, title: str, submit: str, route: str = "", danger: bool = False) -> str:
    """A form for one API route. A button with `data-opens` shows it, and may give it another `data-route`."""
    parts = {"fields": content, "id": id, "title": title, "submit": submit, "route": route, "danger": danger}
    return render_to_string("casino/parts/dialog.html", parts)


@register.filter
def plain(amount: int | None) -> str:
    """Hundredths as the API reads them, for a field's value."""
    return money.text(amount) if isinstance(amount, int) else ""


@register.filter
def amount(value: int | str | None) -> str:
    """Hundredths or decimal text, as −1,234.50."""
    if value is None or value == "":
        return BLANK
    text = money.text(value) if isinstance(value, int) else value
    return re.sub(r"(?<=\d)(?=(\d{3})+\.)", ",", text).replace("-", "−")


@register.filter
def brief(value: int | str | None) -> str:
    return amount(value).removesuffix(".00")


@register.filter
def signed(value: int | str | None) -> str:
    sign = "+" if tone(value) == "good" else ""
    return sign + amount(value)


@register.filter
def tone(value: int | str | None) -> str:
    """The class that colours a gain or a loss."""
    text = amount(value)
    if text in (BLANK, "0.00"):
        return ""
    return "bad" if text.startswith("−") else "good"


@register.filter
def duration(minutes: int | None) -> str:
    if minutes is None:
        return BLANK
    return f"{minutes} min" if minutes < 100 else f"{minutes // 60} h {minutes % 60:02}"


@register.filter
def in_local_time(text: str) -> str:
    return wall_clock.localised(text, timezone.get_current_timezone())


@register.filter
def with_code(text: str) -> str:
    """A message that is also printed and logged has its commands between backticks."""
    return mark_safe(re.sub(r"`(pitbook [^`]+)`", r"<code>\1</code>", escape(text)))


@register.filter
def lines(texts: list[str]) -> str:
    return "\n".join(texts)


@register.filter
def is_pressing(alert_kind: str) -> bool:
    return alert_kind in Alert.PRESSING


@register.filter
def at(mapping: Mapping[Any, Any] | None, key: object) -> Any:
    return mapping.get(key) if mapping else None


@register.filter
def card(code: str) -> str:
    if code == UNSEEN:
        return format_html('<span class="card back" role="img" aria-label="{}"></span>', "a card face down")
    rank = code[0]
    sign, suit = SUITS[code[1]]
    face = '<span class="card {}" role="img" aria-label="{} of {}">{}<i>{}</i></span>'
    return format_html(face, suit, RANKS.get(rank, rank), suit, rank.replace("T", "10"), sign)


@register.filter
def play(entries: str, most: int | None = None) -> str:
    """Entries, with each card drawn as one."""
    every = entries.split()
    shown = [card(entry) if re.fullmatch(r"\?\?|[2-9TJQKA][SHDC]", entry) else entry for entry in every[:most]]
    if len(shown) < len(every):
        shown.append("…")
    return format_html_join(" ", "{}", zip(shown))


@register.filter
def percent(value: object) -> str:
    return BLANK if value is None else f"{value}%".replace("-", "−")


@register.filter
def hold(takings: Totals) -> str:
    return BLANK if takings.hold is None else f"{amount(takings.hold)}%"


@register.filter(expects_localtime=True)
def when(local: datetime | None, form: str = "H:i") -> str:
    """As `date`, for a form that ends in the time. In the hour that the clocks repeat, it says which of the two."""
    if not local:
        return ""
    return f"{dateformat.format(local, form)} {wall_clock.which_pass(local)}".rstrip()


@register.filter
def ago(moment: datetime) -> str:
    minutes = (clock.now() - moment) // timedelta(minutes=1)
    if minutes >= 48 * 60:
        return f"{minutes // (24 * 60)} days ago"
    return f"{duration(minutes)} ago" if minutes > 0 else "just now"


@register.filter
def stacks(chips: Mapping[str, int]) -> str:
    """A count by denomination, as 40 × 25, 60 × 5."""
    largest_first = sorted(chips, key=money.read, reverse=True)
    return ", ".join(f"{chips[chip]}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{brief(chip)}" for chip in largest_first)


@register.filter
def particulars(evidence: Mapping[str, Any]) -> list[tuple[str, object]]:
    """What an alert's evidence holds besides its chart, as names and values."""
    found: list[tuple[str, object]] = []
    for name, value in evidence.items():
        if isinstance(value, dict):
            if name != "chart":
                found += particulars(value)
        elif isinstance(value, list):
            found.append((name, ", ".join(map(str, value))))
        elif value is not None:
            found.append((name, value))
    return found


@register.inclusion_tag("casino/parts/plot.html")
def draw(chart: Mapping[str, Any] | None, frame: str = "") -> dict[str, Any]:
    return {"plot": plot(chart) if chart else None, "frame": frame}


@register.filter
def file_of(export: int) -> str:
    return f"/api/v1/exports/{export}/file"
