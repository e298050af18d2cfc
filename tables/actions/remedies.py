"""Putting a round right: correcting, voiding or closing it, and recording a wrong payout."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import payouts
from payouts import UNSEEN, Invalid, Refusal
from payouts.dues import less_fee
from tables.actor import Actor, Role
from tables.facts.oversight import AlertRaised
from tables.facts.remedies import (
    Remedy,
    RoundAbandoned,
    RoundClosed,
    RoundClosedWithOwners,
    RoundCorrected,
    RoundVoided,
    WrongPayout,
)
from tables.facts.rounds import keyed_by_text, result_of
from tables.facts.stakes import bets_behind
from tables.facts.table import EntryResumed, EntrySuspended
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import Period, Round, Shoe
from tables.permissions import AT_THE_TABLE, allowed
from tables.players.behind import change_of_owners, interrupt_ratings, less_won_behind, rate_owners, report_owners
from tables.preconditions import (
    read_bets,
    require_as_seen,
    require_open,
    require_reason,
    require_result,
    require_round,
)
from tables.procedures.dealers import relieve_if_due
from tables.procedures.differences import (
    Difference,
    Mending,
    booking,
    describe,
    less,
    require_difference,
    signed,
    won_behind_in_words,
)
from tables.procedures.followers import change_of_followers, followers_in, followers_on_record, require_same_numbers
from tables.procedures.variances import note_variance
from tables.reader import feed
from tables.selectors.refused_shows import cards_as_shown
from tables.selectors.rounds import round_as_seen


@allowed(*AT_THE_TABLE)
def correct_round(
    code: str,
    number: int,
    *,
    by: Actor,
    reason: str,
    difference: str,
    play: str | None = None,
    bets: object = None,
    banker: int | None = None,
    seen: Mapping[str, str] | None = None,
) -> Round:
    """Settle a finished round again, with the entries or bets that it really had."""
    with writing(code, by=by) as write:
        round = _require_over(write, number)
        _require_as_seen(round, seen)
        rules = round.rule_set.rules
        banker = banker or round.banker
        read = read_bets(write, rules, round.bets if bets is None else bets, banker)
        entries = (round.play if play is None else play).split()
        played = payouts.play(rules, read, entries, banker=banker, gone=_gone_without(write, round))
        if not played.settled:
            raise Refusal("unfinished", "Those entries do not finish the round. Give all of them.")
        followed, following = followers_on_record(round), followers_in(played)
        require_same_numbers(followed, following)
        outcome = result_of(played, fee=round.fee)
        if round.returned and played.returned:  # its reshuffle also put back the cards of the rounds before it
            earlier = Counter(round.returned.split()) - Counter(round.replay(rules).returned)
            outcome["returned"] = " ".join([*earlier.elements(), *played.returned])
        mending = Mending.towards(outcome["due"], round, difference)
        placed: dict[str, Any] = {"bets": [bet.as_json() for bet in read], "banker": banker}
        changes = change_of_owners(round, placed["bets"]) + change_of_followers(followed, following)
        remedy = _remedy(write, round, f"Correct round {number}{changes}", reason, mending)
        rate_owners(write, round, report_owners(write, round, placed["bets"]))
        extra = [e for e in played.entries if e.startswith("extra:") and e not in round.play.split()]
        _book(write, RoundCorrected(play=" ".join(played.entries), **placed, **outcome, **remedy))
        if extra:
            text = f"As corrected, round {number} has more copies of a card than the shoe should hold."
            write.also(AlertRaised(topic="extra_card", text=text, round=number))
    return round


@allowed(*AT_THE_TABLE)
def void_round(
    code: str,
    number: int,
    *,
    by: Actor,
    reason: str,
    difference: str = Difference.PAID_NOW,
    mid_round: str | None = None,
    seen: Mapping[str, str] | None = None,
) -> Round:
    """Void a round: every stake goes back and no pay stands. Its cards still count as dealt.

    `difference` is for a finished round. For one in play, `mid_round` says what becomes of the bets decided so far.
    """
    with writing(code, by=by) as write:
        round = require_round(write, number)
        if round.status == Round.Status.VOID:
            raise Refusal("already_void", f"Round {number} is void already.")
        _require_as_seen(round, seen)
        # A round in which nothing was ever entered is a slip of the finger, and needs nobody's approval.
        what = f"Void round {number}" if round.step or not round.is_open else None
        mending = _voiding(round, difference, mid_round)
        _book(write, RoundVoided(**_sweep(write, round), **_remedy(write, round, what, reason, mending)))
        relieve_if_due(write)
    return round


@allowed(*AT_THE_TABLE)
def close_round(
    code: str,
    number: int,
    *,
    by: Actor,
    reason: str,
    net: Mapping[int, int],
    behind: Mapping[str, int] | None = None,
    more_cards: int = 0,
    seen: Mapping[str, str] | None = None,
) -> Round:
    """Close a round that was played against the rules, paid and swept, with what each seat really won or lost.

    `behind` says how much of that went to each rated bet behind, under `SEAT:RIDER`. One that is left out had none.
    """
    if not 0 <= more_cards <= 100:
        raise Invalid("From 0 to 100 more cards may have been dealt than were entered.")
    with writing(code, by=by) as write:
        round = require_round(write, number)
        _require_as_seen(round, seen)
        won = _by_seat(round, net)
        if missing := set(round.seats) - net.keys():
            raise Invalid(f"Say what seat {min(missing)} won or lost, even if it is 0.")
        if round.banker and sum(won.values()):
            raise Invalid("With a player as banker, the seats' amounts add up to 0.")
        due = keyed_by_text(less_fee(net, round.banker, round.fee))
        taken = _sweep(write, round)
        taken["cards"] = " ".join([*taken["cards"].split(), *[UNSEEN] * more_cards])
        seats = ", ".join(f"seat {seat} {signed(amount)}" for seat, amount in sorted(won.items()))
        won_behind = dict(behind or {})
        own = less_won_behind(round, won, won_behind)
        what = f"Close round {number} as paid, with {seats} in all"
        if won_behind:
            what += f", of which {won_behind_in_words(won_behind)}"
        remedy = _remedy(write, round, what, reason, Mending.towards(due, round, Difference.ALREADY_PAID))
        closed = {"net": own, "due": due, "next_banker": round.banker, **taken, **remedy}
        has_owners = bets_behind(round.bets)
        _book(write, RoundClosedWithOwners(behind=won_behind, **closed) if has_owners else RoundClosed(**closed))
        relieve_if_due(write)
    return round


@allowed(*AT_THE_TABLE)
def record_payout(
    code: str,
    number: int,
    *,
    by: Actor,
    reason: str,
    paid: Mapping[int, int],
    recovered: bool,
    seen: Mapping[str, str] | None = None,
) -> Round:
    """Record what some seats really won or lost in a round, and whether the difference is put right now."""
    with writing(code, by=by) as write:
        round = _require_over(write, number)
        _require_as_seen(round, seen)
        really = _by_seat(round, paid)
        if not really:
            raise Invalid("Say what at least one seat was paid.")
        owed = less(round.due, really, round.put_right)
        owed = {seat: amount for seat, amount in owed.items() if seat in really}
        given = {**round.paid, **really}
        changed = less(given, round.paid)
        if not changed and not (recovered and owed):
            raise Refusal("no_change", "That is what the record says already.")
        seats = "; ".join(
            f"seat {seat} was handed {signed(really[seat])} and was due {signed(round.due.get(seat, 0))}"
            for seat in sorted({*changed, *owed})
        )
        mending = Mending(Difference.PAID_NOW if recovered else Difference.UNPAID, given, owed)
        remedy = _remedy(write, round, f"A wrong payout in round {number}, where {seats}", reason, mending)
        kept = {name: getattr(round, name) for name in ("cards", "returned", "lines", "net", "due", "next_banker")}
        _book(write, WrongPayout(**kept, **remedy))
    return round


@allowed(Role.PIT_BOSS)
def suspend_entry(code: str, *, by: Actor, reason: str) -> None:
    """Stop entering hands, for a rush or a dead tablet. The period's played win will read incomplete."""
    with writing(code, by=by) as write:
        require_open(write)
        if not write.table.keying:
            raise Refusal("not_entering_hands", "No hands are being entered at this table.")
        round = write.round
        if round and round.is_open:
            remedy = _remedy(write, round, None, reason, Mending.towards({}, round, Difference.UNPAID))
            write.also(RoundAbandoned(**_sweep(write, round), **remedy))
        write(EntrySuspended(reason=require_reason(reason)))
        interrupt_ratings(write)
        relieve_if_due(write)


