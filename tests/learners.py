"""Right and wrong searches of trees, written as learners write them, for testing `check`."""

import functools
import json
import math
import sys
from decimal import Decimal
from fractions import Fraction
from math import inf

import numpy as np


def looping(bug=""):
    def minimax(node, is_max=bug != "swapped"):
        if not isinstance(node, list):
            return {"int": int(node), "negated": -node}.get(bug, node)
        best = -inf if is_max else inf
        if bug == "zero" or (bug == "max zero" and is_max):
            best = 0
        if bug == "starts":
            best = -best
        for child in {"binary": node[:2], "short": node[:-1]}.get(bug, node):
            value = minimax(child, is_max if bug == "no flip" else not is_max)
            best = value if bug == "overwrite" else max(best, value) if is_max else min(best, value)
            if bug == "early return":
                return best
        if bug != "no return":
            return best

    return minimax


def comprehension(node, turn=0):
    print("visiting", node)
    if type(node) is not list:
        return node
    return (max, min)[turn]([comprehension(child, 1 - turn) for child in node])


def max_value(node):
    return max(map(min_value, node)) if isinstance(node, list) else node


def min_value(node):
    return min(map(max_value, node)) if isinstance(node, list) else node


def textbook(tree):
    """A pair of functions that test for a cut before they move their own bound."""

    def max_value(state, a, b):
        if not isinstance(state, list):
            return state
        v = -inf
        for successor in state:
            v = max(v, min_value(successor, a, b))
            if v > b:
                return v
            a = max(a, v)
        return v

    def min_value(state, a, b):
        if not isinstance(state, list):
            return state
        v = inf
        for successor in state:
            v = min(v, max_value(successor, a, b))
            if v < a:
                return v
            b = min(b, v)
        return v

    return max_value(tree, -inf, inf)


def negamax(node, color=1, alpha=-inf, beta=inf, signed=True):
    if isinstance(node, int | float):
        return color * node if signed else node
    best = -inf
    for child in node:
        best = max(best, -negamax(child, -color, -beta, -max(alpha, best), signed))
        if best >= beta:
            break
    return best


def fail_hard(node, alpha=-1000, beta=1000, is_max=True):
    if type(node) in (int, float):
        return node
    for child in node:
        value = fail_hard(child, alpha, beta, not is_max)
        if is_max and value >= beta:
            return beta
        if not is_max and value <= alpha:
            return alpha
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
    return alpha if is_max else beta


def strict_fail_hard(node, is_max=True, alpha=-inf, beta=inf):
    if not isinstance(node, list):
        return node
    for child in node:
        value = strict_fail_hard(child, not is_max, alpha, beta)
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
        if alpha > beta:
            break
    return alpha if is_max else beta


def pruning(bug=""):
    def alphabeta(node, alpha=-inf, beta=inf, is_max=True):
        if not isinstance(node, list | tuple):
            return node
        best = -inf if is_max else inf
        for child in node:
            window = (
                ((best, inf) if is_max else (-inf, best)) if bug == "shallow" else (alpha, beta)
            )
            value = alphabeta(child, *(window[::-1] if bug == "crossed" else window), not is_max)
            if is_max:
                best = max(best, value)
                alpha = value if bug in ("alpha", "both") else max(alpha, best)
            else:
                best = min(best, value)
                beta = value if bug in ("beta", "both") else min(beta, best)
            if bug == ("no beta" if is_max else "no alpha"):
                continue
            if {"strict": alpha > beta, "reversed": alpha < beta}.get(bug, alpha >= beta):
                break
        return best

    def fresh_at_root(tree):
        return max(alphabeta(child, -inf, inf, False) for child in tree)

    return fresh_at_root if bug == "root" else alphabeta


class SharedBounds:
    """One α and one β for the whole search, so a bound found deep down leaks upward."""

    def __call__(self, tree):
        self.alpha, self.beta = -inf, inf
        return self.search(tree, True)

    def search(self, node, is_max):
        if not isinstance(node, list):
            return node
        values = []
        for child in node:
            values.append(self.search(child, not is_max))
            if is_max:
                self.alpha = max(self.alpha, values[-1])
            else:
                self.beta = min(self.beta, values[-1])
            if self.alpha >= self.beta:
                break
        return max(values) if is_max else min(values)


