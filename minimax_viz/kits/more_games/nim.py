"""Nim: take stones from one heap. Whoever takes the last stone wins."""

import copy
import re
from collections.abc import Iterable
from dataclasses import dataclass

from ...core.errors import InputError, brief, whole_number
from ...core.games.protocol import About, BuiltIn

MAX_STONES = 10_000


@dataclass(init=False, repr=False, unsafe_hash=True)
class Nim(BuiltIn):
    """`Nim(1, 2, 3)`, or `Nim(7, take=3)`. A move is (heap from 1, stones); a win scores 1."""

    about = About(field="Heaps")
    players = "A", "B"
    heaps: tuple[int, ...]
    take: int | None
    to_move: str

    def __init__(self, *heaps: int | Iterable[int], take: int | None = None) -> None:
        sizes = [n for heap in heaps for n in (heap if isinstance(heap, Iterable) else [heap])]
        self.heaps = tuple(whole_number("A heap", n, 0) for n in (sizes if heaps else (1, 2, 3)))
        if sum(self.heaps) > MAX_STONES:
            raise InputError(f"Nim takes up to {MAX_STONES:,} stones. Use smaller heaps.")
        self.take = None if take is None else whole_number("take", take, 1)
        self.to_move = "A"

    def moves(self) -> list[tuple[int, int]]:
        return [
            (heap, stones)
            for heap, size in enumerate(self.heaps, 1)
            for stones in range(1, min(size, self.take or size) + 1)
        ]

    def play(self, move: tuple[int, int]) -> "Nim":
        heap, stones = move
        size = self.heaps[heap - 1] if 1 <= heap <= len(self.heaps) else 0
        if not 1 <= stones <= min(size, self.take or size):
            raise InputError(f"{brief(move)} is no move on heaps {self}. Give (heap, stones).")
        after = copy.copy(self)
        after.heaps = (*self.heaps[: heap - 1], size - stones, *self.heaps[heap:])
        after.to_move = "B" if self.to_move == "A" else "A"
        return after

    def score(self, player: str) -> int:
        return -1 if player == self.to_move else 1

    def estimate(self, player: str) -> float:
        """A guess: the side to move likes an odd number of heaps, as if each went in one move."""
        guess = 0.5 if sum(map(bool, self.heaps)) % 2 else -0.5
        return guess if player == self.to_move else -guess

    def highest_score(self, moves: float) -> float:
        return 1

    def heuristic(self) -> str:
        return "0.5 for the side to move if an odd number of heaps is left, and else -0.5"

    def scoring(self) -> str:
        return "Taking the last stone wins and scores 1; a loss scores -1."

    def identity(self) -> tuple[tuple[int, ...], str]:
        return self.heaps, self.to_move

    def move_text(self, move: tuple[int, int]) -> str:
        heap, stones = move
        return f"take {stones} from heap {heap}" if len(self.heaps) > 1 else f"take {stones}"

    def from_text(self, text: str) -> "Nim":
        if not re.fullmatch(r"[\s,\[\]()]*([0-9]{1,9}\b[\s,\[\]()]*)+", text):
            raise InputError("Give the size of each heap, such as 1 2 3.")
        return Nim(map(int, re.findall("[0-9]+", text)), take=self.take)

    def rules(self) -> list[str]:
        return [f"take up to {self.take}"] if self.take else []

    def __repr__(self) -> str:
        take = [f"take={self.take}"] if self.take else []
        return f"Nim({', '.join([*map(str, self.heaps), *take])})"

    def __str__(self) -> str:
        return " ".join(map(str, self.heaps))
