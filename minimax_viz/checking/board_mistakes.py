"""Models of known mistakes in a tic-tac-toe player, and which of them explains its answers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from math import inf, log
from typing import Any

from ..games.tictactoe import LINES, OTHER
from .boards import Line, Position, cell_in, free_cells, marked, move_in, sign, winners
from .options import Options
from .report import Mistake

Choices = dict[int, float]  # the cells that it might choose, with the score that it gives them
Model = Callable[[Position], Choices]
Pick = Callable[..., float]  # max or min
Models = Iterator[tuple[Model, str, str]]  # each with its name and advice
Cells = dict[Position, int]  # what a player chose

NO_CELL = 0  # stands for an answer that names no free cell
BOTH = (True, False)
NO_HURRY = Mistake(
    "all wins score alike",
    "a late win scores as an early one does. Take the depth off a win, and add it to a loss.",
)


def highest(values: dict[int, float], pick: Pick = max) -> Choices:
    best = pick(values.values())
    return {cell: value for cell, value in values.items() if value == best}


def right_player(position: Position) -> Choices:
    return highest({cell: sign(value) for cell, value in position.values.items()})


def score(board: str, me: str) -> int | None:
    """The score of a finished game, by the first line found."""
    if won := winners(board):
        return 1 if won[0] == me else -1
    return None if "." in board else 0


@dataclass
class Player:
    """Minimax, which is right with these defaults."""

    lines: tuple[Line, ...] = LINES
    sees: Callable[[str, str], bool] = lambda _winner, _me: True
    stops_at_first_line: bool = False  # even at a line that it does not see
    takes_unseen_for_draw: bool = False
    tests_draw_first: bool = False
    tests_only_full_boards: bool = False
    prefers: str = ""  # the winner whose line is found first, if both have one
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
        free = free_cells(board)
        lines = winners(board, self.lines)[: 1 if self.stops_at_first_line else None]
        won = [mark for mark in lines if self.sees(mark, me)]
        is_missed = self.tests_only_full_boards if free else self.tests_draw_first
        if won and not is_missed:
            winner = self.prefers if self.prefers in won else won[0]
            return 1 if winner == me else -1
        if not free or not left or (lines and self.takes_unseen_for_draw):
            return 0
        turn = OTHER[side]
        pick = self.on_my_turn if side == me else self.on_their_turn
        return pick(self.value(marked(board, cell, side), turn, me, left - 1) for cell in free)


def only_as(side: str, model: Model) -> Model:
    """A player that is right, except when it plays that side."""
    return lambda position: model(position) if position.to_move == side else right_player(position)


def leaves_marks(position: Position, at_root: bool, below: bool, lists_first: bool) -> Choices:
    """A player that does not take its moves back. It may list the free cells before it loops."""
    board, me = list(position.board), position.to_move

    def values(side: str, leaves: bool) -> dict[int, float]:
        found: dict[int, float] = {}
        for cell in free_cells("".join(board)):
            if lists_first or board[cell - 1] == ".":
                board[cell - 1] = side
                ended = score("".join(board), me)
                pick = min if side == me else max
                found[cell] = pick(values(OTHER[side], below).values()) if ended is None else ended
                if not leaves:
                    board[cell - 1] = "."
        return found

    return highest(values(me, at_root))


def returns_moves(position: Position, win: int, first_cell: int) -> Choices:
    """A player whose recursion hands up its best cell, which the caller takes for a score."""
    me = position.to_move

    def best_cells(board: str, side: str) -> Choices:
        values: dict[int, float] = {}
        for cell in free_cells(board):
            after = marked(board, cell, side)
            if (ended := score(after, me)) is None:
                values[cell] = min(best_cells(after, OTHER[side])) - 1 + first_cell
            else:
                values[cell] = win * ended
        return highest(values, max if side == me else min)

    return best_cells(position.board, me)


def trusts_bounds(position: Position, caches: bool, keeps_alpha: bool, hard: bool) -> Choices:
    """An alpha-beta that takes a bound for a value: in its cache, or else in a tie at the root."""
    table: dict[str, float] = {}

    def negamax(board: str, side: str, alpha: float, beta: float) -> float:
        if caches and board in table:
            return table[board]
        if (ended := score(board, side)) is not None:
            return ended
        best = alpha if hard else -inf
        for cell in free_cells(board):
            after = marked(board, cell, side)
            best = max(best, -negamax(after, OTHER[side], -beta, -max(alpha, best)))
            if best >= beta:
                break
        table[board] = min(best, beta) if hard else best
        return table[board]

    me, values = position.to_move, dict[int, float]()
    for cell in position.values:
        alpha = max(values.values(), default=-inf) if keeps_alpha else -inf
        values[cell] = -negamax(marked(position.board, cell, me), OTHER[me], -inf, -alpha)
    chosen = min(highest(values)) if caches else max(highest(values))
    return {chosen: values[chosen]}


def faults_in_the_win_test() -> Models:
    groups = {
        f"the line {a}-{b}-{c} (cells are 1 to 9, row by row)": [(a, b, c)] for a, b, c in LINES
    }
    groups |= {"the rows": [*LINES[:3]], "the columns": [*LINES[3:6]]}
    groups |= {"both diagonals": [*LINES[6:]], "the last row and column": [LINES[2], LINES[5]]}
    for words, missing in groups.items():
        yield (
            Player(lines=tuple(line for line in LINES if line not in missing)),
            "a line missing from the win test",
            f"the win test misses {words}.",
        )
    seen: dict[str, Callable[[str, str], bool]] = {
        "X's wins": lambda winner, _me: winner == "X",
        "O's wins": lambda winner, _me: winner == "O",
        "its own wins": lambda winner, me: winner == me,
        "its opponent's wins": lambda winner, me: winner != me,
    }
    for (words, sees), first, draw in product(seen.items(), BOTH, BOTH):
        yield (
            Player(sees=sees, stops_at_first_line=first, takes_unseen_for_draw=draw),
            "only one side's win tested",
            f"it plays as if only {words} differed from a draw. Are both sides' lines scored?",
        )
    yield (
        Player(tests_draw_first=True),
        "a draw tested before a win",
        "a draw is tested before a win, so a ninth-move line scores 0.",
    )
    for side in ("", "X", "O"):
        yield (
            Player(tests_only_full_boards=True, prefers=side),
            "search goes on after a win",
            "the search goes on after a win. Test for a line first.",
        )


def faults_in_the_sides(plays: str) -> Models:
    # Swapping max and min everywhere, and turning every score round, give the very same moves.
    backwards = Player(at_root=min, on_my_turn=min, on_their_turn=max)
    yield (
        backwards,
        "max and min swapped, or the score of the wrong side",
        "it plays as if three in a row lost. Either max and min are swapped, or a win is scored "
        "for the wrong side.",
    )
    yield (
        Player(on_my_turn=min, on_their_turn=max),
        "max and min swapped",
        "below the root, max and min are swapped: each side takes what is best for the other.",
    )
    worst = Player(at_root=min)
    yield worst, "plays to lose", "it always picks the worst move. Is the root's test reversed?"
    for side in "XO" if plays == "either" else "":  # these show only if it plays both
        yield (
            only_as(side, backwards),
            "the root always maximises, or the score of the wrong side",
            f"as {side} it plays to make {OTHER[side]} win. Either the root always maximises "
            f"{OTHER[side]}'s score, or a win is scored for {OTHER[side]} whoever plays.",
        )
        yield (
            only_as(side, worst),
            "the root always maximises",
            f"the root always takes what is best for {OTHER[side]}, even when {side} is to move.",
        )
    yield (
        Player(on_their_turn=max),
        "always maximises",
        "every level takes the highest score, as if the opponent helped.",
    )
    yield (
        Player(passes_turn_at_root=False),
        "the turn does not pass",
        "after its own move, it searches as if it were to move again.",
    )


def faults_in_the_search() -> Models:
    yield (
        Player(horizon=2),  # a best that starts at 0 hides all that lies deeper
        "a depth cut-off, or best starts at 0",
        "it sees only its own move and the reply. Either it looks no further, or each best score "
        "starts at 0.",
    )
    for moves in (1, 3, 4, 5):
        yield (
            Player(horizon=moves),
            "a depth cut-off",
            f"it plays like a search that stops at depth {moves}. Search to the end of the game.",
        )
    yield (
        Player(start=-1),
        "no move when all lose",
        "no move is chosen when all lose. Start the best score below a loss.",
    )
    yield (
        Player(start=0),
        "the root's best starts at 0",
        "no move is chosen unless one wins. Start the best score below a loss.",
    )
    for win, first_cell in product((1, 10), (0, 1)):
        yield (
            partial(returns_moves, win=win, first_cell=first_cell),
            "a move returned for a score",
            "the recursion returns a move where a score is due.",
        )
    for keeps_alpha, hard in product(BOTH, BOTH):
        yield (
            partial(trusts_bounds, caches=True, keeps_alpha=keeps_alpha, hard=hard),
            "bounds cached as exact",
            "a bound is cached as if exact. Store whether it is ≥, ≤ or exact.",
        )
    yield (
        # Fail-hard, this slip just takes the last free cell, as many other slips do.
        partial(trusts_bounds, caches=False, keeps_alpha=True, hard=False),
        "a tied bound chosen at the root",
        "a move that only equals α may be worse. Use >.",
    )


def faults_in_undoing() -> Models:
    for (at_root, below), first in product([(True, True), (True, False), (False, True)], BOTH):
        yield (
            partial(leaves_marks, at_root=at_root, below=below, lists_first=first),
            "a move not undone",
            "a move is not undone. Empty the cell again after each call, or play on a copy.",
        )


def misnumbering(answers: dict[Position, object], options: Options) -> Mistake | None:
    """The other way to number cells under which every answer is right."""
    moves = {position: move_in(answer, options) for position, answer in answers.items()}

    def is_right_if(read: Callable[[Any], object]) -> bool:
        return all(
            move is not None and cell_in(read(move), position, options) in position.best()
            for position, move in moves.items()
        )

    if options.takes == "board" and is_right_if(lambda cell: cell + 1):
        return Mistake("cells counted from 0", "cells are counted from 0. They are 1 to 9: add 1.")
    if options.takes == "grid" and is_right_if(lambda move: (move[0] - 1, move[1] - 1)):
        return Mistake("rows counted from 1", "rows and columns count from 1. They are 0 to 2.")
    if options.takes == "grid" and is_right_if(lambda move: move[::-1]):
        return Mistake("row and column swapped", "it gives (column, row). The row comes first.")
    return None


def is_blind(cells: Cells, choices: dict[Position, Choices], fast_wins: bool) -> bool:
    """Could the player be breaking the model's ties with no knowledge of which cell is right?

    One that nearly always breaks them rightly, or wrongly, sees something that the model does not.
    """
    if any(all(cells[p] == pick(choices[p]) for p in cells) for pick in (min, max)):
        return True
    ties = right = by_chance = 0.0
    for position, cell in cells.items():
        best = position.best(fast_wins)
        chance = sum(choice in best for choice in choices[position]) / len(choices[position])
        if 0 < chance < 1:
            ties += 1
            right += cell in best
            by_chance += chance
    return right >= by_chance / 2 and ties - right >= (ties - by_chance) / 2


def has_a_tie_rule(cells: Cells, choices: dict[Position, Choices]) -> bool:
    """Given the same free cells and the same draws among them, does it always take the same one?

    Wins and losses are left out, since a player may tell those apart by their depth.
    """
    taken: dict[object, int] = {}
    for position, cell in cells.items():
        tie = tuple(position.values), tuple(choices[position])
        if choices[position][cell] == 0 and taken.setdefault(tie, cell) != cell:
            return False
    return True


def looseness(model: Model, cells: Cells, uses_chance: bool, fast_wins: bool = False) -> float:
    """How much choice the model leaves open, if it explains the answers; else infinity."""
    choices = {}
    for position, cell in cells.items():
        choices[position] = model(position)
        if cell not in choices[position]:
            return inf
    if is_blind(cells, choices, fast_wins) and (uses_chance or has_a_tie_rule(cells, choices)):
        return sum(log(len(tied)) for tied in choices.values())
    return inf


def board_mistake(
    answers: dict[Position, object], options: Options, left_marks: bool, uses_chance: bool
) -> Mistake | None:
    """The mistake whose model gives every one of the answers. Of several, the closest, if one is.

    Without undoing, a search may come down to taking the first free cell, as many others do. So
    that is named only if the function has also `left_marks` on a board that it was given.
    """
    if mistake := misnumbering(answers, options):
        return mistake
    cells = {p: cell_in(answer, p, options) or NO_CELL for p, answer in answers.items()}
    if all(cell in position.best() for position, cell in cells.items()):  # it is only too slow
        fit = looseness(right_player, cells, uses_chance, fast_wins=True)
        return NO_HURRY if fit < inf else None
    models = [*faults_in_the_win_test(), *faults_in_the_sides(options.plays)]
    models += faults_in_the_search()
    if left_marks:
        models += faults_in_undoing()
    fits = [(looseness(model, cells, uses_chance), Mistake(*words)) for model, *words in models]
    least = min(fit for fit, _ in fits)
    closest = [mistake for fit, mistake in fits if fit == least < inf]
    return closest[0] if len({mistake.name for mistake in closest}) == 1 else None
