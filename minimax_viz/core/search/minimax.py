"""Minimax and alpha-beta. This is the one search: every picture and every answer comes from it.

It is the textbook's function, but for one thing. A call returns its value inside a `Call`, with
the calls that it made and their windows, and the dry run steps through that record afterwards.
"""

from math import inf

from ..games.protocol import CHANCE, MAX, MIN, Game, Moves, odds_of
from .averages import Average
from .calls import Call, ChanceCall, Guess, Leaves, Window
from .options import Problem

NO_WINDOWS: list[Window] = []  # plain minimax has none


class Minimax:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.leaves = Leaves(Call, problem)  # the record of a leaf, by its score
        self.guesses = Leaves(Guess, problem)

    def minimax(self, node: Game, alpha: float, beta: float, depth: int) -> Call:
        """The value of a node. Outside the window from alpha to beta, it may be only a bound."""
        problem = self.problem
        moves = tuple(node.moves())
        if not moves:
            return self.leaves[node.score(problem.max_player)]
        if depth == problem.limit:
            return self.guesses[problem.evaluate(node)]
        moves = self.expand(node, moves, depth)
        if node.to_move == CHANCE:
            return self.average(node, moves, alpha, beta, depth)

        is_max = node.to_move == problem.max_player
        best = -inf if is_max else inf
        children, prunes, window = [], problem.prunes, (alpha, beta)
        windows = [window] if prunes else NO_WINDOWS
        for move in moves:
            child = self.minimax(node.play(move), alpha, beta, depth + 1)
            children.append(child)
            value = child.value
            if is_max:
                if value > best:
                    best = value
                    if prunes and best > alpha:
                        alpha = best
                        window = alpha, beta
            elif value < best:
                best = value
                if prunes and best < beta:
                    beta = best
                    window = alpha, beta
            if prunes:
                windows.append(window)
                if alpha >= beta and (problem.cut_on_equal or alpha > beta):
                    break
        return Call(best, MAX if is_max else MIN, moves, children, windows)

    def average(self, node: Game, moves: Moves, alpha: float, beta: float, depth: int) -> Call:
        """The value of a chance node. Alpha-beta stops once no outcome that is left can matter."""
        problem, odds = self.problem, odds_of(node, moves)
        average = Average(problem, odds)
        children, windows = [], []
        for move in moves:
            window = average.window(alpha, beta)
            child = self.minimax(node.play(move), *window, depth + 1)
            children.append(child)
            windows.append(window)
            average.add(child.value)
            can_cut = problem.prunes and len(children) < len(moves)
            if can_cut and problem.cuts(alpha, average.most):
                return ChanceCall(average.most, moves, children, windows, odds)
            if can_cut and problem.cuts(average.least, beta):
                return ChanceCall(average.least, moves, children, windows, odds)
        return ChanceCall(average.total, moves, children, windows, odds)

    def expand(self, node: Game, moves: Moves, depth: int) -> Moves:
        """The moves in the order to try them."""
        return moves
