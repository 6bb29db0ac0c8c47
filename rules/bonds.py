"""Ranks, camaraderie and readiness (R1–R5, R10)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise
from typing import Any

from rules.refusals import Refusal

TOP_RANK = 10
RANKS = range(1, TOP_RANK + 1)
BREAKTHROUGHS = (4, 7, 10)
PRINTED_FIGURES = (2, 5, 9, 12, 16, 22, 28, 32, 39, 40)
SHIFTED_FIGURES = (0, 2, 5, 9, 12, 16, 22, 28, 32, 39)
RESERVED_SHORTFALL = 2


class Affinity(IntEnum):
    TERRIBLE = -5
    BAD = -2
    AVERAGE = 0
    GOOD = 2
    GREAT = 5

    @property
    def label(self) -> str:
        return self.name.title()


def checked_figures(figures: Sequence[int]) -> tuple[int, ...]:
    if len(figures) != TOP_RANK:
        raise Refusal(
            f"Give ten figures, one per rank. There are {len(figures)}.", rule="R2", field="figures"
        )
    if any(later < earlier for earlier, later in pairwise((0, *figures))):
        raise Refusal("The figures start at 0 or more and never go down.", rule="R2", field="figures")
    return tuple(figures)


def base_points(rank: int, figures: Sequence[int]) -> int:
    """The total that a pair's progress is measured from: its rank's figure, or rank 1's at rank 0."""
    return figures[max(rank, 1) - 1]


@dataclass(frozen=True, slots=True)
class Bond:
    rank: int
    points: int
    figures: Sequence[int] = PRINTED_FIGURES
    affinity: Affinity = Affinity.AVERAGE
    failures: int = 0
    passed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.rank <= TOP_RANK:
            raise Refusal(f"A rank runs from 0 to {TOP_RANK}.", rule="R1", field="rank")

    @property
    def complete(self) -> bool:
        return self.rank == TOP_RANK

    @property
    def target(self) -> int:
        return min(self.rank + 1, TOP_RANK)

    @property
    def needed(self) -> int:
        return self.figures[self.target - 1]

    @property
    def short(self) -> int:
        return max(self.needed - self.points, 0)

    @property
    def ready(self) -> bool:
        return not self.complete and self.points >= self.needed

    @property
    def surplus(self) -> int:
        return self.points - self.needed if self.ready else 0

    @property
    def progress(self) -> int:
        return self.points - base_points(self.rank, self.figures)

    @property
    def filled(self) -> float:
        """How much of the way to the target's figure is behind the pair, from 0 to 1."""
        if not self.short:
            return 1
        start = min(self.figures[self.rank - 1] if self.rank else 0, self.points)
        return (self.points - start) / (self.needed - start)

    def gaining(self, points: int) -> Bond:
        # A reserved NPC or an edited table can leave the total below 0, and a loss must not raise it.
        return replace(self, points=max(self.points + points, min(self.points, 0)))

    def at_rank(self, rank: int) -> Bond:
        """Put straight onto another rank, as if it had just been gained."""
        if rank == self.rank:
            return self
        moved = replace(self, rank=rank, failures=0, passed=0)
        return replace(moved, points=base_points(rank, self.figures))

    def but(self, **values: Any) -> Bond:
        """With those of these values that are not None."""
        return replace(self, **{name: value for name, value in values.items() if value is not None})

    def require_room_to_grow(self) -> None:
        if self.complete:
            raise Refusal("This bond is at its highest rank.", rule="R1")


def from_progress(rank: int, progress: int | None, figures: Sequence[int], *, reserved: bool) -> int:
    """A pair's total. One with no progress yet starts ready for rank 1, or short of it if reserved (R3)."""
    if progress is None:
        progress = -RESERVED_SHORTFALL if reserved else 0
    return base_points(rank, figures) + progress
