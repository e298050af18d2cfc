"""All that a dealer's tablet draws of a round: its hands and prompt, its keys, and the chips to cut.

Amounts are decimal text here, since this is the API's JSON.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from payouts import money, written
from payouts.bets import FOLLOWING_KINDS
from payouts.cards import UNSEEN
from payouts.dues import settlement
from payouts.moves import Move
from payouts.riders import takes_followers
from payouts.round import Round
from payouts.rules import Rules
from payouts.side_bets import SIDE_BETS
from payouts.steps import Next
from payouts.waiting import Waiting

Cuts = dict[str, list[tuple[str, int]]]
"""For each amount that is paid, the stacks that make it, as (chip, count)."""
Followers = Annotated[dict[str, written.Amounts], Meta(title="Followers")]
"""For each move's word, the numbers of the riders that may follow it, and what each would add."""


class Prompt(Struct, frozen=True):
    """What the tablet asks for. `cards` are those that the round alone allows: the shoe's contents are not told."""

    text: str
    seat: int | None
    hand: int | None
    legal: tuple[str, ...]
    cards: tuple[str, ...]
    takes_bets: bool
    begun: bool  # something has been entered
    insured: tuple[int, ...]  # the seats whose insurance is not decided yet
    followers: Followers = {}
    waiting: tuple[Waiting, ...] = ()  # on the dealer's cards


