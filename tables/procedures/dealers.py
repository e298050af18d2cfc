"""Who may deal at a table, and how one dealer follows another."""

from collections.abc import Callable

from payouts import UNSEEN, Refusal
from tables.actor import Role
from tables.facts import Fact
from tables.facts.oversight import AlertRaised
from tables.facts.shoes import Burned
from tables.facts.table import DealerArrived, DealerLeft, ReliefAsked, ReliefEnded
from tables.in_play import InPlay
from tables.journal.writer import Writer
from tables.models import Dealer, Table
from tables.preconditions import require_between_rounds
from tables.reader import feed


def arrive(write: Writer, id: int, *, to_deal: bool = True) -> None:
    """Make a dealer the table's. One who is not there `to_deal`, but to sign its closer, may have a lapsed licence."""
    if write.table.dealer_id:  # one who was shut out in mid-round has left it for another to finish
        require_between_rounds(write)
    dealer = _require_free(write, id)
    if to_deal:
        require_licence(write, dealer)
    _change_dealer(write, id, write)


def relieve_if_due(write: Writer) -> None:
    """Bring in the relief who waited, once the round is over or its dealer gone. Any act that ends one calls this.

    If they can no longer take the table, the act still stands: the dealer stays, and the pit is told.
    """
    relief = write.table.relief_id
    if not relief or (write.table.dealer_id and InPlay.at_table(write)):
        return
    try:
        require_licence(write, _require_free(write, relief))
    except Refusal as refusal:
        cancel_relief(write, relief, refusal.message)
    else:
        _change_dealer(write, relief, write.also)


def cancel_relief(write: Writer, relief: int, why: str) -> None:
    write.also(ReliefEnded(dealer=relief, called_off=True))
    write.also(AlertRaised(topic="relief_failed", text=f"The relief is off. {why}", staff=relief))


def arrive_or_wait(write: Writer, id: int) -> None:
    if not (write.table.dealer_id and InPlay.at_table(write)):
        arrive(write, id)
        return
    require_licence(write, _require_free(write, id))
    if other := Table.objects.filter(relief=id).first():
        raise Refusal("dealer_at_table", f"That dealer takes {other.code} when its round ends.")
    write(ReliefAsked(dealer=id))


def _require_free(write: Writer, id: int) -> Dealer:
    write.lock_house()
    dealer = Dealer.objects.filter(pk=id, staff__is_active=True, staff__role=Role.DEALER).first()
    if not dealer:
        raise Refusal("no_licence", "No licence is on file for that dealer. An administrator adds it.")
    if other := Table.objects.filter(dealer=id).first():
        raise Refusal("dealer_at_table", f"That dealer is at {other.code} already.")
    return dealer


def _change_dealer(write: Writer, id: int, record: Callable[[Fact], int]) -> None:
    table = write.table
    if table.relief_id:
        write.also(ReliefEnded(dealer=table.relief_id, called_off=table.relief_id != id))
    if table.dealer_id:
        write.also(DealerLeft(dealer=table.dealer_id))
    record(DealerArrived(dealer=id))
    if not InPlay.at_table(write):
        _burn_for_new_dealer(write)


def _burn_for_new_dealer(write: Writer) -> None:
    shoe = write.shoe
    if not (shoe and shoe.round_count and shoe.cut_card) or shoe.spent or not write.table.keying:
        return
    cards = [UNSEEN] * min(write.table.burn, shoe.cards - shoe.dealt)
    if cards:
        write.also(Burned(shoe=shoe.id, cards=cards))
        feed.cards_burned(write, cards)


def require_dealer(write: Writer) -> int:
    if not write.table.dealer_id:
        raise Refusal("no_dealer", f"{write.table.code} has no dealer.")
    return int(write.table.dealer_id)


def require_licence(write: Writer, dealer: Dealer) -> None:
    today, _ = write.casino.calendar.place(write.now)
    if dealer.expires < today:  # only then is it worth a query to ask whether this process's clock is right
        today = write.clock_day
    if dealer.expires < today:
        advice = "Another must deal."
        if write.clock_is_doubted:
            advice += f" If today is not {today}, an administrator must put the server's clock right."
        raise Refusal("licence_expired", f"The dealer's licence ran out on {dealer.expires}. {advice}")
    if not dealer.may_deal(write.table.game, today):
        raise Refusal(
            "not_licensed_for_game", f"The dealer's games do not include {write.table.game}. Another must deal."
        )
