"""Markers, what has become of each, and a player's credit."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Sum, TextChoices
from django.db.models.functions import Coalesce
from msgspec import Struct

from payouts import money
from tables import names
from tables.actor import Actor, Role
from tables.errors import Missing
from tables.models import (
    BuyIn,
    CreditLimit,
    MoneyField,
    Player,
    Repayment,
    Table,
    Transfer,
)
from tables.selectors import players
from tables.selectors.paging import Page, cut
from tables.selectors.periods import amount
from tables.selectors.scope import MOST_LISTED, table_for
from tables.selectors.sittings import going_on


class Status(TextChoices):
    OPEN = "open"
    REPAID = "repaid"
    TRANSFERRED = "transferred", "With the cage"
    VOID = "void"


STATUSES: dict[str, Q] = {
    Status.OPEN: Q(open__gt=0),
    Status.REPAID: Q(open=0, with_cage=0, amount__gt=0),
    Status.TRANSFERRED: Q(open=0, with_cage__gt=0),
    Status.VOID: Q(amount=0),
}
"""Which of `every_marker` have each."""


@dataclass(frozen=True)
class Marker:
    """A marker's amount is always what was repaid, what is with the cage and what is open, together."""

    buy_in: BuyIn
    repayments: list[Repayment]
    transfers: list[Transfer]

    @property
    def id(self) -> int:
        return self.buy_in.id

    @property
    def number(self) -> str:
        return self.buy_in.marker

    @property
    def person(self) -> Player:
        assert self.buy_in.player
        return self.buy_in.player.person

    @property
    def repaid(self) -> int:
        return sum(repayment.amount for repayment in self.repayments)

    @property
    def with_cage(self) -> int:
        return sum(transfer.amount for transfer in self.transfers)

    @property
    def open(self) -> int:
        return self.buy_in.amount - self.repaid - self.with_cage

    @property
    def status(self) -> Status:
        if self.open:
            return Status.OPEN
        if self.with_cage:
            return Status.TRANSFERRED
        return Status.REPAID if self.repaid else Status.VOID


@dataclass(frozen=True)
class Credit:
    """`limit` is None until one is set. `owed` is what is open in the pit."""

    limit: int | None
    owed: int

    @property
    def is_over(self) -> bool:
        return self.limit is not None and self.owed > self.limit


class RepaymentView(Struct, frozen=True):
    id: int
    table: str
    at: datetime
    amount: str
    paid_in: str


class MarkerView(Struct, frozen=True):
    """`open` is what is still owed in the pit. `id` is that of the marker's buy-in."""

    id: int
    number: str
    player: str
    player_id: int
    day: date
    amount: str
    open: str
    repayments: list[RepaymentView]


class CreditView(Struct, frozen=True):
    """`limit` is null until one is set. `owed` is the sum of the player's open markers."""

    limit: str | None
    owed: str
    markers: list[MarkerView]


def every_marker() -> QuerySet[BuyIn]:
    """With `repaid`, `with_cage` and `open`, to filter and sum by."""
    markers = BuyIn.objects.filter(marker__gt="").alias(repaid=_sum_of(Repayment), with_cage=_sum_of(Transfer))
    return markers.annotate(open=F("amount") - F("repaid") - F("with_cage"))


def open_markers() -> QuerySet[BuyIn]:
    return every_marker().filter(STATUSES[Status.OPEN])


def known_to(by: Actor) -> Q:
    """A cashier counts blind, so is shown no marker whose box is still to be counted, until it is handed to them."""
    if by.role != Role.CASHIER:
        return Q()
    return Q(period__counted__isnull=False) | Q(pk__in=Transfer.objects.values("marker"))


def numbered(number: str) -> Q:
    return Q(marker_key=names.marker_key(number))