def classic(bug=""):
    def height(n):
        return 0 if n == 1 else 1 + height(n // 2)

    def minimax(depth, is_max, scores, index, h):
        if depth == h:
            return scores[index]
        left = minimax(depth + 1, not is_max, scores, index * 2, h)
        right = minimax(depth + 1, not is_max, scores, index * 2 + (bug != "same child"), h)
        return max(left, right) if is_max else min(left, right)

    return lambda scores: minimax(0, bug != "swapped", scores, 0, height(len(scores)))


def eight_leaves(values, depth=0, index=0, maximizing=True, alpha=-1000, beta=1000):
    if depth == 3:
        return values[index]
    best = -1000 if maximizing else 1000
    for i in range(2):
        val = eight_leaves(values, depth + 1, index * 2 + i, not maximizing, alpha, beta)
        best = max(best, val) if maximizing else min(best, val)
        alpha, beta = (max(alpha, best), beta) if maximizing else (alpha, min(beta, best))
        if beta <= alpha:
            break
    return best


def halves(scores, is_max=True):
    if len(scores) == 1:
        return scores[0]
    middle = int(2 ** (math.log2(len(scores)) - 1))
    return (max if is_max else min)(
        halves(scores[:middle], not is_max), halves(scores[middle:], not is_max)
    )


def by_levels(scores):
    level = np.array(scores, dtype=np.float32)
    while level.size > 1:
        pairs = level.reshape(-1, 2)
        level = pairs.max(axis=1) if int(np.log2(level.size)) % 2 else pairs.min(axis=1)
    return level[0]


class Node:
    def __init__(self, data):
        self.score = None if isinstance(data, list) else data
        self.children = []
        if self.score is None:
            self.grow(data)

    def grow(self, data):
        for item in data:
            self.children.append(Node(item))

    def value(self, is_max=True, pick=max):
        if not self.children:
            return self.score
        values = [child.value(not is_max, pick) for child in self.children]
        return max(values) if is_max else pick(values)


def with_objects(pick):
    def solve(tree):
        return Node(tree).value(pick=pick)

    return solve


def with_dicts(node, is_max=True, start=None):
    if not isinstance(node, list):
        return {"score": node, "move": None}
    best = {"score": -inf if is_max else inf if start is None else start, "move": None}
    for move, child in enumerate(node):
        score = with_dicts(child, not is_max, start)["score"]
        if score > best["score"] if is_max else score < best["score"]:
            best = {"score": score, "move": move}
    return best


def limited(node, depth=3, is_max=True):
    if not isinstance(node, list):
        return node
    if depth == 0:
        return 0
    return (max if is_max else min)(limited(child, depth - 1, not is_max) for child in node)


def helper(node, is_max):
    if not isinstance(node, list):
        return node
    return (max if is_max else min)(helper(child, not is_max) for child in node)


def count_leaves(node):
    return sum(count_leaves(child) for child in node) if isinstance(node, list) else 1


def root_starts_at_zero(tree):
    print(count_leaves(tree), "leaves")
    best = 0
    for child in tree:
        best = max(best, helper(child, False))
    return best


def root_passes_no_turn(tree):
    return max([helper(child, True) for child in tree])


def frozen(tree):
    return tuple(map(frozen, tree)) if isinstance(tree, list) else tree


@functools.cache
def remembered(node, is_max):
    if not isinstance(node, tuple):
        return node
    return (max if is_max else min)(remembered(child, not is_max) for child in node)


def keyed_by_text(with_turn):
    seen = {}

    def minimax(node, is_max=True):
        if not isinstance(node, list):
            return node
        key = json.dumps([node, with_turn and is_max])
        if key not in seen:
            seen[key] = (max if is_max else min)([minimax(child, not is_max) for child in node])
        return seen[key]

    return minimax


record = -inf


def global_best(tree):
    global record
    for child in tree:
        record = max(record, helper(child, False))
    return record


def bottomless(node):
    return bottomless(node)


def out_of_range(node, is_max=True):
    if not isinstance(node, list):
        return node
    return (max if is_max else min)(
        out_of_range(node[0], not is_max), out_of_range(node[1], not is_max)
    )


def whole_numbers_only(node, is_max=True):
    if isinstance(node, int):
        return node
    return (max if is_max else min)([whole_numbers_only(child, not is_max) for child in node])


def cut_at_the_top(is_leaf=lambda node: not isinstance(node, list), calls_first=False):
    """It has taken the next child, or even searched it, by the time that it tests for the cut."""

    def search(node, alpha=-inf, beta=inf, is_max=True):
        if is_leaf(node):
            return node
        values = [-inf if is_max else inf]
        for child in node:
            value = search(child, alpha, beta, not is_max) if calls_first else None
            if alpha >= beta:
                continue
            values.append(value if calls_first else search(child, alpha, beta, not is_max))
            alpha, beta = (max(alpha, *values), beta) if is_max else (alpha, min(beta, *values))
        return max(values) if is_max else min(values)

    return search


def exact_negamax(node, color=1, alpha=-inf, beta=inf):
    if type(node) in (int, float):
        return color * node
    best = -inf
    for child in node:
        if best >= beta:
            break
        best = max(best, -exact_negamax(child, -color, -beta, -max(alpha, best)))
    return best


def peeks_at_exact_types(node, is_max=True):
    values = [c if type(c) in (int, float) else peeks_at_exact_types(c, not is_max) for c in node]
    return max(values) if is_max else min(values)


def never_cuts_at_max(strict, hard):
    def search(node, alpha=-inf, beta=inf, is_max=True):
        if not isinstance(node, list):
            return node
        values, low, high = [], alpha, beta
        for child in node:
            values.append(search(child, alpha, beta, not is_max))
            alpha, beta = (max(alpha, *values), beta) if is_max else (alpha, min(beta, *values))
            if not is_max and (alpha > beta if strict else alpha >= beta):
                break
        best = max(values) if is_max else min(values)
        return min(max(best, low), high) if hard else best

    return search


def unusual_names(node, floor=-inf, ceiling=inf, is_max=True):
    """Its bounds are right, but MAX's best starts at 0 below the root."""
    if not isinstance(node, list):
        return node
    best = (-inf if ceiling == inf else 0) if is_max else inf
    for child in node:
        value = unusual_names(child, floor, ceiling, not is_max)
        best = max(best, value) if is_max else min(best, value)
        floor, ceiling = (max(floor, best), ceiling) if is_max else (floor, min(ceiling, best))
        if floor >= ceiling:
            break
    return best


def min_for_good(node, is_max=True):
    if not isinstance(node, list):
        return node
    values = [min_for_good(child, False) for child in node]
    return max(values) if is_max else min(values)


def on_windows(tree):
    sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.buffer.write("α".encode(sys.stdout.encoding))
    return max_value(tree)


TREE, SCORES, PRUNES = {}, {"takes": "scores"}, {"prunes": True}
WHOLE = {"decimals": False}
cached_pruning = functools.cache(pruning())
RIGHT = {
    "loop": (looping(), TREE),
    "comprehension": (comprehension, TREE),
    "pair": (max_value, TREE),
    "objects": (with_objects(min), TREE),
    "dicts": (lambda tree: with_dicts(tree)["score"], TREE),
    "cache": (lambda tree: remembered(frozen(tree), True), TREE),
    "Decimal": (lambda tree: Decimal(str(max_value(tree))), TREE),
    "Fraction": (lambda tree: Fraction(max_value(tree)), TREE),
    "array with no axis": (lambda tree: np.array(max_value(tree)), TREE),
    "textbook": (textbook, PRUNES),
    "negamax": (negamax, PRUNES),
    "fail-hard": (fail_hard, PRUNES),
    "fail-hard, strict ties": (strict_fail_hard, PRUNES),
    "fail-soft": (pruning(), PRUNES),
    "fail-soft, strict ties": (pruning("strict"), PRUNES),
    "pruning behind a cache": (lambda tree: cached_pruning(frozen(tree)), PRUNES),
    "reconfigures its output": (on_windows, TREE),
    "whole numbers": (whole_numbers_only, WHOLE),
    "cut at the top": (cut_at_the_top(), PRUNES),
    "cut at the top, any int": (cut_at_the_top(lambda n: isinstance(n, int)), PRUNES | WHOLE),
    "cut at the top, just int": (cut_at_the_top(lambda n: type(n) is int), PRUNES | WHOLE),
    "cut at the top, negamax": (exact_negamax, PRUNES),
    "classic": (classic(), SCORES),
    "halves": (halves, SCORES),
    "NumPy": (by_levels, SCORES),
    "eight leaves": (eight_leaves, SCORES | PRUNES | {"height": 3}),
}
WRONG = {  # each with the mistake that must be named, or "" where none may be
    "swapped": (looping("swapped"), TREE, "players swapped"),
    "no flip": (looping("no flip"), TREE, "always maximises"),
    "early return": (looping("early return"), TREE, "first child only"),
    "overwrite": (looping("overwrite"), TREE, "last child only"),
    "binary": (looping("binary"), TREE, "two children only"),
    "short": (looping("short"), TREE, "last child missed"),
    "zero": (looping("zero"), TREE, "best starts at 0"),
    "max zero": (looping("max zero"), TREE, "MAX starts at 0"),
    "starts": (looping("starts"), TREE, ""),
    "int": (looping("int"), TREE, "decimals dropped"),
    "negated": (looping("negated"), TREE, "the score of the wrong side"),
    "no return": (looping("no return"), TREE, ""),
    "unsigned": (lambda tree: negamax(tree, signed=False), TREE, "negamax leaf sign"),
    "reversed cut": (pruning("reversed"), TREE, "first child only"),
    "crossed window": (pruning("crossed"), TREE, ""),
    "shared bounds": (SharedBounds(), TREE, ""),
    "objects": (with_objects(max), TREE, "always maximises"),
    "averages": (with_objects(np.mean), TREE, ""),
    "dicts": (lambda tree: with_dicts(tree, start=0)["score"], TREE, "MIN starts at 0"),
    "a dict for an answer": (with_dicts, TREE, ""),
    "limited": (limited, TREE, "a depth cut-off"),
    "root zero": (root_starts_at_zero, TREE, "MAX starts at 0"),
    "root passes no turn": (root_passes_no_turn, TREE, ""),
    "key without the turn": (keyed_by_text(False), TREE, ""),
    "global best": (global_best, TREE, ""),
    "constant": (lambda tree: 1, TREE, ""),
    "bottomless": (bottomless, TREE, ""),
    "out of range": (out_of_range, TREE, ""),
    "whole numbers only": (whole_numbers_only, TREE, ""),
    "always MIN": (lambda tree: min_for_good(tree, False), TREE, "always minimises"),
    "MIN for good": (min_for_good, TREE, ""),
    "unusual names": (unusual_names, TREE, ""),
    "spoiled by its caller": (lambda tree: abs(max_value(tree)), TREE, ""),
    "classic swapped": (classic("swapped"), SCORES, "players swapped"),
    "same child": (classic("same child"), SCORES, "first child only"),
    "stops at depth 3": (lambda s: halves(s) if len(s) <= 8 else 0, SCORES, "a depth cut-off"),
    "never prunes": (looping(), PRUNES, "no pruning"),
    "never prunes, cached": (lambda tree: remembered(frozen(tree), True), PRUNES, "no pruning"),
    "never prunes, keyed by text": (keyed_by_text(True), PRUNES, "no pruning"),
    "classic never prunes": (classic(), SCORES | PRUNES, "no pruning"),
    "calls, then cuts": (cut_at_the_top(calls_first=True), PRUNES, "no pruning"),
    "never prunes, whole": (whole_numbers_only, PRUNES | WHOLE, "no pruning"),
    "never prunes, peeks": (peeks_at_exact_types, PRUNES, "no pruning"),
    "root": (pruning("root"), PRUNES, "α not carried between root moves"),
    "shallow": (pruning("shallow"), PRUNES, "no deep cutoffs"),
    "no beta": (pruning("no beta"), PRUNES, "no cuts at MAX"),
    "no beta, strict and fail-hard": (never_cuts_at_max(True, True), PRUNES, "no cuts at MAX"),
    "no alpha": (pruning("no alpha"), PRUNES, "no cuts at MIN"),
    "beta": (pruning("beta"), PRUNES, "β overwritten"),
    "alpha": (pruning("alpha"), PRUNES, "α overwritten"),
    "both": (pruning("both"), PRUNES, "α and β overwritten"),
}