@allowed(Role.PIT_BOSS)
def resume_entry(code: str, *, by: Actor) -> None:
    """Start entering hands again."""
    with writing(code, by=by) as write:
        if not write.table.suspended:
            raise Refusal("no_change", "Entry is not suspended.")
        write(EntryResumed())


def _remedy(write: Writer, round: Round, what: str | None, reason: str, mending: Mending) -> dict[str, Any]:
    """A remedy's reason and chips, approved unless `what` is None."""
    reason = require_reason(reason)
    booked = booking(write, round, mending)
    if what:
        write.require_signature(f"{what}: {reason} ({describe(write, round, mending)})")
    return {"reason": reason, **booked}


def _book(write: Writer, remedy: Remedy) -> None:
    write(remedy)
    if remedy.played_win:  # chips that move now are after every count, so they change what none should have been
        note_variance(write, write.get(Period, write.get(Round, remedy.id).period_id))


def _voiding(round: Round, difference: str, mid_round: str | None) -> Mending:
    if not round.is_open:
        if mid_round:
            raise Refusal("round_over", f"Round {round.number} is over. Say what becomes of the whole difference.")
        return Mending.towards({}, round, difference)
    require_difference(difference)
    if mid_round:
        return Mending.in_mid_round(round, mid_round)
    # Release 0.1.0 booked no chips for a round in play, and its programs record those that were kept as a wrong payout.
    usual = Difference.ALREADY_PAID if difference == Difference.UNPAID else difference
    return replace(Mending.in_mid_round(round, usual), is_booked=False)