def followed(buy_ins: QuerySet[BuyIn]) -> list[Marker]:
    """These markers, each with what became of it. It takes a page of them, not all."""
    rows = list(buy_ins.select_related("table", "period", "player__joined_to"))
    repayments = defaultdict(list)
    repaid = Repayment.objects.filter(marker__in=rows).select_related("marker", "table", "period", "by", "approver")
    for repayment in repaid.order_by("at", "id"):
        repayments[repayment.marker_id].append(repayment)
    transfers = defaultdict(list)
    for transfer in Transfer.objects.filter(marker__in=rows).select_related("by", "approver").order_by("id"):
        transfers[transfer.marker_id].append(transfer)
    return [Marker(row, repayments[row.id], transfers[row.id]) for row in rows]


def one_marker(id: int) -> Marker:
    found = followed(every_marker().filter(pk=id)) if 0 <= id < 2**63 else []
    if not found:
        raise Missing(f"marker {id}")
    return found[0]


def limits_of(person: Player) -> list[CreditLimit]:
    """The latest of each of their records that has one."""
    every = CreditLimit.objects.filter(player__in=person.records()).order_by("id")
    return list({limit.player_id: limit for limit in every}.values())


def credit_of(person: Player) -> Credit:
    """Over all their records. Of the limits that two records had when they were joined, the lower holds."""
    owed = every_marker().filter(player__in=person.records()).aggregate(owed=Sum("open", default=0))["owed"]
    return Credit(min((limit.amount for limit in limits_of(person)), default=None), int(owed))


def owed_at(table: Table) -> QuerySet[BuyIn]:
    """The open markers of those who are playing at a table, and those of its present period, oldest first."""
    playing = table.sittings.filter(going_on()).select_related("player")
    people = {sitting.player.person_id for sitting in playing}
    records = Player.objects.filter(Q(pk__in=people) | Q(joined_to__in=people))
    return open_markers().filter(Q(player__in=records) | Q(period=table.period_id)).order_by("at", "id")


def markers_to_repay(code: str, *, by: Actor, number: str = "", page: Page | None = None) -> list[MarkerView]:
    """The open markers of a table's players and of its period, or the one with this number, wherever it was issued."""
    table = table_for(code, by)
    found = open_markers().filter(numbered(number)) if number else owed_at(table)
    return _oldest_first(found, page)


def list_markers(*, by: Actor, number: str = "", page: Page | None = None) -> list[MarkerView]:
    """The oldest open markers, or those with this number. A cashier gets none whose box is still to be counted."""
    found = every_marker().filter(known_to(by), numbered(number) if number else STATUSES[Status.OPEN])
    return _oldest_first(found, page)


def player_credit(player: int, *, by: Actor, page: Page | None = None) -> CreditView:
    """A player's credit limit, what they owe in the pit, and their oldest open markers."""
    person = players.person(player)
    credit = credit_of(person)
    theirs = open_markers().filter(player__in=person.records())
    return CreditView(amount(credit.limit), money.text(credit.owed), _oldest_first(theirs, page))


def _sum_of(model: type[Repayment | Transfer]) -> Coalesce:
    rows = model._default_manager.filter(marker=OuterRef("pk")).values("marker")
    return Coalesce(Subquery(rows.annotate(sum=Sum("amount")).values("sum")), 0, output_field=MoneyField())


def _oldest_first(markers: QuerySet[BuyIn], page: Page | None) -> list[MarkerView]:
    return _views(followed(cut(markers, page, "at", "id", usual=MOST_LISTED)))


def _views(markers: Iterable[Marker]) -> list[MarkerView]:
    return [
        MarkerView(
            id=marker.id,
            number=marker.number,
            player=str(marker.person),
            player_id=marker.person.pk,
            day=marker.buy_in.day,
            amount=money.text(marker.buy_in.amount),
            open=money.text(marker.open),
            repayments=[
                RepaymentView(row.id, row.table.code, row.at, money.text(row.amount), row.paid_in)
                for row in marker.repayments
            ],
        )
        for marker in markers
    ]
