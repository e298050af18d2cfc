"""What a round can wait for. A step says what is legal, and takes an entry or refuses it untouched."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from payouts import money, riders, written
from payouts.cards import UNSEEN, is_natural
from payouts.errors import Refusal
from payouts.felt import Felt, Seat
from payouts.hands import Hand
from payouts.moves import HIT, STAND, SURRENDER, Move
from payouts.notation import Entry
from payouts.shoe import empty

if TYPE_CHECKING:
    from payouts.rules import Rules


class Next(Struct, frozen=True):
    expect: str  # card, offers, peek, decision or show
    seat: int | None
    hand: int | None
    legal: tuple[str, ...]
    prompt: str
    turns: bool = False  # it asks for one of the house dealer's face-down cards, not one from the shoe

    def as_json(self) -> written.Next:
        """Only the keys of the notation's answer."""
        if self.expect == "decision":
            return {"expect": self.expect, "seat": self.seat, "legal": list(self.legal)}
        if self.expect == "show":
            return {"expect": self.expect, "seat": self.seat}
        return {"expect": self.expect}


class Step(Struct, gc=False):
    expect: ClassVar[str]
    hand: Hand

    def take(self, felt: Felt, entry: Entry) -> str:
        """Apply the entry and return its canonical text."""
        raise self.out_of_turn(felt, entry)

    def check_card(self, felt: Felt, card: str) -> None:
        raise self.out_of_turn(felt, Entry(cards=(card,)))

    def legal(self, felt: Felt) -> list[str]:
        return []

    def prompt(self, felt: Felt) -> str:
        raise NotImplementedError

    def wanted(self, felt: Felt) -> str:
        """What to enter instead, as a sentence."""
        raise NotImplementedError

    def turns(self, felt: Felt) -> bool:
        return False

    def describe(self, felt: Felt) -> Next:
        seat = self.hand.seat
        index = None if seat is None else self.hand.index
        legal = tuple(sorted(self.legal(felt)))
        return Next(self.expect, seat, index, legal, self.prompt(felt), self.turns(felt))

    def out_of_turn(self, felt: Felt, entry: Entry) -> Refusal:
        return Refusal(f"{self.expect}_expected", f"Not {entry} now. {self.wanted(felt)}")


# A game's order of play. It reads the felt and keeps nothing, so it can be started afresh at any point.
Script = Iterator[Step]


class Draw(Step):
    """A card from the shoe. `seat` is given for a card of the deal."""

    expect = "card"
    seat: Seat | None = None
    face_up: bool = False

    def check_card(self, felt: Felt, card: str) -> None:
        if card == UNSEEN and (self.face_up or self.hand.seat is None):
            raise Refusal("must_be_seen", f"This card for {self.hand.who} is face up. Enter what it is.")
        felt.shoe.check(card)

    def take(self, felt: Felt, entry: Entry) -> str:
        if entry.word:
            raise self.out_of_turn(felt, entry)
        card = entry.cards[0]
        if card == UNSEEN:
            self.check_card(felt, card)
        place = felt.shoe.draw(card)
        self.hand.add(card, place)
        if self.seat:
            self.seat.dealt.append(place)
        return card

    def prompt(self, felt: Felt) -> str:
        if self.hand.seat is not None:
            return f"Card for {self.hand.who}"
        if not self.hand.cards:
            return "Dealer's up card"
        if len(self.hand.cards) == 1:
            return "Dealer's second card"
        return "Dealer must draw"

    def wanted(self, felt: Felt) -> str:
        return f"Enter the card for {self.hand.who}."


class DrawForSideBets(Draw):
    """A dealer's card that no hand needs."""

    titles: list[str] = []

    def prompt(self, felt: Felt) -> str:
        return f"Dealer draws for {' and '.join(self.titles)}"


class OutOfCards(Step):
    """The house dealer is due a face-down card, and the shoe has none."""

    expect = "card"

    def out_of_turn(self, felt: Felt, entry: Entry) -> Refusal:
        return empty()

    def prompt(self, felt: Felt) -> str:
        return "Shuffle the discards"


class Turn(Step):
    """One of the house dealer's face-down cards is turned over."""

    expect = "card"

    def check_card(self, felt: Felt, card: str) -> None:
        if card == UNSEEN:
            raise Refusal("must_be_seen", "The dealer's card is turned now. Enter what it is.")
        felt.shoe.check(card, fresh=False)
        self.check_against_peek(felt, card)

    def check_against_peek(self, felt: Felt, card: str) -> None:
        if felt.clear and is_natural([*self.hand.cards, card]):
            message = f"{card} makes {felt.rules.natural}, but the peek was clear. Check the card, or undo."
            raise Refusal("contradicts_peek", message)

    def take(self, felt: Felt, entry: Entry) -> str:
        if entry.word:
            raise self.out_of_turn(felt, entry)
        card = entry.cards[0]
        self.check_card(felt, card)
        place = felt.shoe.held.pop(0)
        felt.shoe.name(place, card)
        self.hand.add(card, place)
        return card

    def prompt(self, felt: Felt) -> str:
        return "Turn the dealer's first card" if not self.hand.cards else "Turn the hole card"

    def wanted(self, felt: Felt) -> str:
        return "Turn the dealer's card, and enter it."

    def turns(self, felt: Felt) -> bool:
        return True


