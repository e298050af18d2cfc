"""A follower's place in every stream. The follower keeps it, so Pitbook stores nothing and a restart loses nothing.

Ids are not committed in order, but each stream's `seq` is, so a place is a `seq` for each stream. With them goes a
digest of the hashes of the records at those places, which vouch for all before them.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Annotated

from django.db import connection
from msgspec import DecodeError, Meta, msgpack

from audit.evidence import journal_rows
from payouts import Invalid
from tables.errors import Problem

Places = dict[int, int]
"""By stream, the last record that has been reached."""

_Seq = Annotated[int, Meta(ge=0, lt=10**10)]
_Part = Annotated[int, Meta(ge=0, lt=10**18)]
_Stored = tuple[str, bytes, list[_Seq], dict[int, _Part]]
DIGEST_BYTES = 9
START_AGAIN = {
    "records": "Delete the records that were made after that backup, and start again with no cursor.",
    "ratings": "Delete every rating that you hold, since revisions were lost too, and start again with no cursor.",
}


@dataclass
class Cursor:
    """One record may change many ratings. Where a page ended among them, `parts` has the last that was given."""

    places: Places = field(default_factory=dict)
    parts: dict[int, int] = field(default_factory=dict)

    def move(self, stream: int, seq: int, part: int | None = None) -> None:
        self.places[stream] = seq
        self.parts.pop(stream, None)
        if part is not None:
            self.parts[stream] = part


def write(feed: str, cursor: Cursor) -> str:
    places = cursor.places
    by_stream = [places.get(stream, 0) for stream in range(max(places, default=-1) + 1)]
    stored: _Stored = (feed, _digest(_hashes(places)), by_stream, cursor.parts)
    return urlsafe_b64encode(msgpack.encode(stored)).decode().rstrip("=")


def read(feed: str, text: str) -> Cursor:
    """Refuses one that has passed records which this database does not hold."""
    try:
        of_feed, digest, by_stream, parts = msgpack.decode(urlsafe_b64decode(text + "=="), type=_Stored)
    except (ValueError, DecodeError):
        raise Invalid("That is not a cursor. Send a page's `next` whole, just as it came.") from None
    if of_feed != feed:
        raise Invalid(f"That cursor is not one of the feed of {feed}. Keep one for each feed.")
    places = {stream: seq for stream, seq in enumerate(by_stream) if seq}
    hashes = _hashes(places)
    if lacking := places.keys() - hashes.keys():
        stream = min(lacking)
        raise _lost(feed, f"record {places[stream]} of {journal_rows.name(stream)}, which this database lacks")
    if _digest(hashes) != digest:
        raise _lost(feed, "records in whose place this database has others")
    return Cursor(places, parts)


def _lost(feed: str, what: str) -> Problem:
    cause = "Records were lost in a restore from an older backup, or the cursor is another casino's."
    return Problem("records_lost", f"That cursor has passed {what}. {cause} {START_AGAIN[feed]}")


def _hashes(places: Places) -> dict[int, bytes]:
    """One look-up by key for each. The ORM's `pk__in` would make SQLite read the whole journal."""
    if not places:
        return {}
    values = ", ".join(f"({stream:d}, {seq:d})" for stream, seq in places.items())
    statement = f"""WITH place (stream, seq) AS (VALUES {values})
        SELECT place.stream, (SELECT hash FROM tables_record WHERE stream = place.stream AND seq = place.seq)
        FROM place"""
    with connection.cursor() as database:
        database.execute(statement)
        return {stream: bytes(found) for stream, found in database.fetchall() if found}


def _digest(hashes: dict[int, bytes]) -> bytes:
    return sha256(b"".join(hashes[stream] for stream in sorted(hashes))).digest()[:DIGEST_BYTES]
