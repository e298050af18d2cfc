"""Whose rating each bet of a round goes to: a seat's to its player, and a bet behind to its owner."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from payouts import money
from tables.books import Books
from tables.facts.base import Fact, hundredths
from tables.facts.seats import BuyInsSeated
from tables.facts.stakes import BetBehind, bets_behind, opening_stakes
from tables.models import Round, Sitting


class BetBehindRated(Fact, frozen=True, kw_only=True):
    """A player's bets behind in a round go to this `sitting`, or else to a new one that has no seat.

    `buy_ins` are chips that they had bought at the table before it began.
    """

    kind = "bet_behind_rated"

    round: int
    id: int  # the round's
    player: int
    sitting: int | None = None
    buy_ins: list[int] = []

    def apply(self, books: Books) -> None:
        round = books.get(Round, self.id)
        if not self.sitting:
            began = {"day": round.day, "started_at": round.started_at, "ended_at": round.started_at}
            books.add(Sitting, player_id=self.player, behind=True, keyed=True, **began)
        sitting = self.sitting or books.stamp.id
        round.owners = {**round.owners, str(self.player): sitting}
        BuyInsSeated(sitting=sitting, player=self.player, buy_ins=self.buy_ins).apply(books)


class RatingsInterrupted(Fact, frozen=True, kw_only=True):
    """Hands stopped being entered while these players were betting behind. Those with seats need no such record."""

    kind = "ratings_interrupted"

    sittings: list[int]

    def apply(self, books: Books) -> None:
        for id in self.sittings:
            books.get(Sitting, id).keyed = False


def book_ratings(books: Books, round: Round, sign: int) -> None:
    """Add a round whose bets were won and lost to its players' ratings, or with a sign of -1 take it off again."""
    seated = {seat: id for seat, id in round.sittings.items() if seat in round.net}
    behind: dict[int, list[BetBehind]] = {}
    for bet in bets_behind(round.bets) if round.owners else ():
        behind.setdefault(round.owners[str(bet.player)], []).append(bet)
    sittings = {*seated.values(), *behind}
    books.want(Sitting, sittings)
    for id in sittings:
        seats = [int(seat) for seat, sat in seated.items() if sat == id]
        _book(books.get(Sitting, id), round, seats, behind.get(id, ()), sign)


def _book(sitting: Sitting, round: Round, seats: Sequence[int], behind: Sequence[BetBehind], sign: int) -> None:
    stakes, squares = opening_stakes(_opening_bets(round, seats, behind))
    own = [line for line in round.lines if line["seat"] in seats and not line["rider"]]
    result = sum(round.net[str(seat)] for seat in seats)
    if behind:
        owners = {bet.player for bet in behind}
        ridden = [line for line in round.lines if line.get("player") in owners]
        own += ridden
        result += _won_behind(round, behind, ridden)
    staked = sum(hundredths(line["stake"]) for line in own if line["outcome"] != "dead")
    sitting.rounds += sign
    sitting.result += sign * result
    sitting.handle += sign * (staked if round.lines else stakes.total())
    sitting.stakes = _added(sitting.stakes, stakes, round.rule_set_id, sign)
    sitting.squares = _added(sitting.squares, squares, round.rule_set_id, sign)
    if sitting.behind:
        _time(sitting, round, sign)


def _opening_bets(round: Round, seats: Sequence[int], behind: Sequence[BetBehind]) -> Iterable[dict[str, Any]]:
    """One for each seat. All that a player has on its hand wins and loses together, as one main bet would."""
    bets = {bet["seat"]: bet for bet in round.bets if bet["seat"] in seats}
    for ridden in behind:
        bet = bets.get(ridden.seat, {"main": "0.00"})
        bets[ridden.seat] = {**bet, "main": money.text(hundredths(bet["main"]) + ridden.amount)}
    return bets.values()


def _won_behind(round: Round, behind: Sequence[BetBehind], lines: Sequence[dict[str, Any]]) -> int:
    if round.status == Round.Status.CLOSED:
        return sum(round.won_behind.get(bet.place, 0) for bet in behind)
    return sum(hundredths(line["amount"]) for line in lines)


def _time(sitting: Sitting, round: Round, sign: int) -> None:
    """Nobody says when a player behind comes or goes, so their time runs from their first round to their last."""
    assert round.ended_at
    spans = {number: span for number, span in sitting.spans.items() if number != str(round.number)}
    if sign > 0:
        spans[str(round.number)] = [round.started_at.isoformat(), round.ended_at.isoformat()]
    moments = [datetime.fromisoformat(moment) for span in spans.values() for moment in span]
    sitting.spans = spans
    sitting.started_at = min(moments, default=sitting.started_at)
    sitting.ended_at = max(moments, default=sitting.started_at)


def _added(sums: dict[str, int], more: Counter[str], rule_set: int, sign: int) -> dict[str, int]:
    added = Counter(sums)
    for name, amount in more.items():
        added[f"{rule_set}:{name}"] += sign * amount
    return {name: amount for name, amount in added.items() if amount}
