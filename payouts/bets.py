"""What is staked before the first card: a seat's main bet, side bets and riders."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from payouts import money, written
from payouts.errors import Invalid, quote
from payouts.json_values import FrozenMap, named, read_choice, read_object, read_whole
from payouts.limits import MOST_ID, MOST_RIDERS, SEATS
from payouts.options import read_flag, read_stake

if TYPE_CHECKING:
    from payouts.rules import Rules

RIDER_KINDS = ("tip", "bystander", "coupon")
FOLLOWING_KINDS = ("tip", "bystander")
NO_SIDE_BETS: Mapping[str, int] = FrozenMap()


@dataclass(frozen=True, slots=True)
class Rider:
    """A stake on the seat's first hand. It is doubled or split only where an entry says that it follows."""

    kind: str
    amount: int
    player: int | None = None  # whose bet behind it is. The rules only pass it on
    evens: bool = False  # a coupon whose terms hold it to 1:1

    @property
    def may_follow(self) -> bool:
        return self.kind in FOLLOWING_KINDS

    def as_json(self) -> written.Rider:
        rider: written.Rider = {"kind": self.kind, "amount": money.text(self.amount)}
        if self.player:
            rider["player"] = self.player
        if self.evens:
            rider["evens"] = True
        return rider


@dataclass(frozen=True, slots=True)
class Bet:
    seat: int
    main: int
    side: Mapping[str, int] = NO_SIDE_BETS
    riders: tuple[Rider, ...] = ()

    def as_json(self) -> written.Bet:
        bet: written.Bet = {"seat": self.seat, "main": money.text(self.main)}
        if self.side:
            bet["side"] = {name: money.text(amount) for name, amount in self.side.items()}
        if self.riders:
            bet["riders"] = [rider.as_json() for rider in self.riders]
        return bet


def read_bets(value: object, rules: "Rules") -> tuple[Bet, ...]:
    """A round's bets from JSON, sorted by seat."""
    if not isinstance(value, list | tuple) or not value:
        raise Invalid('A round needs a list of at least one bet, like [{"seat": 1, "main": "25"}].')
    bets: dict[int, Bet] = {}
    for item in value:
        bet = _read_bet(item, rules)
        if bet.seat in bets:
            raise Invalid(f"Seat {bet.seat} is listed twice. Give each seat one bet.")
        bets[bet.seat] = bet
    return tuple(bets[seat] for seat in sorted(bets))


def read_seat(value: object) -> int:
    return read_whole(value, 1, SEATS)


def _read_bet(value: object, rules: "Rules") -> Bet:
    bet = read_object(value, "A bet", ("seat", "main", "side", "riders"))
    seat = named("A bet's seat", read_seat, bet.get("seat"))
    chips = partial(_read_chips, rules)
    main = named(f"Seat {seat}'s main bet", chips, bet.get("main"))
    side = read_object(bet.get("side", {}), f"Seat {seat}'s side bets")
    for name in side:
        if name not in rules.side_bets:
            raise Invalid(f"Seat {seat} bets on {quote(name)}, which this table does not offer.")
    stakes = {name: named(f"Seat {seat}'s {name} bet", chips, side[name]) for name in side}
    return Bet(
        seat,
        main,
        FrozenMap(stakes) if stakes else NO_SIDE_BETS,
        named(f"Seat {seat}'s riders", partial(_read_riders, rules), bet.get("riders", ())),
    )


def _read_riders(rules: "Rules", value: object) -> tuple[Rider, ...]:
    if not isinstance(value, list | tuple) or len(value) > MOST_RIDERS:
        raise Invalid(f"Give a list of at most {MOST_RIDERS}.")
    if value and rules.player_banks:
        raise Invalid(f"The house pays riders, and it does not bank {rules.title}.")
    return tuple(_read_rider(rules, item) for item in value)


def _read_rider(rules: "Rules", value: object) -> Rider:
    rider = read_object(value, "A rider", ("kind", "amount", "player", "evens"))
    kind = read_choice(rider.get("kind"), RIDER_KINDS)
    amount = _read_chips(rules, rider.get("amount"))
    player = named("player", _read_player, rider.get("player"))
    evens = named("evens", read_flag, rider.get("evens", False))
    if player and kind != "bystander":
        raise Invalid(f"Only a bystander's bet names its player, not a {kind}.")
    if evens and kind != "coupon":
        raise Invalid(f"Only a coupon is held to evens, not a {kind}.")
    return Rider(kind, amount, player, evens)


def _read_player(value: object) -> int | None:
    return None if value is None else read_whole(value, 1, MOST_ID)


def _read_chips(rules: "Rules", value: object) -> int:
    amount = read_stake(value)
    if amount % rules.smallest_chip:
        raise Invalid(rules.not_in_chips(amount))
    return amount
