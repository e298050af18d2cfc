"""Draws tiles with Jinja. A large floor has dozens to draw each second, and Django's templates would hold up taps."""

from collections.abc import Mapping
from functools import cache, lru_cache
from inspect import getsource
from pathlib import Path

from django.template.defaultfilters import date
from django.urls import reverse
from jinja2 import Environment, StrictUndefined, Template

from casino.dashboard.drawn import Part, digest, part
from casino.dashboard.selectors.floor import Tile
from casino.templatetags import dashboard

TEMPLATES = Path(__file__).parent.parent / "jinja2"


def drawn_tile(tile: Tile, shape: str, at_hand: Mapping[str, bytes] | None = None) -> Part:
    """Its digest is of what it is drawn from, so it may be found among the parts that another process has drawn."""
    if shape not in tile.drawn:
        template, version = _template(shape)
        mark = digest(version + repr(tile))
        known = at_hand and at_hand.get(mark)
        tile.drawn[shape] = Part(mark, known) if known else part(template.render(tile=tile), mark)
    return tile.drawn[shape]


@cache
def _template(shape: str) -> tuple[Template, str]:
    """With a digest of it and its filters, so that a page left open over an upgrade gets its tiles anew."""
    source = (TEMPLATES / f"{shape}.html").read_text(encoding="utf-8")
    unindented = "\n".join(line.lstrip() for line in source.splitlines())
    jinja = Environment(autoescape=True, undefined=StrictUndefined)
    jinja.filters |= {**dashboard.register.filters, "date": date, "table_url": _table_url}
    return jinja.from_string(unindented), digest(source + getsource(dashboard))


@lru_cache(maxsize=4000)
def _table_url(code: str) -> str:
    return reverse("table", args=[code])
