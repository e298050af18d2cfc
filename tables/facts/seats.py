"""Players sitting down, moving, leaving and being rated."""

from tables.books import Books
from tables.facts.base import Fact, Money
from tables.models import BuyIn, Sitting


class PlayerSat(Fact, frozen=True, kw_only=True):
    kind = "player_sat"

    seat: int
    player: int
    sitting: int | None = None  # given when the player has another seat here already

    def apply(self, books: Books) -> None:
        stamp = books.stamp
        if not self.sitting:
            books.add(Sitting, player_id=self.player, day=stamp.day, started_at=stamp.at, keyed=books.table.keying)
        books.seat(self.seat).sitting_id = self.sitting or stamp.id


class BuyInsSeated(Fact, frozen=True, kw_only=True):
    """The player had bought these chips here before they sat down."""

    kind = "buy_ins_seated"

    sitting: int
    player: int
    buy_ins: list[int]

    def apply(self, books: Books) -> None:
        for id in self.buy_ins:
            buy_in = books.get(BuyIn, id)
            buy_in.sitting_id = self.sitting
            books.get(Sitting, self.sitting).buy_ins += buy_in.amount


class PlayerMoved(Fact, frozen=True, kw_only=True):
    kind = "player_moved"

    seat: int
    to: int
    player: int

    def apply(self, books: Books) -> None:
        old = books.seat(self.seat)
        books.seat(self.to).sitting_id = old.sitting_id
        old.sitting_id = None


class PlayerLeft(Fact, frozen=True, kw_only=True):
    kind = "player_left"

    seat: int
    player: int

    def apply(self, books: Books) -> None:
        seat = books.seat(self.seat)
        sitting = seat.sitting_id
        seat.sitting_id = None
        if sitting and all(other.sitting_id != sitting for other in books.seats()):
            books.get(Sitting, sitting).ended_at = books.stamp.at


class PlayerRated(Fact, frozen=True, kw_only=True):
    kind = "player_rated"

    sitting: int
    player: int
    average_bet: Money
    result: Money | None = None

    def apply(self, books: Books) -> None:
        sitting = books.get(Sitting, self.sitting)
        sitting.estimated_bet = self.average_bet
        sitting.estimated_result = self.result


class ChipsNoted(Fact, frozen=True, kw_only=True):
    """The chips that a player brought and left with, as both now stand."""

    kind = "chips_noted"

    sitting: int
    player: int
    chips_in: Money | None = None
    chips_out: Money | None = None

    def apply(self, books: Books) -> None:
        sitting = books.get(Sitting, self.sitting)
        sitting.chips_in = self.chips_in
        sitting.chips_out = self.chips_out
