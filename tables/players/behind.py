"""Known players who bet behind a seat: letting them play, and finding the rating that their bets go to."""

from collections.abc import Iterable, Mapping
from typing import Any

from payouts import Invalid
from payouts.errors import quote
from tables.facts.base import BySeat
from tables.facts.ratings import BetBehindRated, RatingsInterrupted
from tables.facts.stakes import bets_behind
from tables.journal.writer import Writer
from tables.models import Player, Round, Sitting
from tables.players.admission import Who, admit, report_if_unfit
from tables.preconditions import require_result
from tables.selectors.sittings import behind_now, unrated_buy_ins

Bets = Iterable[Mapping[str, Any]]
Owners = Mapping[int, Player]
"""The person behind each id that a rider gives."""


def admit_owners(write: Writer, bets: Bets) -> Owners:
    """They pass the same gate as a player who takes a seat."""
    return {player: admit(write, Who(player, behind=seat)) for player, seat in _seats_by_owner(bets).items()}


def report_owners(write: Writer, round: Round, bets: Bets) -> Owners:
    """For those whom a correction brings into a round. They have played, so one who should not have is reported."""
    known = _seats_by_owner(round.bets)
    found = {player: seat for player, seat in _seats_by_owner(bets).items() if player not in known}
    return {player: report_if_unfit(write, Who(player, behind=seat), round.number) for player, seat in found.items()}


def rate_owners(write: Writer, round: Round, owners: Owners) -> None:
    """Give a rating to each who has none in this round. Two records of one person share theirs."""
    rated: dict[Player, int] = {}
    for player, person in owners.items():
        if str(player) in round.owners:
            continue
        sitting = rated.get(person) or _sitting(write, round, person)
        bought = unrated_buy_ins(write.table, person, write.clock_day) if round.is_open and not sitting else []
        write.also(BetBehindRated(round=round.number, id=round.id, player=player, sitting=sitting, buy_ins=bought))
        rated[person] = round.owners[str(player)]


def interrupt_ratings(write: Writer) -> None:
    """If hands are no longer entered, the ratings of those who are behind stop being exact, as the seats' do."""
    if write.table.keying:
        return
    exact = write.table.sittings.filter(behind_now(), keyed=True)
    if ids := list(exact.order_by("id").values_list("id", flat=True)):
        write.also(RatingsInterrupted(sittings=ids))


def change_of_owners(round: Round, bets: Bets) -> str:
    """What a correction's approver is told of it, since no chips need move. Names stay out of the journal."""
    before = {(bet.seat, bet.player) for bet in bets_behind(round.bets)}
    after = {(bet.seat, bet.player) for bet in bets_behind(bets)}
    gone = [f"without player {player} behind seat {seat}" for seat, player in sorted(before - after)]
    come = [f"with player {player} behind seat {seat}" for seat, player in sorted(after - before)]
    return "".join(f", {change}" for change in [*gone, *come])


def less_won_behind(round: Round, won: BySeat, behind: Mapping[str, int]) -> BySeat:
    """What the seats' own players won, out of what was paid at each seat in all."""
    seats = {bet.place: str(bet.seat) for bet in bets_behind(round.bets)}
    own = dict(won)
    for place, amount in behind.items():
        if place not in seats:
            theirs = ", ".join(seats) or "none"
            raise Invalid(f"behind: {quote(place)} is no rated bet behind. Round {round.number} has {theirs}.")
        own[seats[place]] -= require_result(f"amount for the bet behind {place}", amount)
    return own


def _seats_by_owner(bets: Bets) -> dict[int, int]:
    return {bet.player: bet.seat for bet in bets_behind(bets)}


def _sitting(write: Writer, round: Round, person: Player) -> int | None:
    """That of their own seat in the round, so that their time counts once; or else one behind that this continues."""
    theirs = write.table.sittings.filter(player__in=person.records())
    if seated := theirs.filter(id__in=round.sittings.values()).order_by("id").first():
        return seated.id
    began = round.started_at
    near = theirs.filter(day=round.day, started_at__lte=began + Sitting.ABSENCE, ended_at__gte=began - Sitting.ABSENCE)
    last = near.exclude(behind=False, started_at__gt=began).order_by("ended_at", "id").last()
    return last.id if last and last.behind else None
