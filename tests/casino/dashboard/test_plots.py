"""Where a chart's marks go."""

from casino.dashboard.plots import plot


def chart(kind, *values, **more):
    labels = [str(number) for number in range(len(values))]
    return plot({"kind": kind, "title": "", "labels": labels, "series": [{"name": "", "values": values}], **more})


def test_bars_rise_and_fall_from_zero():
    drawn = chart("bar", "30.00", "-10.00", unit="percent")
    assert [level.label for level in drawn.levels] == ["−10%", "0%", "10%", "20%", "30%"]
    assert [(bar.x, bar.y, bar.height) for bar in drawn.traces[0].marks] == [(5, 0, 75), (55, 75, 25)]


def test_bars_are_labelled_as_far_as_each_width_has_room():
    narrowest, *_, widest = chart("bar", *["12.50"] * 20).letterings
    assert (len(narrowest.labels), len(narrowest.valued)) == (10, 0)
    assert (len(widest.labels), len(widest.valued)) == (20, 20)


def test_a_line_breaks_where_a_value_is_blank():
    assert chart("line", 0, 4, None, 2).traces[0].lines == ["12.50,100.00 37.50,0.00", "87.50,50.00"]


def test_a_band_is_outlined_and_stretches_the_axis():
    drawn = chart("line", 1, 1, band={"name": "Usual", "low": [0, 1], "high": [2, 4]})
    assert drawn.band == "25.00,100.00 75.00,75.00 75.00,0.00 25.00,50.00"


def test_zeros_are_drawn_and_blanks_are_not():
    assert [level.label for level in chart("bar", 0, 0).levels] == ["0", "1"]
    assert chart("line", None) is None
