"""One round, told again from its records: every card, undo, refusal and remedy, with its time and its people."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.utils.text import get_text_list

import payouts
from casino.dashboard.selectors.felt import Felt, lay_out
from payouts.notation import read_entry
from tables.facts import Fact, remedies, rounds
from tables.facts.oversight import AlertRaised, Refused
from tables.facts.ratings import BetBehindRated
from tables.facts.stakes import bets_behind
from tables.journal import encoding
from tables.models import Record, Round, Staff, record_id
from tables.wording import entry_words, words

REMEDIES: dict[type[Fact], str] = {
    remedies.RoundCorrected: "Corrected",
    remedies.RoundVoided: "Voided",
    remedies.RoundClosed: "Closed as paid",
    remedies.RoundClosedWithOwners: "Closed as paid",
    remedies.RoundAbandoned: "Left when entry was suspended",
    remedies.WrongPayout: "Wrong payout",
}
SPELT_OUT = {
    "close": "offers closed",
    "clear": "the dealer peeked, and play goes on",
    "insure": "insurance",
    "even": "even money",
    "extra": "accepted one copy too many of",
}
"""Words of the notation that say too little alone. Any other is told as it was entered."""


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
    behind: list[tuple[int, int | None]]  # each rated bet's owner, and what it won if the round was closed as paid

    @property
    def difference(self) -> int:
        """What the seat is still owed, or below zero what it was given too much."""
        return self.due - self.paid - self.put_right


def moments(round: Round) -> list[Moment]:
    bodies = [encoding.decode(bytes(body)) for body in _records(round)]
    people = Staff.objects.in_bulk({id for body in bodies for id in (body.by, body.approver) if id})
    retelling = _Retelling(round.rule_set.rules)
    found = []
    for body in bodies:
        told, felt = retelling.follow(body.fact)
        moment = Moment(
            seq=body.seq,
            at=body.at,
            tapped_at=getattr(body.fact, "tapped_at", None),
            by=str(people.get(body.by, "")),
            approver=str(people.get(body.approver, "")),
            told=told,
            felt=felt,
        )
        found.append(moment)
    return found


def accounts(round: Round) -> list[SeatAccount]:
    """One for each seat in the round, and for any that was paid before a correction took its bet away."""
    sittings = round.table.sittings.select_related("player").in_bulk(round.sittings.values())
    players = {seat: str(sittings[id].player) for seat, id in round.sittings.items()}
    seats = {*map(str, round.seats), *round.due, *round.paid, *round.put_right}
    behind = bets_behind(round.bets)
    won = round.won_behind if round.status == Round.Status.CLOSED else {}
    return [
        SeatAccount(
            seat=seat,
            player=players.get(seat, ""),
            due=round.due.get(seat, 0),
            paid=round.paid.get(seat, 0),
            put_right=round.put_right.get(seat, 0),
            behind=[(bet.player, won.get(bet.place)) for bet in behind if str(bet.seat) == seat],
        )
        for seat in sorted(seats)
    ]


def _records(round: Round) -> list[bytes | memoryview]:
    """A refusal can follow a round's last change, so its records are sought as far as the next round's start."""
    table = round.table
    stream_start = record_id(table.id, 0)
    first = round.id - stream_start
    following = table.rounds.filter(number=round.number + 1).values_list("id", flat=True).first()
    next_start = following - stream_start if following else table.length
    last = max(round.last_seq, next_start)
    records = Record.objects.filter(stream=table.id, seq__range=(first, last), round=round.number)
    return list(records.exclude(kind=BetBehindRated.kind).order_by("seq").values_list("body", flat=True))


class _Retelling:
    """A blank round that follows the facts of a stored one, and is run again after each."""

    def __init__(self, rules: payouts.Rules) -> None:
        self.rules = rules
        self.round = Round()
        self.asked: payouts.Next | None = None  # what the rules wait for
        self.lines: list[dict[str, Any]] | None = None  # those on the record, while the round is over

    def follow(self, fact: Fact) -> tuple[Told, Felt]:
        answered = self.asked if isinstance(fact, rounds.Entered) else None
        if isinstance(fact, rounds.RoundFact):
            fact.restate(self.round)
        if isinstance(fact, rounds.RoundResult):
            self.lines = fact.lines
        elif isinstance(fact, rounds.Undone):
            self.lines = None
        played = self.round.replay(self.rules)
        self.asked = played.next
        lit = answered if answered and answered.expect != "offers" else None
        return _tell(fact, answered, self.rules), lay_out(self.round, played, lines=self.lines, lit=lit)


def _tell(fact: Fact, answered: payouts.Next | None, rules: payouts.Rules) -> Told:
    match fact:
        case rounds.RoundStarted():
            return Told("Bets placed", after=fact.outside_limits, irregular=bool(fact.outside_limits))
        case rounds.BetsChanged():
            return Told("Bets changed", after=fact.outside_limits, irregular=bool(fact.outside_limits))
        case rounds.Entered():
            return _tell_entry(fact, answered, rules)
        case rounds.Undone(reopens=True):
            return Told("Undid", entry_words(fact.entry), "after the round had ended", irregular=True)
        case rounds.ImpliedUndone():
            return Told("Undid", entry_words(fact.entry), "(implied)", irregular=True)
        case rounds.Undone():
            return Told("Undid", entry_words(fact.entry), irregular=True)
        case rounds.RoundSettled():
            return Told("Settled")
        case remedies.Remedy():
            return Told(f"{REMEDIES[type(fact)]}: {fact.reason}", irregular=True, difference=fact.difference)
        case Refused():
            return Told("Refused", entry_words(fact.entry[:20]), fact.message, irregular=True)
        case AlertRaised():
            return Told(f"Alert: {fact.text}", irregular=True)
    return Told(words(fact.kind))


def _tell_entry(fact: rounds.Entered, answered: payouts.Next | None, rules: payouts.Rules) -> Told:
    entry = read_entry(fact.entry, rules)
    if answered and not entry.word:
        return Told("", fact.entry, _dealt_to(answered))
    said = SPELT_OUT.get(entry.word, entry.word)
    if entry.hand:
        said += f" hand {entry.hand}"
    if entry.amount is not None:
        said += f" {payouts.money.text(entry.amount)}"
    if entry.followers:
        riders = "rider" if len(entry.followers) == 1 else "riders"
        said += f", followed by {riders} {get_text_list(list(map(str, entry.followers)), 'and')}"
    seat: int | None = entry.seat
    if not seat and answered and answered.expect == "decision" and entry.word in answered.legal:
        seat = answered.seat
    text = f"Seat {seat}: {said}" if seat else said.capitalize()
    implied = "(implied)" if isinstance(fact, rounds.Implied) else ""
    return Told(text, " ".join(entry.cards), implied, irregular=bool(fact.remedy))


def _dealt_to(answered: payouts.Next) -> str:
    if answered.expect != "card":
        return ""
    return f"to seat {answered.seat}" if answered.seat else "to the dealer"
