"""A report's chart, as bars or lines."""

from itertools import chain
from math import ceil
from typing import Any

from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.charts.linecharts import HorizontalLineChart
from reportlab.graphics.shapes import Drawing, Group, Polygon, String
from reportlab.lib.colors import Color, HexColor

from audit.formats.cells import HUNDREDTHS
from audit.formats.pdf.faces import pieces
from audit.formats.pdf.typeface import BAND, BOLD, FAINT, INK, PLAIN, RULE, cut_short, width
from audit.reports.sheet import Chart

HEIGHT = 130
SIZE = 7
LONGEST_LABEL = 12  # in ems
COLOURS = [HexColor("#1f4e79"), HexColor("#9fb4c7")]  # told apart in black and white too
SHADE = HexColor("#e3ebf3")


def draw(chart: Chart, room: float) -> Drawing | None:
    scale = 100 if chart.unit in HUNDREDTHS else 1
    data = [[None if value is None else value / scale for value in series.values] for series in chart.series]
    edges = [[value / scale for value in edge] for edge in (chart.band.low, chart.band.high)] if chart.band else []
    values = [value for value in chain(*data, *edges) if value]
    if not values:
        return None
    bars = chart.kind == "bar" or any(len(series) - series.count(None) < 2 for series in data)  # no line of one point
    plot: Any = VerticalBarChart() if bars else HorizontalLineChart()
    plot.x = max(34, 12 + SIZE * width(f"{-2 * max(map(abs, values)):,.0f}"))
    plot.y = 16
    plot.height = HEIGHT - 44
    plot.data = data + edges
    plot.width = room - plot.x
    labels = [cut_short(label, LONGEST_LABEL) for label in chart.labels]
    angle, every = _make_room_for(labels, plot, may_slant=chart.kind == "bar")
    plot.categoryAxis.visibleTicks = False
    plot.categoryAxis.strokeColor = RULE
    _rule_values(plot.valueAxis)
    if scale == 1 and max(values) < 5:
        plot.valueAxis.valueStep = 1
    if bars:
        _write_values_on(plot, chart)

    drawing = Drawing(room, HEIGHT, initialFontName=PLAIN)
    drawing.add(String(0, HEIGHT - 10, chart.title, fontName=BOLD, fontSize=9, fillColor=INK))
    x = 9 * width(chart.title, BOLD) + 20
    for index, (series, colour) in enumerate(zip(chart.series, COLOURS, strict=False)):
        if bars:
            plot.bars[index].fillColor = colour
            plot.bars[index].strokeColor = None
        else:
            plot.lines[index].strokeColor = colour
            plot.lines[index].strokeWidth = 1.2
        if len(chart.series) > 1:
            _add_to_legend(drawing, x, series.name, colour)
            x += SIZE * width(series.name) + 22
    if chart.band:
        _add_to_legend(drawing, x, chart.band.name, SHADE)
        drawing.add(_shade(plot, *edges))
    drawing.add(plot)
    for index in range(every // 2, len(labels), every):
        drawing.add(_label(labels[index], plot.x + plot.width * (index + 0.5) / len(labels), plot.y - 11, angle))
    return drawing


def _rule_values(axis: Any) -> None:
    """A faint grid from zero, in place of the axis itself."""
    axis.forceZero = True
    axis.rangeRound = "both"
    axis.maximumTicks = 5
    axis.labelTextFormat = lambda value: f"{value:,.10g}".replace("-", "−")
    axis.labels.fontName = PLAIN
    axis.labels.fontSize = SIZE
    axis.labels.fillColor = FAINT
    axis.visibleGrid = True
    axis.gridStrokeColor = BAND
    axis.visibleAxis = False
    axis.visibleTicks = False


def _add_to_legend(drawing: Drawing, x: float, name: str, colour: Color) -> None:
    drawing.add(String(x, HEIGHT - 10, "■", fontName=PLAIN, fontSize=SIZE + 1, fillColor=colour))
    drawing.add(String(x + 9, HEIGHT - 10, name, fontName=PLAIN, fontSize=SIZE, fillColor=FAINT))


def _shade(plot: Any, low: list[float], high: list[float]) -> Polygon:
    """The band's edges are the plot's last two lines, unseen, so that its axis has room for them."""
    for index in len(plot.data) - 2, len(plot.data) - 1:
        plot.lines[index].strokeColor = None
    plot.draw()  # which sets the axes' scales
    points = []
    for index, value in [*enumerate(low), *reversed(list(enumerate(high)))]:
        left, room = plot.categoryAxis.scale(index)
        points += [left + room / 2, plot.valueAxis.scale(value)]
    return Polygon(points, fillColor=SHADE, strokeColor=None)


def _make_room_for(labels: list[str], plot: Any, *, may_slant: bool) -> tuple[int, int]:
    """Labels that would run together are slanted, if they may be, and then thinned out: the angle, and the step."""
    longest = SIZE * max(map(width, labels))
    every = ceil(len(labels) * (longest + SIZE / 2) / plot.width)
    if every == 1 or not may_slant:
        return 0, every
    lift = longest / 2  # the sine of 30° is a half
    plot.y += lift
    plot.height -= lift
    return 30, ceil(len(labels) * 2 * SIZE / plot.width)


def _label(text: str, x: float, y: float, angle: int) -> Group:
    """Centred on that point, or if it is slanted, ending there. An axis's own labels could have only one font."""
    label = Group()
    left = -SIZE * width(text) * (1 if angle else 0.5)
    for font, piece in pieces(text, PLAIN):
        label.add(String(left, 0, piece, fontName=font, fontSize=SIZE, fillColor=FAINT))
        left += SIZE * width(piece)
    label.translate(x, y)
    label.rotate(angle)
    return label


def _write_values_on(bars: Any, chart: Chart) -> None:
    """If every bar is wide enough for its own."""
    shown = "{:,.2f}" if chart.unit in HUNDREDTHS else "{:,.0f}"

    def text(value: float | None) -> str:
        return "" if value is None else shown.format(value).replace("-", "−")

    widest = (SIZE - 1) * max(width(text(value)) for value in chain(*bars.data))
    if widest < 0.7 * bars.width / (len(chart.labels) * len(chart.series)):
        bars.barLabelFormat = text
        bars.barLabels.nudge = 5
        bars.barLabels.fontName = PLAIN
        bars.barLabels.fontSize = SIZE - 1
        bars.barLabels.fillColor = FAINT
