"""Bone Ace: One and Thirty in which the highest third card leads the play."""

from dataclasses import dataclass

from payouts.cards import RANKS
from payouts.felt import Felt
from payouts.games.one_and_thirty import OneAndThirty
from payouts.hands import Hand


@dataclass(frozen=True, kw_only=True)
class BoneAce(OneAndThirty):
    game = "bone_ace"
    title = "Bone Ace"
    third_card_up = True

    def order_of_play(self, felt: Felt) -> list[Hand]:
        # A hand that dies after the deal has still set the lead.
        hands = [hand for hand in felt.hands if len(hand.cards) >= 3]
        lead = max(range(len(hands)), key=lambda place: height(hands[place].cards[2]), default=0)
        return [hand for hand in hands[lead:] + hands[:lead] if not hand.dead]

    def terms(self) -> list[str]:
        return [*super().terms(), "The highest third card leads; the ace of hearts is highest"]


def height(card: str) -> int:
    return len(RANKS) if card == "AH" else RANKS.index(card[0])
