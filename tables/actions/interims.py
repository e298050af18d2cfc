"""A pit boss's look at a tray, which ends nothing."""

from collections.abc import Mapping

from payouts import Refusal, money
from tables.actor import Actor, Role
from tables.facts.counts import InterimCorrected, InterimStruckOut
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import InterimCount, Period
from tables.permissions import allowed
from tables.preconditions import require_as_seen, require_open, require_reason
from tables.procedures.counting_moment import placed
from tables.procedures.counts import read_tray
from tables.procedures.interims import review_interims


@allowed(Role.PIT_BOSS)
def count_tray(
    code: str,
    *,
    by: Actor,
    tray: int | None = None,
    chips: Mapping[int, int] | None = None,
    since: int | None = None,
    counted: str = "",
) -> InterimCount:
    """Take an interim count, as one sum or by denomination. Play goes on, even in mid-round."""
    with writing(code, by=by) as write:
        period = require_open(write)
        stacks, worth = read_tray(write, tray=tray, chips=chips)
        id = write(placed(write, period, worth, stacks, since=since, counted=counted))
        review_interims(write, period)
    return write.get(InterimCount, id)


@allowed(Role.PIT_BOSS)
def correct_interim(
    code: str,
    count: int,
    *,
    by: Actor,
    reason: str,
    tray: int | None = None,
    chips: Mapping[int, int] | None = None,
    seen: Mapping[str, str] | None = None,
) -> None:
    """Give an interim count that was miskeyed its right figure."""
    reason = require_reason(reason)
    with writing(code, by=by) as write:
        row = _require_changeable(write, count, seen)
        stacks, worth = read_tray(write, tray=tray, chips=chips)
        if worth == row.tray:
            raise Refusal("no_change", f"The record has {money.shown(worth)} for that count already.")
        write(InterimCorrected(count=count, was=row.tray, tray=worth, chips=stacks, reason=reason))
        review_interims(write, write.get(Period, row.period_id))


@allowed(Role.PIT_BOSS)
def strike_out_interim(code: str, count: int, *, by: Actor, reason: str, seen: Mapping[str, str] | None = None) -> None:
    """Strike out an interim count whose right figure is not known, or which was another table's."""
    reason = require_reason(reason)
    with writing(code, by=by) as write:
        row = _require_changeable(write, count, seen)
        write(InterimStruckOut(count=count, was=row.tray, reason=reason))
        review_interims(write, write.get(Period, row.period_id))


def _require_changeable(write: Writer, count: int, seen: Mapping[str, str] | None) -> InterimCount:
    row = write.own(InterimCount, count)
    if row.struck_out:
        raise Refusal("struck_out", "That count has been struck out. Take a new one.")
    if row.period_id != write.table.period_id:
        raise Refusal("period_closed", "That period has its closer now, and no figure rests on its interim counts.")
    require_as_seen(seen, "this count", tray=money.text(row.tray))
    return row
