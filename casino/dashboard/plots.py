"""Sets a chart out for drawing. Places are in % of its box, so that it fits any screen and its text keeps its size."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from math import ceil, floor
from typing import Any

Value = Decimal | None

MOST_DOTS = 45
ROOM = 72
"""How many characters of labels fit along the axis."""
LONG_LABEL = 10
"""Bars with a label as long as this lie on their side."""


@dataclass(frozen=True)
class Tick:
    at: Decimal
    label: str
    zero: bool = False


@dataclass(frozen=True)
class Mark:
    """A bar, or with no size a dot. `x` runs along the labels, and `y` down from the largest value."""

    x: Decimal
    y: Decimal
    width: Decimal
    height: Decimal
    label: str
    value: str

    @property
    def start(self) -> Decimal:
        """Where a bar on its side begins."""
        return 100 - self.y - self.height


@dataclass(frozen=True)
class Trace:
    name: str
    marks: list[Mark]
    lines: list[str]  # the points of each unbroken run


@dataclass(frozen=True)
class Plot:
    kind: str  # line, bar or row
    title: str
    traces: list[Trace]
    labels: list[Tick]
    levels: list[Tick]
    band: str  # its outline
    span: Mark | None  # the band, if it is level
    band_name: str
    crowded: bool  # a phone has room for only every other label


def plot(chart: Mapping[str, Any]) -> Plot | None:
    """From `kind`, `title`, `labels` and `series`, and perhaps a `unit` and a `band` with `name`, `low` and `high`."""
    labels, band = [str(label) for label in chart["labels"]], chart.get("band") or {}
    series = [(each["name"], _read(each["values"])) for each in chart["series"]]
    edges = [_read(band.get(side, ())) for side in ("low", "high")]
    known = [value for values in (*edges, *(values for _, values in series)) for value in values if value is not None]
    if not (known and labels):
        return None
    bars, unit = chart["kind"] == "bar", "%" * (chart.get("unit") == "percent")
    levels = _levels(min(*known, Decimal(0)), max(*known, Decimal(0)), whole=all(value % 1 == 0 for value in known))
    slot = Decimal(100) / len(labels)

    def x(index: int, within: Decimal = Decimal("0.5")) -> Decimal:
        return round(slot * (index + within), 2)

    def y(value: Decimal) -> Decimal:
        return round(100 * (levels[-1] - value) / (levels[-1] - levels[0]), 2)

    def points(values: Sequence[tuple[int, Value]]) -> str:
        return " ".join(f"{x(index)},{y(value)}" for index, value in values if value is not None)

    def marks(number: int, values: Sequence[Value]) -> Iterator[Mark]:
        share, zero = Decimal("0.8") / len(series), y(Decimal(0))
        for index, (label, value) in enumerate(zip(labels, values, strict=False)):
            if value is not None and bars:
                left, top = x(index, Decimal("0.1") + share * number), min(y(value), zero)
                yield Mark(left, top, round(slot * share, 2), abs(y(value) - zero), label, _text(value, unit))
            elif value is not None and len(labels) <= MOST_DOTS:
                yield Mark(x(index), y(value), Decimal(0), Decimal(0), label, _text(value, unit))

    def runs(values: Sequence[Value]) -> list[str]:
        return [points(list(run)) for gap, run in groupby(enumerate(values), lambda at: at[1] is None) if not gap]

    def span(lows: Sequence[Value], highs: Sequence[Value]) -> Mark | None:
        if len(set(lows)) != 1 or len(set(highs)) != 1 or lows[0] is None or highs[0] is None:
            return None
        return Mark(Decimal(0), y(highs[0]), Decimal(100), y(lows[0]) - y(highs[0]), "", "")

    widest = max(map(len, labels))
    every = ceil(len(labels) * (widest + 2) / ROOM)
    on_their_side = bars and len(series) == 1 and widest >= LONG_LABEL
    return Plot(
        kind="row" if on_their_side else "bar" if bars else "line",
        title=chart["title"],
        traces=[Trace(name, list(marks(n, each)), [] if bars else runs(each)) for n, (name, each) in enumerate(series)],
        labels=[Tick(x(index), label) for index, label in enumerate(labels)][every // 2 :: every],
        levels=[Tick(y(level), _text(level, unit), not level) for level in levels],
        band=points([*enumerate(edges[0]), *reversed(list(enumerate(edges[1])))]),
        crowded=len(labels) * (widest + 1) / every > ROOM / 2,
        span=span(*edges),
        band_name=band.get("name", ""),
    )


def _read(values: Sequence[str | int | None]) -> list[Value]:
    return [None if value is None else Decimal(value) for value in values]


def _levels(least: Decimal, most: Decimal, *, whole: bool) -> list[Decimal]:
    """Round numbers that span the values in about five steps."""
    rough = max((most - least) / 5, Decimal(1) if whole else Decimal("0.01"))
    step = next(step for size in (1, 2, 5, 10) if (step := Decimal(size).scaleb(rough.adjusted())) >= rough)
    first = floor(least / step)
    return [step * count for count in range(first, max(ceil(most / step), first + 1) + 1)]


def _text(value: Decimal, unit: str) -> str:
    return f"{value:,f}{unit}".replace("-", "−")
