"""A table's ETag: it changes whenever the table, as one caller reads it, would."""

from datetime import timedelta
from functools import cache
from hashlib import blake2b

from django.conf import settings

from tables import clock
from tables.actor import Actor
from tables.journal import marks
from tables.journal.marks import TableMark
from tables.journal.unlocked import Stored
from tables.models import Approval
from tables.selectors.scope import TIME_TO_PAY
from tables.tablet import version

HOUR = timedelta(hours=1)


def table_mark(code: str, by: Actor) -> TableMark | None:
    return marks.of_table(code, since=clock.now() - Approval.LIFE, device=by.device)


def table_mark_and_bearer(code: str, secret: str) -> tuple[TableMark, Actor] | None:
    now = clock.now()
    return marks.with_bearer(code, secret, since=now - Approval.LIFE, now=now)


def table_tag(mark: TableMark, by: Actor) -> str:
    """While a round is open the tag ends in its step, and an entry changes nothing else of it.

    It is keyed, so only a caller who has been shown the table can have it, and it tells nothing of a reader's cards.
    """
    now = clock.now()
    stream = _but_for_entries(mark.round, mark.length, mark.step or 0) if mark.round_is_open else mark.head
    shows_approvals = mark.recent_approvals or mark.has_pending_approval
    house = mark.house_head if shows_approvals else mark.house  # an approval may name any player
    by_the_clock = (
        mark.recent_approvals,
        mark.round_ended_at and mark.round_ended_at >= now - TIME_TO_PAY,
        mark.cards_changed_at and (now - mark.cards_changed_at) // HOUR,  # they fall due on a whole hour
    )
    start = _start(by, stream, house)
    rest = _digest(start, mark.players, mark.tape, by_the_clock)
    return f'"{start}{rest}.{mark.step}"' if mark.round_is_open else f'"{start}{rest}"'


def tag_start_after(entry: Stored, by: Actor) -> str:
    """A caller whose tag begins so has missed no act at the table, and none of the house's but a player's details."""
    return _start(by, _but_for_entries(entry.round.id, entry.table.length, entry.round.step), entry.house)


def _but_for_entries(round: int | None, length: int, step: int) -> object:
    """Each step is one record, so the difference counts all the others."""
    return round, length - step


def _start(by: Actor, stream: object, house: bytes) -> str:
    return _digest(by.id, by.role, by.device, by.table, stream, house)


def _digest(*grounds: object) -> str:
    return blake2b(repr(grounds).encode(), key=_key(settings.SECRET_KEY), digest_size=8).hexdigest()


@cache
def source_digest() -> str:
    """Another version of Pitbook may show the same table differently."""
    return version.digest(version.read(version.TABLES.parent, "tables/**/*.py", "payouts/**/*.py"))


@cache
def _key(secret: str) -> bytes:
    return blake2b(f"{secret} {source_digest()}".encode()).digest()
