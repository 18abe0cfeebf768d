"""Models of known mistakes in a tic-tac-toe player, and which of them explains its answers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from math import inf
from typing import Any

from ...core.games.tictactoe import LINES, OTHER
from .boards import Position, cell_in, marked, move_in, sign
from .guard import Outcome
from .options import CheckOptions
from .report import KnownMistake

Choices = dict[int, float]  # the cells that it might choose, with the score that it gives them
Model = Callable[[Position], Choices]
Pick = Callable[..., float]  # max or min

NO_CELL = 0  # stands for an answer that names no free cell
ADVICE = {
    "a line missing from the win test": "the win test misses {}.",
    "only one side's win tested": "it plays as if only {} wins differed from a draw. Are both "
    "sides' lines scored?",
    "a draw tested before a win": "a draw is tested before a win, so a ninth-move line scores 0.",
    "search goes on after a win": "the search goes on after a win. Test for a line first.",
    "max and min swapped, or the score of the wrong side": "it plays as if three in a row lost. "
    "Either max and min are swapped, or a win is scored for the wrong side.",
    "max and min swapped": "below the root, max and min are swapped: each side takes what is best "
    "for the other.",
    "plays to lose": "it always picks the worst move. Is the root's test reversed?",
    "the root always maximises, or the score of the wrong side": "it always plays to make {0} win. "
    "Either the root always maximises {0}'s score, or a win is scored for {0} whoever plays.",
    "the root always maximises": "the root takes what is best for {}, whoever is to move.",
    "always maximises": "every level takes the highest score, as if the opponent helped.",
    "the turn does not pass": "after its own move, it searches as if it were to move again.",
    "a depth cut-off, or best starts at 0": "it plays like a search that stops at depth {}. Either "
    "it looks no further, or a best score starts at 0.",
    "a depth cut-off": "it plays like a search that stops at depth {}. Search to the game's end.",
    "no move when all lose": "no move is chosen when all lose. Start the best score below a loss.",
    "the root's best starts at 0": "no move is chosen unless one wins. Start the best score below "
    "a loss.",
    "all wins score alike": "a late win scores as an early one does. Take the depth off a win, and "
    "add it to a loss.",
    "a move not undone": "a move is not undone. Take the move back after each call, or play on a "
    "copy.",
    "cells counted from 0": "cells are counted from 0. They are 1 to 9: add 1.",
    "rows counted from 1": "rows and columns count from 1. They are 0 to 2.",
    "row and column swapped": "it gives (column, row). The row comes first.",
}
RENUMBERED: list[tuple[str, str, Callable[..., object]]] = [  # each with how to mend the answer
    ("board", "cells counted from 0", lambda cell: cell + 1),
    ("grid", "rows counted from 1", lambda move: (move[0] - 1, move[1] - 1)),
    ("grid", "row and column swapped", lambda move: move[::-1]),
]


def named(name: str, detail: object = "") -> KnownMistake:
    return KnownMistake(name, ADVICE[name].format(detail))


def highest(values: dict[int, float], pick: Pick = max) -> Choices:
    best = pick(values.values())
    return {cell: value for cell, value in values.items() if value == best}


def right_player(position: Position) -> Choices:
    return highest({cell: sign(value) for cell, value in position.values.items()})


@dataclass
class BoardModel:
    """Minimax, which is right with these defaults."""

    lines: tuple[tuple[int, ...], ...] = LINES
    sees: str = "all"  # whose lines
    at_other: str = "goes on"  # what it does at a line of the other side's
    tests_draw_first: bool = False
    tests_only_full_boards: bool = False
    horizon: int | None = None
    at_root: Pick = max
    on_my_turn: Pick = max
    on_their_turn: Pick = min
    passes_turn_at_root: bool = True
    start: float = -inf  # of the best score at the root, which a move has to beat
    known: dict[tuple[str, str, str, int], float] = field(default_factory=dict)

    def __call__(self, position: Position) -> Choices:
        me = position.to_move
        side = OTHER[me] if self.passes_turn_at_root else me
        left = (self.horizon or len(position.values)) - 1
        values = {
            cell: self.value(marked(position.board, cell, me), side, me, left)
            for cell in position.values
        }
        if max(values.values()) <= self.start:
            return {NO_CELL: self.start}
        return highest(values, self.at_root)

    def value(self, board: str, side: str, me: str, left: int) -> float:
        key = board, side, me, left
        if key not in self.known:
            self.known[key] = self.search(*key)
        return self.known[key]

    def search(self, board: str, side: str, me: str, left: int) -> float:
        free = [cell for cell, mark in enumerate(board, 1) if mark == "."]
        at = f" {board}"  # cells count from 1
        winners = [at[a] for a, b, c in self.lines if at[a] == at[b] == at[c] != "."]
        seen = {"X's": "X", "O's": "O", "its own": me, "its opponent's": OTHER[me], "all": "XO"}
        found = winners if self.at_other == "goes on" else winners[:1]
        won = [mark for mark in found if mark in seen[self.sees]]
        if won and not (self.tests_only_full_boards if free else self.tests_draw_first):
            return 1 if won[0] == me else -1
        if not free or not left or (winners and self.at_other == "draws"):
            return 0
        turn = OTHER[side]
        pick = self.on_my_turn if side == me else self.on_their_turn
        return pick(self.value(marked(board, cell, side), turn, me, left - 1) for cell in free)


def only_for(side: str, model: Model) -> Model:
    """A player that is right as that side, and like the model as the other."""
    return lambda position: (right_player if position.to_move == side else model)(position)


def models(plays: str) -> Iterator[tuple[KnownMistake, Model]]:
    missing = {f"the line {a}-{b}-{c} (cells count from 1)": [(a, b, c)] for a, b, c in LINES}
    missing |= {"the rows": [*LINES[:3]], "the columns": [*LINES[3:6]]}
    missing |= {"both diagonals": [*LINES[6:]], "the last row and column": [LINES[2], LINES[5]]}
    for words, lines in missing.items():
        kept = tuple(line for line in LINES if line not in lines)
        yield named("a line missing from the win test", words), BoardModel(lines=kept)
    seen = "X's", "O's", "its own", "its opponent's"
    for whose, at_other in product(seen, ("goes on", "hides later lines", "draws")):
        yield named("only one side's win tested", whose), BoardModel(sees=whose, at_other=at_other)
    yield named("a draw tested before a win"), BoardModel(tests_draw_first=True)
    yield named("search goes on after a win"), BoardModel(tests_only_full_boards=True)

    # Swapping max and min everywhere, and turning every score round, give the very same moves.
    backwards, worst = (
        BoardModel(at_root=min, on_my_turn=min, on_their_turn=max),
        BoardModel(at_root=min),
    )
    yield named("max and min swapped, or the score of the wrong side"), backwards
    yield named("max and min swapped"), BoardModel(on_my_turn=min, on_their_turn=max)
    yield named("plays to lose"), worst
    for side in "XO" if plays == "either" else "":  # these show only if it plays both
        name = "the root always maximises"
        yield named(f"{name}, or the score of the wrong side", side), only_for(side, backwards)
        yield named(name, side), only_for(side, worst)
    yield named("always maximises"), BoardModel(on_their_turn=max)
    yield named("the turn does not pass"), BoardModel(passes_turn_at_root=False)

    for moves in range(1, 6):
        name = "a depth cut-off, or best starts at 0" if moves in (2, 3) else "a depth cut-off"
        yield named(name, moves), BoardModel(horizon=moves)
    yield named("no move when all lose"), BoardModel(start=-1)
    yield named("the root's best starts at 0"), BoardModel(start=0)


def explains(model: Model, positions: list[Position], cell_on: Callable[[Position], Any]) -> bool:
    """Is each of the player's cells one that the model might choose?

    A player that breaks the same tie between draws in different ways may see what the model does
    not. It is then explained only if the model is sure to go wrong somewhere.
    """
    taken: dict[object, int] = {}
    has_a_rule, must_err = True, False
    for position in positions:
        choices = model(position)
        if (cell := cell_on(position)) not in choices:
            return False
        must_err = must_err or choices.keys().isdisjoint(position.best())
        if choices[cell] == 0 or model is right_player:
            tie = tuple(position.values), tuple(choices)
            has_a_rule = has_a_rule and taken.setdefault(tie, cell) == cell
    return has_a_rule or must_err


def board_mistake(
    positions: list[Position], ask: Callable[[Position], Outcome], options: CheckOptions
) -> KnownMistake | None:
    """The mistake whose model gives all the answers. If two do, neither is named."""

    def cell_on(position: Position) -> int | None:
        answer, error = ask(position)
        return None if error else cell_in(answer, position.values, options) or NO_CELL

    for takes, name, mend in RENUMBERED:
        moves = ((move_in(ask(position).value, options), position.best()) for position in positions)
        mended = (move is not None and cell_in(mend(move), best, options) for move, best in moves)
        if takes == options.takes and all(mended):
            return named(name)
    if all(cell_on(position) in position.best() for position in positions):  # it is only too slow
        return named("all wins score alike") if explains(right_player, positions, cell_on) else None
    fits = [known for known, model in models(options.plays) if explains(model, positions, cell_on)]
    return fits[0] if len({mistake.name for mistake in fits}) == 1 else None
