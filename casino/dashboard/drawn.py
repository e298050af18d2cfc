"""Parts of a page that carry a digest of themselves, so that a page can say which it has."""

from base64 import urlsafe_b64encode
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from casino.dashboard.selectors.floor import Tile

DIGEST = 8
"""Characters, of six bits each."""


@dataclass(frozen=True)
class Part:
    digest: str
    html: SafeString


def digest(text: str) -> str:
    return urlsafe_b64encode(blake2b(text.encode(), digest_size=DIGEST * 6 // 8).digest()).decode()


def part(html: SafeString) -> Part:
    """Of one element, which has an id."""
    mark = digest(html)
    return Part(mark, mark_safe(html.strip().replace(" id=", f' data-drawn="{mark}" id=', 1)))


@lru_cache(maxsize=4000)
def drawn_tile(tile: Tile, shape: str) -> Part:
    return part(render_to_string(f"casino/floor/{shape}.html", {"tile": tile}))
