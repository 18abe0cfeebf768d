"""The known mistakes of tic-tac-toe players, and which of them explains a player's answers."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

from ..games.tictactoe import LINES, OTHER
from .board_models import (
    NO_CELL,
    Choices,
    Model,
    Player,
    leaves_marks,
    only_as,
    returns_moves,
    right_player,
    trusts_bounds,
)
from .boards import Position, cell_in, move_in
from .options import Options
from .report import Mistake

Models = Iterator[tuple[Model, str, str]]  # each with its name and advice
Cells = dict[Position, int]  # what a player chose
BOTH = (True, False)
NO_HURRY = Mistake(
    "all wins score alike",
    "a late win scores as an early one does. Take the depth off a win, and add it to a loss.",
)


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
    readings: dict[Mistake, Callable[[Any], object]] = {
        Mistake(
            "cells counted from 0", "cells are counted from 0. They are 1 to 9: add 1."
        ): lambda cell: cell + 1
    }
    if options.takes == "grid":
        readings = {
            Mistake(
                "rows counted from 1", "rows and columns are counted from 1. They are 0 to 2."
            ): lambda move: (move[0] - 1, move[1] - 1),
            Mistake(
                "row and column swapped", "it gives (column, row). The row comes first."
            ): lambda move: move[::-1],
        }
    moves = {position: move_in(answer, options) for position, answer in answers.items()}
    for mistake, read in readings.items():
        if None not in moves.values() and all(
            cell_in(read(move), position, options) in position.best()
            for position, move in moves.items()
        ):
            return mistake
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
            return math.inf
    if is_blind(cells, choices, fast_wins) and (uses_chance or has_a_tie_rule(cells, choices)):
        return sum(math.log(len(tied)) for tied in choices.values())
    return math.inf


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
        return NO_HURRY if fit < math.inf else None
    models = [*faults_in_the_win_test(), *faults_in_the_sides(options.plays)]
    models += faults_in_the_search()
    if left_marks:
        models += faults_in_undoing()
    fits = [(looseness(model, cells, uses_chance), Mistake(*words)) for model, *words in models]
    least = min(fit for fit, _ in fits)
    closest = [mistake for fit, mistake in fits if fit == least < math.inf]
    return closest[0] if len({mistake.name for mistake in closest}) == 1 else None
