"""The simulator's own tally of a table's tray and drop box. Counts are made from it, never from the books."""

from dataclasses import dataclass

from payouts import money

PAR = 20_000_00
"""What a tray is stocked with."""
SHARES = {50: 1, 1_00: 5, 2_50: 5, 5_00: 50, 25_00: 240, 100_00: 450}
"""Thousandths of a rack's worth in each chip. Larger chips make up the rest."""


@dataclass
class Tray:
    chips: int = PAR
    cash: int = 0
    markers: int = 0

    def sell(self, amount: int, *, marker: bool) -> None:
        self.chips -= amount
        if marker:
            self.markers += amount
        else:
            self.cash += amount

    def empty_box(self) -> tuple[int, int]:
        box = self.cash, self.markers
        self.cash = self.markers = 0
        return box


def racked(amount: int, chips: list[int]) -> dict[int, int]:
    """An amount by denomination, in a working tray's proportions."""
    counts = {chip: amount * SHARES.get(chip, 0) // 1000 // chip for chip in chips}
    for chip, count in money.cut(amount - sum(chip * count for chip, count in counts.items()), chips):
        counts[chip] += count
    return counts


def in_notes(cash: int, banknotes: list[int]) -> tuple[dict[int, int], int]:
    """As the fewest notes, and the coin that is left."""
    counts = {}
    for note in sorted(banknotes, reverse=True):
        counts[note], cash = divmod(cash, note)
    return counts, cash