class RoundView(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An open round has `next`, `prompt` and `cards_dealt`, a finished one `net`. `lines` are the bets decided so far.

    `implied` marks the entries that were not tapped, by their place from 1, as `before` or `after` the tap that implied
    them. `given_back` names the hands whose standing by themselves was undone.
    """

    number: int
    step: int
    status: str
    play: str
    rules: written.Rules
    bets: list[written.Bet]
    hands: list[written.Hand]
    lines: list[written.Line]
    next: written.Next | None = None
    prompt: Prompt | None = None
    cards_dealt: int | None = None
    net: written.Amounts | None = None
    due: written.Amounts | None = None
    paid: written.Amounts | None = None
    put_right: written.Amounts | None = None
    moved: written.Amounts | None = None
    banker: int | None = None
    next_banker: int | None = None
    fee: str | None = None
    payments: list[written.Payment] | None = None  # who pays whom, where a player banks
    implied: Annotated[dict[str, str], Meta(title="Implied")] | None = None
    given_back: list[str] | None = None


class MoveKey(Struct, frozen=True):
    """`key` is the move's letter on a keyboard, if it has one. With `for_less`, an amount may follow its word."""

    name: str
    word: str
    key: str
    for_less: bool
    followed: bool  # riders may follow it


class BetName(Struct, frozen=True):
    title: str
    short: str


class Keys(Struct, frozen=True):
    """What a dealer's keys are for this game. `words` has its word for each move, such as twist for hit."""

    pack: tuple[str, ...]
    moves: list[MoveKey]
    words: dict[str, str]
    natural: str
    side_bets: list[str]
    side_bet_names: dict[str, BetName]
    award_titles: dict[str, str]  # for the lines of fixed sums, such as a super bonus
    following_kinds: tuple[str, ...]  # of rider
    banker_bets: bool
    raises_for_less: bool
    equal_bets: bool
    bets_on_a_card: bool  # the players see a card before they bet


class Screen(Struct, frozen=True):
    round: RoundView
    keys: Keys
    cuts: Cuts


class Ending(Struct, frozen=True):
    """How a round ended. After a remedy, it also has what was `paid` at the time and what was `put_right` later.

    `moved` is the part of that which the latest remedy moved, if any.
    """

    status: str
    lines: list[written.Line]
    net: dict[str, str]
    due: dict[str, str]
    next_banker: int | None
    paid: dict[str, str] | None = None
    put_right: dict[str, str] | None = None
    moved: dict[str, str] | None = None


def screen(round_: Round, *, chips: Iterable[int], fee: int = 0, number: int = 1, step: int | None = None) -> Screen:
    """`step` counts the round's entries and undos, and is by default its entries."""
    step = len(round_.entries) if step is None else step
    view = round_view(round_, number=number, step=step, fee=fee)
    return Screen(view, keys(round_.rules), cuts(view, chips))


def round_view(
    round_: Round,
    *,
    number: int,
    step: int,
    fee: int,
    recorded: Ending | None = None,
    implied: Mapping[str, str] | None = None,
    given_back: Sequence[str] = (),
) -> RoundView:
    """A `recorded` ending is shown in place of the rules' own: the round may have been voided or put right since."""
    if recorded:
        state = _finished(round_, recorded)
    elif next_ := round_.next:
        state = _open(round_, next_) | {"cards_dealt": len(round_.cards)}
    else:
        state = _finished(round_, _ending(round_, fee))
    return RoundView(
        number=number,
        step=step,
        play=" ".join(round_.entries),
        rules=round_.rules.written,
        bets=[bet.as_json() for bet in round_.bets],
        hands=[hand.as_json() for hand in round_.hands],
        banker=round_.banker,
        fee=money.text(fee) if round_.banker else None,
        implied=dict(implied) if implied else None,
        given_back=list(given_back) or None,
        **state,
    )


def keys(rules: Rules) -> Keys:
    return Keys(
        pack=rules.pack,
        moves=[_move_key(move, rules) for move in rules.moves],
        words=dict(rules.words),
        natural=rules.natural,
        side_bets=list(rules.side_bets),
        side_bet_names={name: BetName(SIDE_BETS[name].title, SIDE_BETS[name].short) for name in rules.side_bets},
        award_titles=dict(rules.award_titles),
        following_kinds=FOLLOWING_KINDS,
        banker_bets=rules.banker_bets,
        raises_for_less=rules.raises_for_less,
        equal_bets=rules.equal_bets,
        bets_on_a_card=rules.cards_before_bets > 0,
    )


def cuts(view: RoundView, chips: Iterable[int]) -> Cuts:
    sizes = list(chips)
    found: Cuts = {}
    for item in (*view.lines, *(view.payments or ())):
        amount = money.read_back(item["amount"])
        if amount > 0:
            found[item["amount"]] = [(money.text(chip), count) for chip, count in money.cut(amount, sizes)]
    return found


def by_seat(amounts: Mapping[Any, int]) -> dict[str, str]:
    return {str(seat): money.text(amount) for seat, amount in sorted(amounts.items())}


def followers(round_: Round) -> Followers:
    return {word: by_seat(adds) for word, adds in round_.followers.items()}


def _move_key(move: Move, rules: Rules) -> MoveKey:
    for_less = move.raises and rules.raises_for_less
    return MoveKey(move.name, move.word, move.key.lower(), for_less, followed=takes_followers(move))


def _open(round_: Round, next_: Next) -> dict[str, Any]:
    cards = round_.legal_cards()
    if round_.takes_unseen:
        cards += (UNSEEN,)
    prompt = Prompt(
        text=next_.prompt,
        seat=next_.seat,
        hand=next_.hand,
        legal=next_.legal,
        cards=cards,
        takes_bets=round_.takes_bets,
        begun=bool(round_.entries),
        insured=round_.insured,
        followers=followers(round_),
        waiting=round_.waiting,
    )
    lines = [line.as_json() for line in round_.lines]
    return {"status": "open", "next": next_.as_json(), "prompt": prompt, "lines": lines}


def _ending(round_: Round, fee: int) -> Ending:
    settled = settlement(round_, fee=fee)
    return Ending(
        status="settled",
        lines=[line.as_json() for line in settled.lines],
        net=by_seat(settled.net),
        due=by_seat(settled.due),
        next_banker=settled.next_banker,
    )


def _finished(round_: Round, ending: Ending) -> dict[str, Any]:
    state: dict[str, Any] = structs.asdict(ending)
    if round_.banker and ending.status == "settled":
        state["payments"] = [payment.as_json() for payment in round_.payments]
    return state
