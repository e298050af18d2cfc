"""A hand while it is played, and the frozen view of it that callers get."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct, field, structs

from payouts import money, written
from payouts.cards import ACES, POINTS, UNSEEN, best_total

if TYPE_CHECKING:
    from payouts.bets import Rider

Count = Callable[[Sequence[str]], tuple[int, bool]]


class Ride(Struct, frozen=True, gc=False):
    """A rider's part in one hand."""

    number: int  # among its seat's riders, from 1
    rider: "Rider"
    raises: tuple[int, ...] = ()  # what it added at each of the hand's raises, which may be 0

    @property
    def stake(self) -> int:
        return self.rider.amount + sum(self.raises)


class Hand(Struct, eq=False, gc=False):
    seat: int | None  # None is the house dealer
    bet: int  # the seat's original bet; a banker has none
    stake: int
    count: Count
    target: int
    cards: list[str] = field(default_factory=list)
    places: list[int] = field(default_factory=list)  # of each card, in the order that they left the shoe
    total: int = 0  # with unseen cards, the least that it can be
    soft: bool = False
    unseen: int = 0
    index: int = 1
    peers: int = 1  # how many hands its seat has
    due: bool = False  # it has asked for a card
    last_move: str = ""  # its name
    raises: tuple[int, ...] = ()  # what each double or buy added
    closed: str = ""  # by its player's word, such as stood, doubled or surrendered
    dead: bool = False
    rides: tuple[Ride, ...] = ()
    ridden_by: int = 0  # the number of the rider whose stakes it has, if not the seat's own

    def add(self, card: str, place: int) -> None:
        self.cards.append(card)
        self.places.append(place)
        self.due = False
        if card == UNSEEN:
            self.unseen += 1
        if self.soft or card in ACES or self.count is not best_total:
            self.total, self.soft = self.count(self.cards)
        else:  # a hard hand stays hard
            self.total += POINTS[card]

    def recount(self) -> None:
        self.total, self.soft = self.count(self.cards)
        self.unseen = self.cards.count(UNSEEN)

    def look_again(self, drawn: Sequence[str]) -> None:
        """Take up the names that a show has given to its cards."""
        self.cards = [drawn[place] for place in self.places]
        self.recount()

    def as_ridden(self, ride: Ride) -> "Hand":
        """A copy with a rider's stakes, so that a game's rules can work out that rider's raise or result."""
        bet = ride.rider.amount
        return structs.replace(self, bet=bet, stake=ride.stake, raises=ride.raises, ridden_by=ride.number)

    @property
    def raised(self) -> bool:
        return bool(self.raises)

    @property
    def bust(self) -> bool:
        return self.total > self.target and not self.unseen

    @property
    def made(self) -> bool:
        """It has the very total that the game aims at."""
        return self.total == self.target and not self.unseen

    @property
    def natural(self) -> bool:
        return self.total == self.target and len(self.cards) == 2 and not self.unseen

    @property
    def who(self) -> str:
        if self.seat is None:
            return "the dealer"
        if self.peers == 1:
            return f"seat {self.seat}"
        return f"seat {self.seat}, hand {self.index}"

    @property
    def subject(self) -> str:
        """Who it is, at the start of a sentence."""
        who = self.who.capitalize()
        return who if self.peers == 1 else f"{who},"


class HandView(Struct, frozen=True):
    seat: int | None
    index: int
    cards: tuple[str, ...]
    total: int | None  # None while one of a seat's cards is unseen
    soft: bool
    stake: int
    state: str
    face_down: int = 0  # the house dealer's cards that are dealt and not yet entered
    riders: tuple[tuple[int, int], ...] = ()  # the number and the stake of each that rides on it

    def as_json(self) -> written.Hand:
        hand: written.Hand = {
            "seat": self.seat,
            "index": self.index,
            "cards": list(self.cards),
            "total": self.total,
            "soft": self.soft,
            "stake": money.text(self.stake),
            "state": self.state,
            "face_down": self.face_down,
        }
        if self.riders:
            hand["riders"] = {str(number): money.text(stake) for number, stake in self.riders}
        return hand
