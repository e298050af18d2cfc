"""A table, as its dealer sees it."""

from typing import Any, TypedDict, cast

from msgspec import Struct, structs

from payouts import money, written
from payouts.implying import Imply, Implying, NextTap
from payouts.views import Cuts, Keys, RoundView, cuts, keys
from tables import clock, replays
from tables.actor import Actor
from tables.journal import sql, tap_sql
from tables.journal.company import SeatRow, company_at
from tables.models import Approval, Casino, Period, Player, Round, RuleSet, Shoe, Staff, Table
from tables.ordering import natural
from tables.selectors.cards import CardsView, cards_view
from tables.selectors.inbox import ApprovalView, approvals_at
from tables.selectors.paging import Page, cut_list
from tables.selectors.periods import PENDING, PeriodHeading, SlipView, amount, period_heading, slip_view
from tables.selectors.reader import ReaderView, reader_view
from tables.selectors.rounds import round_view
from tables.selectors.scope import is_paying, table_for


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
    barred: bool  # or self-excluded, since they sat down


class Limits(TypedDict):
    min_bet: str
    max_bet: str
    min_side: str
    max_side: str


class SideBetLimits(TypedDict):
    min: str
    max: str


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

    `relief` takes over when the round in play ends. `paying` says that the caller has been relieved since dealing
    `round`, and is shown the table only to pay it. `paid_round` is that round's number if it is not for this dealer to
    pay, because it ended in an earlier period or before they came.

    `side_limits` has the `min` and `max` of each side bet on offer. With `box_limit`, a seat's main bet and its riders
    together are held to `max_bet`. With `marker_controls`, a dealer alone may be refused a marker.

    `cards` is null for a game that has none. With `carrier_signs`, security signs a slip before anyone at the table.

    At a table with `fewer_taps`, `next_tap` says what may be tapped in an open round, with all that it would imply.
    """

    rules: written.Rules | None
    keys: Keys | None
    fee: str
    player_banks: bool
    enters_hands: bool
    suspended: bool
    fewer_taps: str
    undo_seconds: int
    limits: Limits
    side_limits: dict[str, SideBetLimits]
    box_limit: bool
    marker_controls: bool
    dealer: Person | None
    relief: Person | None
    paying: bool
    period: PeriodHeading | None
    shoe: ShoeView | None
    cards: CardsView | None
    reader: ReaderView | None
    round: RoundView | None
    old_round: int | None
    paid_round: int | None
    next_tap: NextTap | None
    cuts: Cuts
    seats: list[SeatView]
    slips: list[SlipView]
    carrier_signs: bool
    approvals: list[ApprovalView]


def all_tables(*, by: Actor, page: Page | None = None) -> list[TableListing]:
    """Every table."""
    tables = cut_list(Table.objects.select_related("pit"), page, lambda table: natural(table.code))
    return [_listing(table, table.pit.name) for table in tables]


def table_view(code: str, *, by: Actor) -> TableView:
    """A table with its shoe, seats and latest round, and the slips and requests that wait there."""
    table = table_for(code, by)
    casino = _load_in_play(table)
    now = clock.now()
    company = company_at(table, since=now - Approval.LIFE)
    rules = table.rule_set.newest.rules if table.rule_set else None
    slips = table.slips.filter(PENDING).order_by("number") if company.has_slips else ()
    round = round_view(table.round) if table.round else None
    paying = is_paying(table, by)
    old_round = table.round.number if table.round and table.round.period_id != table.period_id else None
    anothers_round = table.round_count if company.round_is_anothers and not paying else None
    return TableView(
        **structs.asdict(_listing(table, company.pit)),
        rules=rules.written if rules else None,
        keys=keys(rules) if rules else None,
        fee=money.text(table.fee),
        player_banks=bool(rules and rules.player_banks),
        enters_hands=bool(rules and table.enters_hands),
        suspended=table.suspended,
        fewer_taps=table.fewer_taps,
        undo_seconds=casino.undo_seconds,
        limits=_limits(table),
        side_limits={name: _side_limits(table, name) for name in rules.side_bets} if rules else {},
        box_limit=table.box_limit,
        marker_controls=casino.sign_markers or casino.limit_credit,
        dealer=Person(table.dealer_id, company.dealer) if table.dealer_id and company.dealer else None,
        relief=Person(table.relief_id, Staff.objects.get(pk=table.relief_id).name) if table.relief_id else None,
        paying=paying,
        period=period_heading(table.period, table.code) if table.period else None,
        shoe=_shoe_view(table.shoe, round) if table.shoe else None,
        cards=cards_view(table, casino, now),
        reader=reader_view(table),
        round=round,
        old_round=old_round,
        paid_round=old_round or anothers_round,
        next_tap=_next_tap(table),
        cuts=cuts(round, casino.chips) if round else {},
        seats=[_seat_view(seat) for seat in company.seats],
        slips=[slip_view(slip, table.code) for slip in slips],
        carrier_signs=casino.carrier_signs,
        approvals=approvals_at(table, by) if company.has_approvals else [],
    )


def _load_in_play(table: Table) -> Casino:
    """Fill in the table's period, shoe, round and rule set with one statement, which brings the casino too."""
    found, _ = tap_sql.in_play(table.period_id, table.shoe_id, table.round_id)
    rows: dict[type, Any] = {type(row): row for row in found}
    sql.attach(table, period=rows.get(Period), shoe=rows.get(Shoe), round=rows.get(Round))
    if table.round:
        sql.attach(table.round, rule_set=rows[RuleSet])
        if table.rule_set_id == table.round.rule_set_id:
            sql.attach(table, rule_set=rows[RuleSet])
    return cast(Casino, rows[Casino])


def _limits(table: Table) -> Limits:
    return Limits(
        min_bet=money.text(table.min_bet),
        max_bet=money.text(table.max_bet),
        min_side=money.text(table.min_side),
        max_side=money.text(table.max_side),
    )


def _side_limits(table: Table, name: str) -> SideBetLimits:
    limits = table.limits_of(name)
    return {"min": money.text(limits.least), "max": money.text(limits.most)}


def _next_tap(table: Table) -> NextTap | None:
    round = table.round
    if not (table.fewer_taps and round and round.is_open):
        return None
    implying = Implying(Imply(table.fewer_taps), tuple(round.given_back))
    replay = replays.resume(round, round.rule_set.rules)
    next_tap = implying.next_tap(replay.played, round.step)
    replay.keep()
    return next_tap


def _listing(table: Table, pit: str) -> TableListing:
    return TableListing(id=table.id, code=table.code, pit=pit, game=table.game, status=_status(table))


def _status(table: Table) -> str:
    if table.period_id:
        return "open"
    return "retired" if table.retired else "closed"


def _shoe_view(shoe: Shoe, round: RoundView | None) -> ShoeView:
    in_play = (round.cards_dealt or 0) if round else 0
    return ShoeView(
        shoe.number, shoe.decks, shoe.cards, shoe.cut_card, shoe.dealt + in_play, shoe.cut_card_out, shoe.spent
    )


def _seat_view(seat: SeatRow) -> SeatView:
    person = Person(seat.person, str(Player(pk=seat.person, name=seat.name or ""))) if seat.person else None
    return SeatView(seat.number, person, seat.sitting, amount(seat.kept_minimum), barred=bool(seat.bar))
