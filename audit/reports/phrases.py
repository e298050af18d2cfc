"""What the trail's sentences are made of, and those that take more than a line to word."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import F

from audit.reports.names import staff_names, table_codes
from audit.reports.rounds import bets_in_words, seats_in_words
from payouts import bet_title
from payouts.money import text as cash
from payouts.views import by_seat
from tables import wall_clock
from tables.actor import Role
from tables.facts import (
    Fact,
    cards,
    counts,
    exports,
    house,
    periods,
    printings,
    pruning,
    remedies,
    rounds,
    seats,
    slips,
    table,
)
from tables.facts.base import hundredths
from tables.models import Approval, Casino, Device, Figure, Pit, Player, Printing, RuleSet
from tables.procedures.differences import won_behind_in_words

OMISSIONS = {"play": "bets and cards", "tables": "all but the house"}
"""What a trail can leave out, by the values of its filter."""


class Names:
    """What records' ids stand for today."""

    def __init__(self) -> None:
        self.staff = _naming(staff_names(), "staff")
        self.table = _naming(table_codes(), "table")
        self.pit = _naming(dict(Pit.objects.values_list("id", "name")), "pit")
        self.device = _naming(dict(Device.objects.values_list("id", "name")), "device")
        self.rules = _naming({row.id: str(row) for row in RuleSet.objects.all()}, "rule set")
        self.player = lru_cache(10_000)(lambda id: str(Player.objects.filter(id=id).first() or f"player {id}"))

    @cached_property
    def withdrawn(self) -> set[int]:
        """The requests for approval that their own askers declined."""
        return set(Approval.objects.filter(answered_by=F("asked_by")).values_list("id", flat=True))

    def time(self, iso: str) -> str:
        return wall_clock.written(datetime.fromisoformat(iso), ZoneInfo(Casino.objects.get().time_zone))


def _naming(names: Mapping[Any, str], what: str) -> Callable[[int | None], str]:
    return lambda id: names.get(id) or f"{what} {id}"


def when(condition: object, text: str) -> str:
    return text if condition else ""


def words(*names: str) -> str:
    return ", ".join(names).replace("_", " ")


def with_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def each_seat(amounts: Mapping[str, int]) -> str:
    return seats_in_words(by_seat(amounts))


def _pairs(pairs: Iterable[tuple[str, object]]) -> str:
    return ", ".join(f"{words(name)} {value}" for name, value in pairs)


def settings(fact: Fact, *skipped: str) -> str:
    return _pairs((name, _setting(value)) for name, value in fact.as_json().items() if name not in skipped)


