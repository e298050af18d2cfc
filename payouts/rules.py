"""What a game must say for itself. A rule set is a game with a value for each of its options."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec.structs import replace

from payouts import money
from payouts.bets import Bet, read_seat
from payouts.cards import PACK, best_total
from payouts.errors import Invalid, Refusal
from payouts.felt import Felt
from payouts.hands import Hand
from payouts.json_values import FrozenMap, named
from payouts.lines import Line, Verdict
from payouts.moves import HIT, STAND, USUAL, Move, by_word
from payouts.options import Option, choice, number, option
from payouts.side_bets import SIDE_BETS, Paytable
from payouts.steps import Script


@dataclass(frozen=True, kw_only=True)
class Rules:
    game: ClassVar[str]
    title: ClassVar[str]
    player_banks: ClassVar[bool] = False
    banker_bets: ClassVar[bool] = False
    equal_bets: ClassVar[bool] = False  # every seat stakes the same
    cards_before_bets: ClassVar[int] = 0  # how many a player sees before betting
    pack: ClassVar[tuple[str, ...]] = PACK
    target: ClassVar[int] = 21
    natural: ClassVar[str] = "natural"  # the game's word for 21 in two cards
    has_up_card: ClassVar[bool] = True  # the dealer shows a card before the hands are played
    moves: ClassVar[tuple[Move, ...]] = (HIT, STAND)
    raises_for_less: ClassVar[bool] = True  # a move that raises may name an amount
    raise_ends_hand: ClassVar[bool] = False  # a double takes one card, and no decision follows
    award_titles: ClassVar[Mapping[str, str]] = FrozenMap()  # for the `bet` of each line that `awards` can give

    # These two follow from `moves`.
    words: ClassVar[Mapping[str, str]] = {move.name: move.word for move in moves}
    move_for: ClassVar[Mapping[str, Move]] = by_word(moves)

    decks: int = number("Decks", 1, 1, 8)
    smallest_chip: int = option("Smallest chip", "money", "0.50")
    rounding: str = choice("Odd payouts are rounded", "up", "down")

    # Nothing, and no options, unless a game declares them as such.
    if TYPE_CHECKING:
        side_bets: Mapping[str, Paytable] = FrozenMap()
        side_bet_cap: int = 0
    else:
        side_bets = FrozenMap()
        side_bet_cap = 0

    def __init_subclass__(cls) -> None:
        if "words" in vars(cls):  # a game whose moves are all usual ones may give just its words for them
            cls.moves = tuple(USUAL[name].called(word) for name, word in cls.words.items())
        cls.words = {move.name: move.word for move in cls.moves}
        cls.move_for = by_word(cls.moves)

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        return tuple(replace(field.metadata["option"], name=field.name) for field in fields(cls))

    def as_json(self) -> dict[str, Any]:
        """Every option spelled out, so that a later change of a default moves nothing."""
        values = {option.name: option.write(getattr(self, option.name)) for option in self.options()}
        return {"game": self.game, **values}

    @cached_property
    def written(self) -> dict[str, Any]:
        """`as_json`, worked out once, and so not to be changed."""
        return self.as_json()

    @cached_property
    def size(self) -> int:
        return self.decks * len(self.pack)

    @cached_property
    def in_pack(self) -> frozenset[str]:
        return frozenset(self.pack)

    def not_in_chips(self, amount: int) -> str:
        return f"{money.text(amount)} is not a whole number of {money.text(self.smallest_chip)} chips."

    def check_banker(self, bets: Sequence[Bet], banker: object) -> int | None:
        """The banker's seat, if it is in its place among these bets."""
        if not self.player_banks:
            if banker is not None:
                raise Invalid(f"The house banks {self.title}. Name no banker.")
            return None
        if banker is None:
            raise Invalid(f"A player banks {self.title}. Name the banker's seat.")
        seat = named("The banker's seat", read_seat, banker)
        if any(bet.seat == seat for bet in bets) != self.banker_bets:
            has = "needs a bet like everyone else" if self.banker_bets else "cannot have a bet"
            raise Invalid(f"Seat {seat} is the banker, and in {self.title} {has}.")
        return seat

    def sign(self) -> list[str]:
        """The lines of the table's sign."""
        decks = "1 deck" if self.decks == 1 else f"{self.decks} decks"
        side_bets = [SIDE_BETS[name].terms(paytable) for name, paytable in self.side_bets.items()]
        if side_bets and self.side_bet_cap:
            side_bets.append(f"A side bet wins at most {money.shown(self.side_bet_cap)}")
        return [f"{self.title}, {decks}", *self.terms(), *side_bets]

    def terms(self) -> list[str]:
        """What the sign says under the game's name."""
        raise NotImplementedError

    def script(self, felt: Felt) -> Script:
        """The order of play, ending in a showdown."""
        raise NotImplementedError

    def verdict(self, felt: Felt, hand: Hand) -> Verdict | None:
        """How a hand that is not dead is settled, or None while that may still change."""
        raise NotImplementedError

    count = staticmethod(best_total)

    def ends(self, hand: Hand) -> bool:
        """Whether the hand is known to be over without a word from its player."""
        return hand.total >= self.target and not hand.unseen

    def is_pat(self, hand: Hand) -> bool:
        """Whether the hand is so high that it all but never draws: hard 17 or more, where the game aims at 21."""
        return not hand.soft and hand.total >= self.target - 4

    def objection(self, move: str, hand: Hand) -> Refusal | None:
        """Why a hand may not make one of the game's moves. What rests on unseen cards is let pass."""
        return None

    def surrender_objection(self, dealer: Hand) -> Refusal | None:
        """Why no hand may surrender against what the dealer shows."""
        return None

    def insurance_objection(self, hand: Hand) -> Refusal | None:
        return None

    def most_raise(self, hand: Hand) -> int:
        """The most that a raise may add to the hand's stake now, which it adds if it names no amount. 0 bars it."""
        return hand.bet

    def feat(self, hand: Hand) -> str:
        """The game's word for a hand that is out of the ordinary, if this is one."""
        return self.natural if hand.natural else ""

    def insurance_verdict(self, felt: Felt) -> Verdict | None:
        return None

    def awards(self, felt: Felt) -> Iterable[Line]:
        """Fixed sums won so far, for which nothing was staked. It is asked only of a game with `award_titles`."""
        return ()

    def collector(self, felt: Felt) -> int | None:
        """The seat that every other seat pays or is paid by."""
        return felt.banker

    def next_banker(self, felt: Felt) -> int | None:
        return felt.banker
