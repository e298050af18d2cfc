"""What goes wrong in a round, by accident or as a favour to one seat. Each function's name is its fault's kind."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import payouts
from casino.simulator import dealing
from casino.simulator.floor import Waits, signed
from payouts import Round
from tables.actions import remedies
from tables.actions.remedies import Difference
from tables.actions.rounds import UNDO
from tables.actor import Actor

if TYPE_CHECKING:
    from casino.simulator.table import SimulatedTable as Table


@dataclass(frozen=True)
class Act:
    """A round's keying and paying, still to be done, and the variance that it will leave."""

    waits: Waits
    variance: int = 0


Mistake = Callable[["Table", Round, float, int], Act | None]
"""Given a dealt round, its length in seconds and a seat. None if it cannot happen in this round."""


def miskey_undone(table: "Table", round: Round, seconds: float, seat: int) -> Act | None:
    def act() -> Waits:
        wrong = next(card for card in table.game.shoe.cards if card != round.entries[0])
        yield from table.game.key_round(round, seconds, [wrong, UNDO, *round.entries])
        table.game.pay(round)

    return Act(act())


def miskey_corrected(table: "Table", round: Round, seconds: float, seat: int) -> Act | None:
    """The last card is keyed wrongly. The dealer pays by the felt, and has the record put right."""
    keyed = next(dealing.other_endings(round, table.game.shoe), None)
    return Act(_corrected(table, keyed, round, seconds, Difference.ALREADY_PAID)) if keyed else None


def miskey_unnoticed(table: "Table", round: Round, seconds: float, seat: int) -> Act | None:
    """A stake is keyed too high, and the dealer pays by the felt."""
    bets = [replace(bet, main=bet.main + 10_00) if bet.seat == seat else bet for bet in round.bets]
    keyed = payouts.play(round.rules, bets, round.entries)
    variance = dealing.house_win(round) - dealing.house_win(keyed)

    def act() -> Waits:
        yield from table.game.key_round(keyed, seconds)
        table.game.pay(round)

    return Act(act(), variance) if variance and max(bet.main for bet in bets) <= table.row.max_bet else None


def wrong_payout_recorded(table: "Table", round: Round, seconds: float, seat: int) -> Act | None:
    extra, recovered = table.chance.choice((-5_00, 5_00, 10_00, 25_00)), table.chance.random() < 0.5
    return Act(_mispaid(table, round, seconds, seat, extra, recovered=recovered)) if round.net[seat] > 5_00 else None


def wrong_payout_unnoticed(table: "Table", round: Round, seconds: float, seat: int) -> Act | None:
    extra = table.chance.choice((5_00, 10_00, 25_00))
    return Act(_losing(table, round, seconds, extra), -extra) if round.net[seat] > 0 else None


def short_tray(table: "Table", round: Round, seconds: float, seat: int) -> Act | None:
    taken = table.chance.choice((100_00, 200_00, 500_00))
    return Act(_losing(table, round, seconds, taken), -taken)


def void(table: "Table", round: Round, seconds: float, seat: int) -> Act | None:
    def act() -> Waits:
        yield from table.game.key_round(round, seconds)
        table.floor.passes(45)
        remedies.void_round(table.code, table.game.number, by=_approved(table), reason="Misdeal.")

    return Act(act())


def favour_undo(table: "Table", round: Round, seconds: float, seat: int) -> Act | None:
    """The card that beat the seat is undone, and a kinder one keyed."""

    def act(kinder: Round) -> Waits:
        yield from table.game.key_round(round, seconds)
        table.floor.passes(5)
        table.game.key([UNDO, kinder.entries[-1]])
        table.game.pay(kinder)

    kinder = _kinder_ending(table, round, seat)
    return Act(act(kinder)) if kinder else None


def favour_correction(table: "Table", round: Round, seconds: float, seat: int) -> Act | None:
    kinder = _kinder_ending(table, round, seat)
    return Act(_corrected(table, round, kinder, seconds, Difference.PAID_NOW)) if kinder else None


def favour_payout(table: "Table", round: Round, seconds: float, seat: int) -> Act | None:
    """A losing bet is left on the felt."""
    return Act(_mispaid(table, round, seconds, seat, -round.net[seat], recovered=False))


def favour_void(table: "Table", round: Round, seconds: float, seat: int) -> Act | None:
    return void(table, round, seconds, seat)


HONEST: tuple[Mistake, ...] = (
    miskey_undone,
    miskey_corrected,
    miskey_unnoticed,
    wrong_payout_recorded,
    wrong_payout_unnoticed,
    void,
    short_tray,
)
FAVOURS: tuple[Mistake, ...] = (favour_undo, favour_undo, favour_correction, favour_payout, favour_void)


def _approved(table: "Table") -> Actor:
    return signed(table.dealer, table.floor.pit_boss)


def _kinder_ending(table: "Table", round: Round, seat: int) -> Round | None:
    """The dealer makes the cards agree with it."""
    shoe = table.game.shoe
    kinder = next((other for other in dealing.other_endings(round, shoe) if other.net[seat] > round.net[seat]), None)
    if kinder:
        shoe.swap(round.entries[-1], kinder.entries[-1])
    return kinder


def _corrected(table: "Table", keyed: Round, right: Round, seconds: float, difference: str) -> Waits:
    yield from table.game.key_round(keyed, seconds)
    table.floor.passes(60)
    reason, play = "The last card was keyed wrongly.", " ".join(right.entries)
    number = table.game.number
    remedies.correct_round(table.code, number, by=_approved(table), reason=reason, difference=difference, play=play)
    table.game.pay(right)


def _mispaid(table: "Table", round: Round, seconds: float, seat: int, extra: int, *, recovered: bool) -> Waits:
    yield from table.game.play_fairly(round, seconds)
    table.floor.passes(40)
    paid = {seat: sum(line.amount for line in round.lines if line.seat == seat) + extra}
    number, reason = table.game.number, "The dealer paid the wrong amount."
    remedies.record_payout(table.code, number, by=_approved(table), reason=reason, paid=paid, recovered=recovered)
    if not recovered:
        table.tray.chips -= extra
        table.seats[seat].chips += extra


def _losing(table: "Table", round: Round, seconds: float, amount: int) -> Waits:
    """Chips leave the tray, and nothing is keyed about them."""
    yield from table.game.play_fairly(round, seconds)
    table.tray.chips -= amount