def _setting(value: object) -> object:
    if isinstance(value, list):
        return " ".join(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value


def bets(fact: rounds.RoundStarted | rounds.BetsChanged) -> str:
    banker = when(fact.banker, f"; seat {fact.banker} banks")
    return f"({bets_in_words(fact.bets)}{banker}). {fact.outside_limits}"


def remedy(done: str, fact: remedies.Remedy) -> str:
    return (
        f"{done}: {with_stop(fact.reason)}"
        + when(fact.difference, f" Difference due ({each_seat(fact.difference)}).")
        + when(fact.moved, f" Chips moved now ({each_seat(fact.moved)}).")
        + when(fact.adjusts, " Its gaming day is closed, so this is an adjustment.")
    )


def closed_with_owners(fact: remedies.RoundClosedWithOwners, _: Names) -> str:
    behind = when(fact.behind, f", of which {won_behind_in_words(fact.behind)}")
    return remedy(f"Closed round {fact.round} as paid ({each_seat(fact.due)}{behind})", fact)


def superseded(fact: periods.Superseded, _: Names) -> str:
    if fact.buy_in:
        what = "a buy-in"
    elif fact.slip:
        what = f"a {fact.figure.removesuffix('s')} slip"
    elif fact.figure == Figure.COUNTED:
        what = "the drop"
    else:
        what = f"the {fact.figure}"
    late = when(fact.adjusts, ", as an adjustment to a closed day")
    return f"Changed {what} from {cash(fact.was)} to {cash(fact.amount)}{late}: {fact.reason}"


def drop_itemised(fact: counts.DropItemised, _: Names) -> str:
    if fact.undivided:
        return f"Counted the box of period {fact.number}: {cash(fact.cash)} in cash and markers together"
    held = f"{cash(fact.cash)} in cash{_notes(fact.notes, fact.coin)} and {cash(fact.markers)} in markers"
    return f"Counted the box of period {fact.number}: {held}"


def drop_recounted(fact: counts.DropRecounted, _: Names) -> str:
    late = when(fact.adjusts, ", as an adjustment to a closed day")
    return f"Recounted a box{_notes(fact.notes, fact.coin)}. The drop {fact.change_in_words}{late}: {fact.reason}"


def _notes(notes: dict[str, int], coin: int) -> str:
    parts = [f"{notes[note]} × {cash(hundredths(note))}" for note in sorted(notes, key=hundredths, reverse=True)]
    if coin:
        parts.append(f"{cash(coin)} in coin")
    return when(parts, f" ({', '.join(parts)})")


def running_win(fact: counts.RunningWinStated, _: Names) -> str:
    if fact.win is None:
        return "No interim count of the period stands any more"
    return f"By its latest interim count the period has won {cash(fact.win)}, on a drop of {cash(fact.drop or 0)}"


def counting_set(fact: counts.CountingSet, _: Names) -> str:
    notes = f"notes of {', '.join(map(cash, fact.notes))}" if fact.notes else "the currency's usual notes"
    due = f"due every {fact.interim_minutes} minutes" if fact.interim_minutes else "never overdue"
    return f"Boxes are counted by {notes}, and an interim count is {due}"


def pruning_set(fact: pruning.PruningSet, _: Names) -> str:
    when = f"pruned after day {fact.prune_days}" if fact.prune_days else "kept for good"
    return f"Exports, finished jobs and dead sign-ins are {when}"


def pruned(fact: pruning.Pruned, _: Names) -> str:
    gone = f"exports: {len(fact.exports):,}, finished jobs: {fact.jobs:,}, dead sign-ins: {fact.sign_ins:,}"
    return f"Pruned what had ended before {fact.before} ({gone})"


def bought_in(fact: periods.BoughtIn, names: Names) -> str:
    who = names.player(fact.player) if fact.player else "A guest"
    how = f"on marker {fact.marker}" if fact.marker else "in cash"
    return f"{who} bought in for {cash(fact.amount)} {how}"


def service_token_issued(fact: house.ServiceTokenIssued, names: Names) -> str:
    role = dict(Role.choices).get(fact.role, fact.role).lower()
    until = when(fact.expires, f", until {fact.expires}")
    return f"Issued token {fact.token} to {names.staff(fact.staff)} as {role}{until}"


def staff_saved(fact: house.StaffSaved, names: Names) -> str:
    role = dict(Role.choices).get(fact.role, fact.role).lower()
    changed = when(fact.changed, f" Changed: {words(*fact.changed)}.")
    return f"Saved {names.staff(fact.staff)} as {role}, {'active' if fact.active else 'inactive'}.{changed}"


def player_saved(fact: house.PlayerSaved, names: Names) -> str:
    bar = when(fact.bar, f", {words(fact.bar)}")
    changed = when(fact.changed, f" Changed: {words(*fact.changed)}.")
    return f"Saved the player {names.player(fact.player)}{bar}.{changed}"


def sign_in_failed(fact: house.SignInFailed, names: Names) -> str:
    who = names.staff(fact.staff) if fact.staff else "someone unknown"
    return f"A {fact.using} was refused for {who}{when(fact.locked_out, ', who is locked out')}"


def slip_signed(fact: slips.SlipSigned, names: Names) -> str:
    signers = " and ".join(names.staff(id) for id in (fact.dealer, fact.pit_boss) if id)
    return f"Slip {fact.number} was signed by {signers}{when(fact.period, ', and its chips moved')}"


def slip_printed(fact: printings.SlipPrinted, _: Names) -> str:
    if fact.paper in (Printing.Paper.OPENER, Printing.Paper.CLOSER):
        what = f"period {fact.number}'s {fact.paper}"
    elif fact.paper == Printing.Paper.MARKER:
        what = f"marker {fact.number}"
    else:
        what = f"{fact.paper} slip {fact.number}"
    return f"Printed {'a copy' if fact.copy else 'the original'} of {what}"


def cards_changed(fact: cards.CardsChanged, _: Names) -> str:
    late = when(fact.late_minutes, f", {fact.late_minutes:,} min late")
    return f"Replaced the cards by fresh decks{late}{when(fact.note, f': {fact.note}')}"


def chips_noted(fact: seats.ChipsNoted, names: Names) -> str:
    chips = {"brought": fact.chips_in, "left with": fact.chips_out}
    noted = " and ".join(f"{verb} {cash(amount)}" for verb, amount in chips.items() if amount is not None)
    return f"{names.player(fact.player)} {noted} in chips"


def controls(fact: house.ControlsChanged, _: Names) -> str:
    on = [str(field.verbose_name) for field in Casino._meta.fields if field.name in fact.as_json()]
    return f"Set the controls that are on: {'; '.join(on) or 'none'}"


def side_limits(fact: table.SideLimitsSet, _: Names) -> str:
    limits = [
        bet_title(name)
        + when("min" in own, f" from {cash(own.get('min', 0))}")
        + when("max" in own, f" up to {cash(own.get('max', 0))}")
        for name, own in sorted(fact.side_limits.items())
    ]
    return f"Set the side bets' own limits: {'; '.join(limits) or 'none'}"


def export(fact: exports.ExportAsked | exports.Exported) -> str:
    return f"{fact.report} as {fact.format.upper()}" + when(fact.filters, f" ({_pairs(fact.filters.items())})")
