"""Known mistakes in tree searches, as models. One is named only if it predicts every result."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any

from .cases import Nested

INF = math.inf


def faulty(
    node: Nested,
    is_max: bool = True,
    *,
    kids: slice = slice(None),
    starts: tuple[float, float] = (INF, -INF),
    flips: bool = True,
    leaf: Callable[[float, bool], float] = lambda score, _: score,
) -> float:
    if not isinstance(node, list):
        return leaf(node, is_max)
    values = [
        faulty(c, is_max != flips, kids=kids, starts=starts, flips=flips, leaf=leaf)
        for c in node[kids]
    ]
    return (max if is_max else min)([starts[is_max], *values])


WRONG_VALUES: dict[str, tuple[Callable[[Nested], float], str]] = {
    "players swapped": (partial(faulty, is_max=False), "MIN moves first, but MAX should."),
    "always maximises": (
        partial(faulty, flips=False),
        "every level takes the highest value: the turn never passes to MIN.",
    ),
    "always minimises": (
        partial(faulty, is_max=False, flips=False),
        "every level takes the lowest value.",
    ),
    "first child only": (
        partial(faulty, kids=slice(1)),
        "only the first child counts. Does a return or a break end the loop too soon?",
    ),
    "last child only": (
        partial(faulty, kids=slice(-1, None)),
        "only the last child counts. Is best overwritten, or reset in the loop?",
    ),
    "two children only": (
        partial(faulty, kids=slice(2)),
        "only the first two children are searched.",
    ),
    "last child missed": (partial(faulty, kids=slice(-1)), "the loop stops one child short."),
    "MAX starts at 0": (
        partial(faulty, starts=(INF, 0)),
        "MAX's best starts at 0, which hides negative values. Start it at -inf.",
    ),
    "MIN starts at 0": (
        partial(faulty, starts=(0, -INF)),
        "MIN's best starts at 0, which hides positive values. Start it at inf.",
    ),
    "best starts at 0": (
        partial(faulty, starts=(0, 0)),
        "best starts at 0. Start it at -inf for MAX and at inf for MIN.",
    ),
    "starts swapped": (
        partial(faulty, starts=(-INF, INF)),
        "MAX's best starts at inf, so nothing beats it. Start it at -inf.",
    ),
    "decimals dropped": (
        partial(faulty, leaf=lambda score, _: int(score)),
        "scores are cut down to whole numbers.",
    ),
    "negamax leaf sign": (
        partial(faulty, leaf=lambda score, is_max: score if is_max else -score),
        "a leaf has the wrong sign on MIN's turn. In negamax it scores for the side to move.",
    ),
}


def faulty_reads(tree: Nested, fault: str, on_equal: bool) -> set[int]:
    """The leaves read by an alpha-beta that is right but for one fault."""
    read: set[int] = set()
    numbers = count()

    def skip(node: Nested) -> Iterator[int]:
        if isinstance(node, list):
            return (number for child in node for number in skip(child))
        return iter([next(numbers)])

    def visit(node: Nested, is_max: bool, alpha: float, beta: float, depth: int) -> Any:
        if not isinstance(node, list):
            read.add(next(numbers))
            return node
        best = -INF if is_max else INF
        can_cut = fault not in ("no pruning", "no cuts at MAX" if is_max else "no cuts at MIN")
        for n, child in enumerate(node):
            window = alpha, beta
            if fault == "α not carried between root moves" and not depth:
                window = -INF, INF
            elif fault == "no deep cutoffs":
                window = (best, INF) if is_max else (-INF, best)
            best = (max if is_max else min)(best, visit(child, not is_max, *window, depth + 1))
            alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
            if can_cut and (alpha > beta or (on_equal and alpha == beta)):
                list(skip(node[n + 1 :]))
                break
        return best

    visit(tree, True, -INF, INF, 0)
    return read


WASTED_READS = {
    "no pruning": "no leaf is skipped. Are α and β updated, and does the loop stop when they meet?",
    "α not carried between root moves": "each root move gets a fresh α. Pass on the best so far.",
    "no deep cutoffs": "only the parent's best is handed down. Pass both α and β all the way.",
    "no cuts at MAX": "MAX nodes never cut. Is β lowered at MIN nodes, and tested at MAX nodes?",
    "no cuts at MIN": "MIN nodes never cut. Is α raised at MAX nodes, and tested at MIN nodes?",
}
