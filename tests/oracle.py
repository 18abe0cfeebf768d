"""Plain, independent answers. Nothing here uses the package."""

import json
from fractions import Fraction
from functools import cache
from math import inf
from pathlib import Path
from typing import NamedTuple

from hypothesis import strategies as st

EIGHT = [1, 1, 2, -3, 5, 7, -2, -4]
KNOWN, TYPED = (
    json.loads((Path(__file__).parent / "cases" / name).read_text(encoding="utf-8"))
    for name in ("known_answers.json", "typed_input.json")
)
ROWS = ["012", "345", "678", "036", "147", "258", "048", "246"]


def trees(scores=None):
    """Uneven trees with many ties, at least two levels deep."""
    scores = st.integers(-3, 3) | st.sampled_from([inf, -inf, 0.5]) if scores is None else scores
    node = st.recursive(
        scores, lambda inner: st.lists(inner, min_size=1, max_size=4), max_leaves=14
    )
    inner = st.lists(node, min_size=1, max_size=4)
    return st.tuples(st.lists(node, max_size=2), inner, st.lists(node, max_size=2)).map(
        lambda parts: [*parts[0], parts[1], *parts[2]]
    )


def at(tree, path):
    return at(tree[path[0]], path[1:]) if path else tree


def leaf_paths(tree, path=()):
    if not isinstance(tree, list):
        return [path]
    return [leaf for n, child in enumerate(tree) for leaf in leaf_paths(child, (*path, n))]


def mirrored(tree):
    return [mirrored(child) for child in tree[::-1]] if isinstance(tree, list) else tree


def minimax(tree, is_max=True):
    if not isinstance(tree, list):
        return tree
    return (max if is_max else min)(minimax(child, not is_max) for child in tree)


def leaves_read(tree, is_max=True, on_equal=True):
    """Negamax, fail-hard where ties cut, unlike the package's own search."""
    read = []

    def go(node, sign, low, high, path):
        if not isinstance(node, list):
            read.append(path)
            return sign * node
        best = -inf
        for n, child in enumerate(node):
            best = max(best, -go(child, -sign, -high, -max(low, best), (*path, n)))
            if best > high or (on_equal and max(low, best) >= high):
                break
        return min(max(best, low), high) if on_equal else best

    go(tree, 1 if is_max else -1, -inf, inf, ())
    return read


def with_unread(tree, read, fill, path=()):
    if not isinstance(tree, list):
        return tree if path in read else fill
    return [with_unread(child, read, fill, (*path, n)) for n, child in enumerate(tree)]


def value_range(tree, read, path, is_max=True):
    """The least and the most that a node can be worth, given only the leaves read."""
    turn = is_max == (len(path) % 2 == 0)
    return tuple(minimax(at(with_unread(tree, read, x), path), turn) for x in (-inf, inf))


def winner(board):
    lines = {"".join(board[int(n)] for n in row) for row in ROWS}
    return "X" if "XXX" in lines else "O" if "OOO" in lines else None


def after(board, side):
    if winner(board):
        return {}
    return {n + 1: board[:n] + side + board[n + 1 :] for n in range(9) if board[n] == "."}


def other(side):
    return "O" if side == "X" else "X"


@cache
def board_value(board, side, made=None):
    """For the side to move. With `made`, the moves so far, faster wins score more."""
    if winner(board):
        return -(10 - (made or 0))
    values = move_values(board, side, made)
    return max(values.values()) if values else 0


def move_values(board, side, made=None):
    more = None if made is None else made + 1
    return {m: -board_value(b, other(side), more) for m, b in after(board, side).items()}


def positions(starter):
    level, side, found = {"." * 9}, starter, []
    while level:
        found += [(board, side) for board in sorted(level)]
        level, side = {b for board in level for b in after(board, side).values()}, other(side)
    return found


def by_path(graph, node=None, path=()):
    """{path: the node's attributes}."""
    node = graph.graph["root"] if node is None else node
    found = {path: graph.nodes[node]}
    for child, edge in graph[node].items():
        found |= by_path(graph, child, (*path, edge["move"]))
    return found


def nested(graph, node=None):
    node = graph.graph["root"] if node is None else node
    return [nested(graph, child) for child in graph[node]] or graph.nodes[node]["score"]


class Moment(NamedTuple):
    """One step of a search by hand, with the acting node's variables after it."""

    kind: str
    path: tuple
    alpha: float
    beta: float
    best: float | None


def moments(tree, prunes=True, on_equal=True, is_max=True):
    """Every step of the textbook's fail-soft alpha-beta, or of minimax."""
    log = []

    def go(node, path, is_max, alpha, beta):
        log.append(Moment("enter", path, alpha, beta, None))
        best, children = (None, node) if isinstance(node, list) else (node, [])
        for n, child in enumerate(children):
            value = go(child, (*path, n), not is_max, alpha, beta)
            best = value if best is None else max(best, value) if is_max else min(best, value)
            if prunes:
                alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
            log.append(Moment("take", path, alpha, beta, best))
            if prunes and n + 1 < len(node) and (alpha > beta or (on_equal and alpha == beta)):
                log.append(Moment("cut", path, alpha, beta, best))
                break
        log.append(Moment("return", path, alpha, beta, best))
        return best

    go(tree, (), is_max, -inf, inf)
    return log


def number(text):
    """A number as a picture or a sentence writes it."""
    return {"∞": inf, "-∞": -inf}.get(text) or float(Fraction(text))


def exact(tree, levels, depth=0):
    """Expectiminimax in fractions. `levels` is the cycle of players, and chance is uniform."""
    if not isinstance(tree, list):
        return tree if tree in (inf, -inf) else Fraction(str(tree))
    values = [exact(child, levels, depth + 1) for child in tree]
    player = levels[depth % len(levels)]
    return {"max": max, "min": min, "chance": lambda v: sum(v) / len(v)}[player](values)


def star_reads(tree, levels, bounds, on_equal=True):
    """The leaves that Ballard's Star1 reads. Fail-hard where ties cut, as he gives it."""
    read, (low, high) = [], bounds

    def closed(alpha, beta):
        return alpha > beta or (on_equal and alpha == beta)

    def go(node, path, alpha, beta):
        if not isinstance(node, list):
            read.append(path)
            return Fraction(str(node))
        player, n, values = levels[len(path) % len(levels)], len(node), []
        a, b = n * (alpha - high) + high, n * (beta - low) + low
        for index, child in enumerate(node):
            if player == "chance":
                value = go(child, (*path, index), max(a, low), min(b, high))
                rest = n - index - 1
                if closed(a, value):
                    return alpha if on_equal else (sum(values) + value + rest * high) / n
                if closed(value, b):
                    return beta if on_equal else (sum(values) + value + rest * low) / n
                a, b = a + high - value, b + low - value
            else:
                value = go(child, (*path, index), alpha, beta)
                alpha, beta = (
                    (max(alpha, value), beta) if player == "max" else (alpha, min(beta, value))
                )
            values.append(value)
            if closed(alpha, beta):
                break
        return {"max": max, "min": min, "chance": lambda v: sum(v) / n}[player](values)

    go(tree, (), Fraction(low), Fraction(high))
    return read


def replaced(tree, path, score):
    if not path:
        return score
    return [replaced(c, path[1:], score) if n == path[0] else c for n, c in enumerate(tree)]
