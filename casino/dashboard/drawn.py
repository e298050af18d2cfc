"""Parts of a page that carry a digest of themselves, so that a page can say which it has."""

from base64 import urlsafe_b64encode
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2b

from django.utils.safestring import SafeString, mark_safe
from msgspec import Struct, json

from tables.journal.marks import FloorMark
from tables.pinboard import Pinboard

DIGEST = 8
"""Characters, of six bits each."""


@dataclass(frozen=True)
class Part:
    digest: str
    encoded: bytes  # its HTML as a JSON string, which is how every poll sends it

    @property
    def html(self) -> SafeString:
        return mark_safe(json.decode(self.encoded, type=str))


class Drawn(Struct, frozen=True, eq=False):
    """All that a poll needs of the floor, as it stood at this mark and time."""

    mark: FloorMark
    at: datetime
    layout: str  # a digest of where the parts stand
    parts: dict[str, bytes]  # encoded, by digest
    digests: str  # all of theirs, in the page's order
    waiting: str  # what the bar counts


LATEST_DRAWN: Pinboard[Drawn] = Pinboard(places=32, room=2**21)
"""By pit and layout. A place holds some 1,500 tiles."""


def digest(text: str) -> str:
    return urlsafe_b64encode(blake2b(text.encode(), digest_size=DIGEST * 6 // 8).digest()).decode()


def part(html: str, mark: str = "") -> Part:
    """Of one element, which has an id. Its digest is that of the HTML, unless a `mark` is given."""
    mark = mark or digest(html)
    return Part(mark, json.encode(html.strip().replace(" id=", f' data-drawn="{mark}" id=', 1)))
