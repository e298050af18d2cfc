"""A heat map's colours on white, step by step. They darken in black and white too."""

from audit.reports.heat import Scale

HOT = ("#eef2f6", "#fbe3b8", "#f0a35a", "#b5431c")
CALM = ("#eef2f6", "#d3e0ed", "#9fb4c7", "#4d739a")
INKS = ("#111418", "#111418", "#111418", "#ffffff")


def shades_of(scale: Scale) -> tuple[str, ...]:
    return HOT if scale.advises else CALM
