"""Sets a chart out for drawing. Places are in % of its box, so that it fits any screen and its text keeps its size."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, groupby
from math import ceil, floor
from typing import Any

Value = Decimal | None

ZERO = Decimal(0)
MOST_DOTS = 45
ROOMS = (35, 52, 79, 115, 159)
"""How many characters fit along the axis, at each of the widths in plot.css."""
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

    @property
    def middle(self) -> Decimal:
        return self.x + self.width / 2


@dataclass(frozen=True)
class Trace:
    name: str
    marks: list[Mark]
    lines: list[str]  # the points of each unbroken run


@dataclass(frozen=True)
class Lettering:
    """What there is room to write at one width."""

    labels: list[Tick]
    valued: list[Mark]  # the bars that have their values over them


@dataclass(frozen=True)
class Plot:
    kind: str  # line, bar or row
    title: str
    traces: list[Trace]
    letterings: list[Lettering]  # for each of `ROOMS`
    levels: list[Tick]
    band: str  # its outline
    span: Mark | None  # the band, if it is level
    band_name: str


@dataclass(frozen=True)
class _Frame:
    """The box, with a slot for each label along it and the levels up its side."""

    labels: list[str]
    levels: list[Decimal]
    unit: str

    @property
    def slot(self) -> Decimal:
        return Decimal(100) / len(self.labels)

    def x(self, index: int, within: Decimal = Decimal("0.5")) -> Decimal:
        return round(self.slot * (index + within), 2)

    def y(self, value: Decimal) -> Decimal:
        return round(100 * (self.levels[-1] - value) / (self.levels[-1] - self.levels[0]), 2)

    def text(self, value: Decimal) -> str:
        return f"{value:,f}{self.unit}".replace("-", "−")

    def points(self, values: Iterable[tuple[int, Value]]) -> str:
        return " ".join(f"{self.x(index)},{self.y(value)}" for index, value in values if value is not None)

    def bars(self, values: Sequence[Value], *, place: int, among: int) -> Iterator[Mark]:
        """One series' bars, which share each slot with those of the others."""
        share = Decimal("0.8") / among
        zero = self.y(ZERO)
        for index, label, value in self._labelled(values):
            yield Mark(
                x=self.x(index, Decimal("0.1") + share * place),
                y=min(self.y(value), zero),
                width=round(self.slot * share, 2),
                height=abs(self.y(value) - zero),
                label=label,
                value=self.text(value),
            )

    def dots(self, values: Sequence[Value]) -> Iterator[Mark]:
        if len(self.labels) > MOST_DOTS:
            return
        for index, label, value in self._labelled(values):
            yield Mark(x=self.x(index), y=self.y(value), width=ZERO, height=ZERO, label=label, value=self.text(value))

    def runs(self, values: Sequence[Value]) -> list[str]:
        return [self.points(run) for gap, run in groupby(enumerate(values), lambda at: at[1] is None) if not gap]

    def outline(self, lows: Sequence[Value], highs: Sequence[Value]) -> str:
        """Along the lows, and back along the highs."""
        back = reversed(list(enumerate(highs)))
        return self.points([*enumerate(lows), *back])

    def span(self, lows: Sequence[Value], highs: Sequence[Value]) -> Mark | None:
        if len(set(lows)) != 1 or len(set(highs)) != 1 or lows[0] is None or highs[0] is None:
            return None
        top = self.y(highs[0])
        return Mark(x=ZERO, y=top, width=Decimal(100), height=self.y(lows[0]) - top, label="", value="")

    def lettering(self, room: int, traces: Sequence[Trace]) -> Lettering:
        every = ceil(len(self.labels) * (max(map(len, self.labels)) + 1) / room)
        labels = [Tick(self.x(index), label) for index, label in enumerate(self.labels)]
        marks = [mark for trace in traces for mark in trace.marks]
        all_fit = all(100 * len(mark.value) <= room * mark.width for mark in marks)
        return Lettering(labels[every // 2 :: every], valued=marks if all_fit else [])

    def _labelled(self, values: Sequence[Value]) -> Iterator[tuple[int, str, Decimal]]:
        for index, (label, value) in enumerate(zip(self.labels, values, strict=False)):
            if value is not None:
                yield index, label, value


def plot(chart: Mapping[str, Any]) -> Plot | None:
    """From `kind`, `title`, `labels` and `series`, and perhaps a `unit` and a `band` with `name`, `low` and `high`."""
    labels = [str(label) for label in chart["labels"]]
    names = [each["name"] for each in chart["series"]]
    series = [_read(each["values"]) for each in chart["series"]]
    band = chart.get("band") or {}
    lows = _read(band.get("low", ()))
    highs = _read(band.get("high", ()))
    known = [value for value in chain(lows, highs, *series) if value is not None]
    if not (known and labels):
        return None
    frame = _Frame(labels, _levels(known), unit="%" if chart.get("unit") == "percent" else "")
    widest = max(map(len, labels))

    traces = []
    for place, (name, values) in enumerate(zip(names, series, strict=True)):
        if chart["kind"] == "bar":
            traces.append(Trace(name, list(frame.bars(values, place=place, among=len(series))), lines=[]))
        else:
            traces.append(Trace(name, list(frame.dots(values)), lines=frame.runs(values)))

    if chart["kind"] != "bar":
        kind = "line"
    elif len(series) == 1 and widest >= LONG_LABEL:
        kind = "row"
    else:
        kind = "bar"

    return Plot(
        kind=kind,
        title=chart["title"],
        traces=traces,
        letterings=[frame.lettering(room, traces) for room in ROOMS],
        levels=[Tick(frame.y(level), frame.text(level), zero=level == 0) for level in frame.levels],
        band=frame.outline(lows, highs),
        span=frame.span(lows, highs),
        band_name=band.get("name", ""),
    )


def _read(values: Sequence[str | int | None]) -> list[Value]:
    return [None if value is None else Decimal(value) for value in values]


def _levels(values: Sequence[Decimal]) -> list[Decimal]:
    """Round numbers that span the values and zero in about five steps."""
    least = min(*values, ZERO)
    most = max(*values, ZERO)
    whole = all(value % 1 == 0 for value in values)
    finest = Decimal(1) if whole else Decimal("0.01")
    rough = max((most - least) / 5, finest)
    round_steps = (Decimal(size).scaleb(rough.adjusted()) for size in (1, 2, 5, 10))
    step = next(step for step in round_steps if step >= rough)
    first = floor(least / step)
    last = max(ceil(most / step), first + 1)
    return [step * count for count in range(first, last + 1)]
