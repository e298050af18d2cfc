"""A table, as its dealer sees it."""

from typing import Any

from msgspec import Struct

from payouts import Rules, money
from tables.actor import Actor
from tables.models import Casino, RuleSet, Seat, Shoe, Table
from tables.selectors.inbox import ApprovalView, approvals_at
from tables.selectors.periods import PENDING, PeriodHeading, SlipView, amount, period_heading, slip_view
from tables.selectors.rounds import RoundView, replay, round_view
from tables.selectors.scope import table_for


class Person(Struct, frozen=True):
    id: int
    name: str


class ShoeView(Struct, frozen=True):
    number: int
    decks: int
    cards: int
    cut_card: int | None
    cards_dealt: int
    cut_card_out: bool = False
    spent: bool = False  # it must be changed before the next round


class SeatView(Struct, frozen=True):
    number: int
    player: Person | None
    sitting: int | None
    kept_minimum: str | None


class Keys(Struct, frozen=True):
    """What a dealer's keys are for this game. `words` has its word for each move, such as twist for hit."""

    pack: tuple[str, ...]
    words: dict[str, str]
    natural: str
    side_bets: list[str]
    banker_bets: bool
    raises_for_less: bool


class TableListing(Struct, frozen=True):
    id: int
    code: str
    pit: str
    game: str
    status: str


class TableView(TableListing, frozen=True):
    """`rules` are those of the next round. `round` is the latest one, open or not.

    `old_round` is that round's number if it belongs to an earlier period. `cuts` has the chips, as (chip, count), that
    make each amount paid in it: they rest on the casino's chips, so they are no part of the round itself.
    """

    rules: dict[str, Any] | None
    keys: Keys | None
    fee: str
    player_banks: bool
    enters_hands: bool
    suspended: bool
    limits: dict[str, str]
    dealer: Person | None
    period: PeriodHeading | None
    shoe: ShoeView | None
    round: RoundView | None
    old_round: int | None
    cuts: dict[str, list[tuple[str, int]]]
    seats: list[SeatView]
    slips: list[SlipView]
    approvals: list[ApprovalView]


def all_tables(*, by: Actor) -> list[TableListing]:
    """Every table."""
    return [TableListing(*_listing(table)) for table in Table.objects.select_related("pit")]


def table_view(code: str, *, by: Actor) -> TableView:
    """A table with its shoe, seats and latest round, and the slips and requests that wait there."""
    table = table_for(code, by, "rule_set", "dealer__staff", "period", "shoe", "round__rule_set")
    rules = newest(table.rule_set).rules if table.rule_set else None
    seats = table.seats.filter(number__lte=table.seat_count).select_related("sitting__player")
    round = round_view(table.round) if table.round else None
    return TableView(
        *_listing(table),
        rules=rules.as_json() if rules else None,
        keys=_keys(rules) if rules else None,
        fee=money.text(table.fee),
        player_banks=bool(rules and rules.player_banks),
        enters_hands=bool(rules and table.enters_hands),
        suspended=table.suspended,
        limits={name: money.text(getattr(table, name)) for name in ("min_bet", "max_bet", "min_side", "max_side")},
        dealer=Person(table.dealer.pk, table.dealer.staff.name) if table.dealer else None,
        period=period_heading(table.period, table.code) if table.period else None,
        shoe=_shoe_view(table.shoe, table) if table.shoe else None,
        round=round,
        old_round=table.round.number if table.round and table.round.period_id != table.period_id else None,
        cuts=_cuts(round) if round else {},
        seats=[_seat_view(seat) for seat in seats],
        slips=[slip_view(slip, table.code) for slip in table.slips.filter(PENDING).order_by("number")],
        approvals=approvals_at(table, by),
    )


def newest(rule_set: RuleSet) -> RuleSet:
    while rule_set.replaced_by:
        rule_set = rule_set.replaced_by
    return rule_set


def _listing(table: Table) -> tuple[int, str, str, str, str]:
    status = "open" if table.period_id else "retired" if table.retired else "closed"
    return table.id, table.code, table.pit.name, table.game, status


def _keys(rules: Rules) -> Keys:
    return Keys(
        rules.pack, dict(rules.words), rules.natural, list(rules.side_bets), rules.banker_bets, rules.raises_for_less
    )


def _cuts(round: RoundView) -> dict[str, list[tuple[str, int]]]:
    paid = {item["amount"] for item in (*round.lines, *(round.payments or ())) if money.read(item["amount"]) > 0}
    chips = Casino.objects.get().chips if paid else []
    return {due: [(money.text(chip), n) for chip, n in money.cut(money.read(due), chips)] for due in sorted(paid)}


def _shoe_view(shoe: Shoe, table: Table) -> ShoeView:
    round = table.round
    in_play = len(replay(round, round.rule_set.rules).cards) if round and round.is_open else 0
    return ShoeView(
        shoe.number, shoe.decks, shoe.cards, shoe.cut_card, shoe.dealt + in_play, shoe.cut_card_out, shoe.spent
    )


def _seat_view(seat: Seat) -> SeatView:
    if not (sitting := seat.sitting):
        return SeatView(seat.number, None, None, None)
    player = Person(sitting.player_id, str(sitting.player))
    return SeatView(seat.number, player, sitting.id, amount(sitting.kept_minimum))
