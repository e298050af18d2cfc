"""One round, told again from its records: every card, undo, refusal and remedy, with its time and its people."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

import payouts
from casino.dashboard.selectors.felt import Felt, lay_out
from payouts.notation import read_entry
from tables.facts import Fact, remedies, rounds
from tables.facts.oversight import AlertRaised, Refused
from tables.journal import encoding
from tables.models import Record, Round, Staff, record_id

Remedy = (
    remedies.RoundCorrected
    | remedies.RoundVoided
    | remedies.RoundClosed
    | remedies.RoundAbandoned
    | remedies.WrongPayout
)
REMEDIES: dict[type[Fact], str] = {
    remedies.RoundCorrected: "Corrected",
    remedies.RoundVoided: "Voided",
    remedies.RoundClosed: "Closed as paid",
    remedies.RoundAbandoned: "Left when entry was suspended",
    remedies.WrongPayout: "Wrong payout",
}


@dataclass(frozen=True)
class Told:
    """`entry` stands between `text` and `after`, so that a card can be drawn as one."""

    text: str
    entry: str = ""
    after: str = ""
    irregular: bool = False
    difference: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Moment:
    seq: int
    at: datetime
    tapped_at: datetime | None
    by: str
    approver: str
    told: Told
    felt: Felt

    @property
    def late(self) -> bool:
        """The tap was made well before it arrived, as when the network was down."""
        return self.tapped_at is not None and self.at - self.tapped_at > timedelta(seconds=3)


@dataclass(frozen=True)
class SeatAccount:
    seat: str
    player: str
    due: int
    paid: int
    put_right: int

    @property
    def difference(self) -> int:
        """What the seat is still owed, or below zero what it was given too much."""
        return self.due - self.paid - self.put_right


def moments(round: Round) -> list[Moment]:
    bodies = [encoding.decode(bytes(body)) for body in _records(round)]
    people = Staff.objects.in_bulk({id for body in bodies for id in (body.by, body.approver) if id})
    retelling, found = _Retelling(round.rule_set.rules), []
    for body in bodies:
        fact = body.fact
        told, felt = retelling.take(fact)
        by, approver = (str(people.get(id, "")) for id in (body.by, body.approver))
        found.append(Moment(body.seq, body.at, getattr(fact, "tapped_at", None), by, approver, told, felt))
    return found


def accounts(round: Round) -> list[SeatAccount]:
    sittings = round.table.sittings.select_related("player").in_bulk(round.sittings.values())
    players = {seat: str(sittings[id].player) for seat, id in round.sittings.items()}
    seats = {str(seat) for seat in (round.banker, *(bet["seat"] for bet in round.bets)) if seat}
    figures = round.due, round.paid, round.put_right
    return [
        SeatAccount(seat, players.get(seat, ""), *(figure.get(seat, 0) for figure in figures))
        for seat in sorted(seats.union(*figures))
    ]


def _records(round: Round) -> list[bytes | memoryview]:
    """A refusal can follow a round's last change, so its records are sought as far as the next round's start."""
    start, table = record_id(round.table_id, 0), round.table
    following = table.rounds.filter(number=round.number + 1).values_list("id", flat=True).first()
    last = max(round.last_seq, following - start if following else table.length)
    records = Record.objects.filter(stream=table.id, seq__range=(round.id - start, last), round=round.number)
    return list(records.order_by("seq").values_list("body", flat=True))


class _Retelling:
    """Follows a round's facts, running it again after each one that changes it."""

    game: payouts.Round

    def __init__(self, rules: payouts.Rules) -> None:
        self.rules = rules
        self.lines: list[dict[str, Any]] | None = None

    def take(self, fact: Fact) -> tuple[Told, Felt]:
        lit = self.game.next if isinstance(fact, rounds.Entered) else None
        told = self._follow(fact)
        return told, lay_out(self.game, lines=self.lines, lit=lit if lit and lit.expect != "offers" else None)

    def _follow(self, fact: Fact) -> Told:
        match fact:
            case rounds.RoundStarted() | rounds.BetsChanged():
                first = isinstance(fact, rounds.RoundStarted)
                self._start(fact.bets, fact.banker, "" if first else " ".join(self.game.entries))
                text = "Bets placed" if first else "Bets changed"
                return Told(text, after=fact.outside_limits, irregular=bool(fact.outside_limits))
            case rounds.Entered():
                told = _tell_entry(fact, self.game.next)
                self.game.enter(fact.entry)
                return told
            case rounds.Undone():
                game, self.lines = self.game, None
                self.game = payouts.play(self.rules, game.bets, game.entries[:-1], banker=game.banker)
                return Told("Undid", fact.entry, "after the round had ended" * fact.reopens, irregular=True)
            case rounds.RoundSettled():
                self.lines = fact.lines
                return Told("Settled")
            case Refused():
                return Told("Refused", fact.entry[:20], fact.message, irregular=True)
            case AlertRaised():
                return Told(f"Alert: {fact.text}", irregular=True)
        if isinstance(fact, Remedy):
            if isinstance(fact, remedies.RoundCorrected):
                self._start(fact.bets, fact.banker, fact.play)
            self.lines = fact.lines
            return Told(f"{REMEDIES[type(fact)]}: {fact.reason}", irregular=True, difference=fact.difference)
        return Told(fact.kind.replace("_", " ").capitalize())

    def _start(self, bets: object, banker: int | None, play: str) -> None:
        self.game = payouts.play(self.rules, payouts.read_bets(bets, self.rules), play.split(), banker=banker)


def _tell_entry(fact: rounds.Entered, asked: payouts.Next | None) -> Told:
    entry = read_entry(fact.entry)
    if asked and not entry.word:
        dealt = asked.expect == "card"
        return Told("", fact.entry, f"to {f'seat {asked.seat}' if asked.seat else 'the dealer'}" * dealt)
    decides = asked and asked.expect == "decision" and entry.word in asked.legal
    seat = entry.seat or (asked.seat if asked and decides else None)
    said = [WORDS.get(entry.word, entry.word), *[f"hand {entry.hand}"] * bool(entry.hand)]
    said += [] if entry.amount is None else [payouts.money.text(entry.amount)]
    text = f"Seat {seat}: {' '.join(said)}" if seat else " ".join(said).capitalize()
    return Told(text, " ".join(entry.cards), irregular=bool(fact.remedy))


WORDS = {
    "close": "offers closed",
    "clear": "the dealer peeked, and play goes on",
    "insure": "insurance",
    "even": "even money",
    "extra": "accepted one copy too many of",
}