def _require_as_seen(round: Round, seen: Mapping[str, str] | None) -> None:
    if seen:
        require_as_seen(seen, f"round {round.number}", **round_as_seen(round))


def _require_over(write: Writer, number: int) -> Round:
    round = require_round(write, number)
    if round.is_open:
        raise Refusal("round_open", f"Round {number} is still in play. Undo the wrong entry, or finish it first.")
    return round


def _sweep(write: Writer, round: Round) -> dict[str, Any]:
    """The cards of a round that ends, or has ended, without a settlement."""
    if not round.is_open:
        return {"cards": round.cards, "returned": round.returned}
    feed.round_abandoned(write)
    played = round.replay(round.rule_set.rules, write.get(Shoe, round.shoe_id).gone)
    return {"cards": " ".join(cards_as_shown(round, played)), "returned": " ".join(played.returned)}


def _gone_without(write: Writer, round: Round) -> Mapping[str, int]:
    """The cards that the shoe's other rounds took, as far as they can tell against this one's."""
    shoe = write.get(Shoe, round.shoe_id)
    if shoe.reshuffled:  # what was out at the time is no longer known
        return {}
    others = Counter(shoe.gone) - Counter(round.cards.split())
    decks = round.rule_set.rules.decks
    # A copy too many that was accepted in another round is not held against the cards that this one had.
    return {card: min(copies, max(0, decks - round.cards.split().count(card))) for card, copies in others.items()}


def _by_seat(round: Round, amounts: Mapping[int, int]) -> dict[str, int]:
    for seat, amount in amounts.items():
        if seat not in round.seats:
            raise Invalid(f"Seat {seat} did not play in round {round.number}.")
        require_result(f"amount for seat {seat}", amount)
    return keyed_by_text(amounts)
