"""A source and the options of a search, checked."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from ..errors import MAX_LEVELS, InputError, brief, one_of, whole_number
from ..games.protocol import CHANCE, MAX, MIN, Game, has_identity
from ..games.tree import Tree
from ..reading.sources import Source, open_source
from .ordering import Order, checked_order

Evaluate = Callable[[Any], float]


class CannotPrune(InputError):
    def __str__(self) -> str:
        return (
            "Alpha-beta cannot search chance nodes: any outcome left unread could move the "
            "average. Use algorithm='minimax', which does expectiminimax here."
        )


@dataclass(frozen=True, slots=True)
class Problem:
    source: Tree | Game
    root: Game
    me: Hashable  # the `to_move` of MAX
    is_tree: bool
    prunes: bool
    cut_on_equal: bool
    depth: float
    evaluate: Evaluate
    order: Order
    table: bool
    repeats: bool  # can one position come up twice, and be recognised?

    def player(self, game: Game) -> str:
        return CHANCE if game.to_move == CHANCE else MAX if game.to_move == self.me else MIN

    @property
    def method(self) -> str:
        """The algorithm and each option in force, in words."""
        words = ["alpha-beta" if self.prunes else "minimax"]
        if self.prunes:
            words.append("cut if α ≥ β" if self.cut_on_equal else "cut only if α > β")
        if self.depth != math.inf:
            words.append(f"depth {self.depth}")
        if self.order is not None:
            words.append(f"{self.order} order" if isinstance(self.order, str) else "reordered")
        return ", ".join(words + ["table"] * self.table)


def make_problem(
    source: Source,
    algorithm: str = "minimax",
    *,
    cut_on_equal: bool = True,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    order: Order = None,
    table: bool = False,
) -> Problem:
    prunes = one_of("algorithm", algorithm, "minimax", "alphabeta") == "alphabeta"
    for name, flag in (("cut_on_equal", cut_on_equal), ("table", table)):
        if flag not in (True, False):
            raise InputError(f"{name} must be True or False, not {brief(flag)}.")
    if evaluate is not None and not callable(evaluate):
        raise InputError(f"evaluate must be a function of a position, not {brief(evaluate)}.")
    if evaluate is not None and depth is None:
        raise InputError("evaluate= is used only where a depth limit stops the search. Set depth=.")
    opened = open_source(source)
    root: Game
    me: Hashable
    if isinstance(opened, Tree):
        root, me, repeats = opened.root, MAX, opened.shared
        if prunes and opened.has_chance:
            raise CannotPrune
    else:
        root, me, repeats = opened, first_player(opened), has_identity(opened)
        if table and not repeats:
            raise InputError(
                f"A table must recognise equal positions. Make {type(root).__name__} a "
                "@dataclass(frozen=True) that holds tuples, not lists."
            )
    is_tree = isinstance(opened, Tree)
    return Problem(
        opened,
        root,
        me,
        is_tree,
        prunes,
        bool(cut_on_equal),
        math.inf if depth is None else whole_number("depth", depth, 0),
        evaluate or default_heuristic(me),
        checked_order(order, root),
        bool(table),
        repeats,
    )


def first_player(game: Game) -> Hashable:
    """MAX is the side to move, or after chance the first side that moves."""
    for _ in range(MAX_LEVELS):
        if game.to_move != CHANCE or not (moves := list(game.moves())):
            break
        game = game.play(moves[0])
    return game.to_move


def default_heuristic(me: Hashable) -> Evaluate:
    def evaluate(game: Any) -> float:
        if not hasattr(game, "estimate"):
            raise InputError(
                f"The depth limit needs a guess at a position's value. Pass evaluate=, or give "
                f"{type(game).__name__} an estimate(player) method."
            )
        return game.estimate(me)  # type: ignore[no-any-return]

    return evaluate
