"""Minimax and alpha-beta. This is the one search: every picture and every answer comes from it.

It is the listing beside the picture, but for one thing. A call returns its value inside a `Call`,
together with the calls that it made, and the dry run steps through that record afterwards.
"""

from collections.abc import Callable
from math import inf

from ..games.protocol import CHANCE, MAX, MIN, Game, Moves, odds_of
from .averages import Average
from .calls import Call, ChanceCall, Guess
from .options import Problem


class Minimax:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        # `Search`, in search.py, puts a table between a call and the next, and checks the scores.
        self.visit: Callable[[Game, float, float, int], Call] = self.minimax
        self.leaf: Callable[[float], Call] = Call
        self.guess: Callable[[float], Call] = Guess

    def minimax(self, node: Game, alpha: float, beta: float, depth: int) -> Call:
        """The value of a node. Outside the window from alpha to beta, it may be only a bound."""
        problem = self.problem
        moves = tuple(node.moves())
        if not moves:
            return self.leaf(node.score(problem.max_player))
        if depth == problem.limit:
            return self.guess(problem.evaluate(node))
        moves = self.expand(node, moves, depth)
        if node.to_move == CHANCE:
            return self.average(node, moves, alpha, beta, depth)

        is_max = node.to_move == problem.max_player
        best = -inf if is_max else inf
        children, prunes = [], problem.prunes
        for move in moves:
            child = self.visit(node.play(move), alpha, beta, depth + 1)
            children.append(child)
            value = child.value
            if is_max:
                if value > best:
                    best = value
                if prunes and best > alpha:
                    alpha = best
            else:
                if value < best:
                    best = value
                if prunes and best < beta:
                    beta = best
            if prunes and (alpha > beta or (alpha == beta and problem.cut_on_equal)):
                break
        return Call(best, MAX if is_max else MIN, moves, children)

    def average(self, node: Game, moves: Moves, alpha: float, beta: float, depth: int) -> Call:
        """A chance node. If scores have bounds, it stops once no outcome left can matter."""
        problem, odds = self.problem, odds_of(node, moves)
        average = Average(problem)
        children = []
        for move, probability in zip(moves, odds, strict=True):
            window = average.window(probability, alpha, beta)
            child = self.visit(node.play(move), *window, depth + 1)
            children.append(child)
            average.add(probability, child.value)
            if problem.prunes and problem.cuts(alpha, average.most):
                return ChanceCall(average.most, moves, children, odds)
            if problem.prunes and problem.cuts(average.least, beta):
                return ChanceCall(average.least, moves, children, odds)
        return ChanceCall(average.total, moves, children, odds)

    def expand(self, node: Game, moves: Moves, depth: int) -> Moves:
        """The moves in the order to try them."""
        return moves
