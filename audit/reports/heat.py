"""A heat map: a grid of figures, each shaded by the step of a scale that it has reached."""

from bisect import bisect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

STEPS = 4


@dataclass(frozen=True)
class Spot:
    text: str
    step: int


@dataclass(frozen=True)
class Scale:
    """`bounds` are where each step after the first begins. `meanings` go beside the steps in the legend.

    Where `text` rounds to a `unit`, a value has the step of the figure that is written.
    """

    bounds: Sequence[int]
    text: Callable[[int], str]
    meanings: Sequence[str] = ("",) * STEPS
    unit: int = 1

    @classmethod
    def up_to_the_most(cls, values: Iterable[int], text: Callable[[int], str], *, unit: int) -> "Scale":
        units = max(STEPS, max(values) // unit)
        return cls([units * step // STEPS * unit for step in range(1, STEPS)], text, unit=unit)

    @property
    def advises(self) -> bool:
        """Only such a scale is drawn in hot colours, so that the eye goes to it."""
        return any(self.meanings)

    def spot(self, value: int) -> Spot:
        return Spot(self.text(value), bisect(self.bounds, value + self.unit // 2))

    def legend(self) -> list[Spot]:
        ranges = [f"Under {self.text(self.bounds[0])}", *(f"From {self.text(bound)}" for bound in self.bounds)]
        texts = (": ".join(filter(None, words)) for words in zip(ranges, self.meanings, strict=True))
        return [Spot(text, step) for step, text in enumerate(texts)]


@dataclass(frozen=True)
class HeatMap:
    """`across` are hours, and `values` hundredths. A place without a value is left blank."""

    title: str
    down: Sequence[str]
    across: Sequence[str]
    values: Mapping[tuple[str, str], int]
    scale: Scale

    def rows(self) -> list[tuple[str, list[Spot | None]]]:
        return [(row, [self._spot(row, column) for column in self.across]) for row in self.down]

    def _spot(self, row: str, column: str) -> Spot | None:
        value = self.values.get((row, column))
        return None if value is None else self.scale.spot(value)
