"""The parts of a round as JSON has them. Amounts are decimal text. The API's schema is made from these."""

from typing import Annotated, Any, NotRequired, TypedDict

from msgspec import Meta

Amounts = Annotated[dict[str, str], Meta(title="Amounts")]
"""By seat, by rider or by side bet."""
Rules = Annotated[dict[str, Any], Meta(title="Rules")]
"""The `game`, and a value for each of its options."""


class Rider(TypedDict):
    """`kind` is tip, bystander or coupon. A bystander's bet may name its `player`, and a coupon be held to `evens`."""

    kind: str
    amount: str
    player: NotRequired[int]
    evens: NotRequired[bool]


class Bet(TypedDict):
    """What a seat staked before the first card."""

    seat: int
    main: str
    side: NotRequired[Amounts]
    riders: NotRequired[list[Rider]]


class Hand(TypedDict):
    """The house dealer's has no `seat`, and `face_down` counts its cards that are dealt and not yet entered.

    `total` is null while one of a seat's cards is unseen. `riders` has the stake of each, by its number.
    """

    seat: int | None
    index: int
    cards: list[str]
    total: int | None
    soft: bool
    stake: str
    state: str
    face_down: int
    riders: NotRequired[Amounts]


class Line(TypedDict):
    """One bet, decided. `amount` is the bettor's gain or loss. A rated bet behind has its `player`."""

    seat: int
    hand: int
    bet: str
    stake: str
    odds: str
    amount: str
    outcome: str
    reason: str
    rider: bool
    player: NotRequired[int]


class Payment(TypedDict):
    """Chips that pass from one seat to another, where a player banks."""

    payer: int
    payee: int
    amount: str


class Next(TypedDict):
    """`expect` is card, offers, peek, decision or show. The last two name a `seat`, and a decision what is `legal`."""

    expect: str
    seat: NotRequired[int | None]
    legal: NotRequired[list[str]]