class Peek(Turn):
    """The house dealer looks for a natural: `clear`, or a face-down card that is part of one."""

    expect = "peek"

    def check_against_peek(self, felt: Felt, card: str) -> None:
        others = self.hand.cards or filter(felt.shoe.has, felt.rules.pack)
        if not any(is_natural([other, card]) for other in others):
            message = f"That card does not make {felt.rules.natural}. Leave it face down and enter clear."
            raise Refusal("no_natural", message)

    def take(self, felt: Felt, entry: Entry) -> str:
        if entry.word != "clear":
            return super().take(felt, entry)
        felt.clear = True
        return entry.word

    def legal(self, felt: Felt) -> list[str]:
        return ["clear"]

    def prompt(self, felt: Felt) -> str:
        return f"Check for {felt.rules.natural}"

    def wanted(self, felt: Felt) -> str:
        return f"Peek first: enter clear, or what makes {felt.rules.natural}."


class TurnNatural(Turn):
    """The second card of a natural whose first was turned at the peek."""

    def check_against_peek(self, felt: Felt, card: str) -> None:
        if not is_natural([*self.hand.cards, card]):
            message = f"{self.hand.cards[0]} and that card are no {felt.rules.natural}. Undo, and enter clear."
            raise Refusal("no_natural", message)


class Decision(Step):
    expect = "decision"

    def legal(self, felt: Felt) -> list[str]:
        return [move.word for move in felt.rules.moves if not objection_to(move, felt, self.hand)]

    def followers(self, felt: Felt) -> dict[str, dict[int, int]]:
        if not self.hand.rides:
            return {}
        rules = felt.rules
        by_word = {word: riders.followers(rules, rules.move_for[word], self.hand) for word in self.legal(felt)}
        return {word: able for word, able in by_word.items() if able}

    def take(self, felt: Felt, entry: Entry) -> str:
        hand = self.hand
        move = felt.rules.move_for.get(entry.word)
        if move is None or entry.seat:
            raise self.out_of_turn(felt, entry)
        if refusal := objection_to(move, felt, hand):
            raise refusal
        is_plain = entry.amount is None and not entry.followers
        if not is_plain:
            self._check_stakes(felt, move, entry)
        if hand.unseen:
            felt.trust(move.word, hand, partial(in_hindsight, move, felt))
        if move.raises:
            self._raise(felt.rules, move, entry)
        hand.last_move = move.name
        move.make(felt, hand)
        if is_plain:
            return move.word
        if not move.raises:
            riders.follow_split(hand, felt.bettors_hands(hand)[hand.index], entry.followers)
        return str(Entry(move.word, amount=entry.amount, followers=entry.followers))

    def _check_stakes(self, felt: Felt, move: Move, entry: Entry) -> None:
        rules = felt.rules
        hand = self.hand
        if entry.amount is not None:
            if not (move.raises and rules.raises_for_less):
                raise Refusal("bad_amount", f"A {move.word} is for the original bet. Give no amount.")
            check_amount(felt, entry.amount, rules.most_raise(hand), f"{hand.subject} may {move.word}")
        riders.check_followers(rules, move, hand, entry.followers)

    def _raise(self, rules: "Rules", move: Move, entry: Entry) -> None:
        hand = self.hand
        riders.follow_raise(rules, move, hand, entry.followers)
        amount = entry.amount or rules.most_raise(hand)
        hand.stake += amount
        hand.raises += (amount,)

    def prompt(self, felt: Felt) -> str:
        hand = self.hand
        if hand.unseen:
            return f"{hand.subject} to play"
        if hand.soft:
            return f"{hand.subject} has soft {hand.total}"
        return f"{hand.subject} has {hand.total}"

    def wanted(self, felt: Felt) -> str:
        *others, last = sorted(self.legal(felt))
        choices = f"{', '.join(others)} or {last}" if others else last
        return f"{self.hand.subject} must {choices}."


class Show(Step):
    """Nothing can go on until a seat's unseen cards are named. The round itself takes `show`, at any step."""

    expect = "show"

    def check_card(self, felt: Felt, card: str) -> None:
        felt.shoe.check(card, fresh=False)

    def prompt(self, felt: Felt) -> str:
        return f"Turn seat {self.hand.seat}'s cards"

    def wanted(self, felt: Felt) -> str:
        return f"Turn seat {self.hand.seat}'s cards, and enter show:{self.hand.seat}:CARD."


def objection_to(move: Move, felt: Felt, hand: Hand) -> Refusal | None:
    rules = felt.rules
    if refusal := rules.objection(move.name, hand):
        return refusal
    if move.raises and rules.most_raise(hand) <= 0:
        return Refusal("cannot_raise", f"{hand.subject} has staked the most that it may.")
    return rules.surrender_objection(felt.bank) if move.name == SURRENDER.name else None


def in_hindsight(move: Move, felt: Felt, hand: Hand) -> Refusal | None:
    """Why a move taken on trust was not legal, now that more of the hand is known."""
    if move.name == STAND.name and hand.raised and felt.rules.objection(HIT.name, hand):
        return None  # its double's card may have been face down, and it could take no other
    if hand.bust:
        return Refusal("illegal_when_shown", f"The hand was bust with {hand.total}.")
    if not felt.rules.ends(hand):
        return objection_to(move, felt, hand)
    if move.name == STAND.name:  # tucking a finished hand under the bet does no harm
        return None
    return Refusal("illegal_when_shown", f"The hand had ended by itself, on {' '.join(hand.cards)}.")


def check_amount(felt: Felt, amount: int, most: int, who_may: str) -> None:
    if not 0 < amount <= most:
        raise Refusal("bad_amount", f"{who_may} for more than nothing and at most {money.text(most)}.")
    if amount % felt.rules.smallest_chip:
        raise Refusal("bad_amount", felt.rules.not_in_chips(amount))
