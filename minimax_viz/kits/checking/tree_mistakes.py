"""Models of known mistakes in a search of a tree: in its values, and in the leaves it reads."""

import random
from collections.abc import Callable, Sequence
from itertools import product
from math import inf, isclose
from typing import Any, NamedTuple

from ...core.games.building import nest
from ...core.games.protocol import Path
from .report import KnownMistake
from .trees import Nested


class TreeModel(NamedTuple):
    """A search that is right with these defaults."""

    max_first: bool = True
    alternates: bool = True
    children: slice = slice(None)
    max_start: float = -inf
    min_start: float = inf
    horizon: float = inf
    leaf: Callable[[float, bool], float] = lambda score, _is_max: score

    def value(self, node: Nested, depth: int = 0) -> float:
        is_max = self.max_first != (self.alternates and depth % 2 == 1)
        if not isinstance(node, list):
            return self.leaf(node, is_max)
        if depth >= self.horizon:
            return 0
        values = [self.value(child, depth + 1) for child in node[self.children]]
        return max([self.max_start, *values]) if is_max else min([self.min_start, *values])


WRONG_VALUES = [
    ("players swapped", TreeModel(max_first=False)),
    ("always maximises", TreeModel(alternates=False)),
    ("always minimises", TreeModel(max_first=False, alternates=False)),
    ("first child only", TreeModel(children=slice(1))),
    ("last child only", TreeModel(children=slice(-1, None))),
    ("two children only", TreeModel(children=slice(2))),
    ("last child missed", TreeModel(children=slice(-1))),
    ("MAX starts at 0", TreeModel(max_start=0)),  # at the root alone, it gives the same values
    ("MIN starts at 0", TreeModel(min_start=0)),
    ("best starts at 0", TreeModel(max_start=0, min_start=0)),
    ("decimals dropped", TreeModel(leaf=lambda score, _is_max: int(score))),
    ("negamax leaf sign", TreeModel(leaf=lambda score, is_max: score if is_max else -score)),
    ("the score of the wrong side", TreeModel(leaf=lambda score, _is_max: -score)),
    *(("a depth cut-off", TreeModel(horizon=depth)) for depth in range(1, 6)),
]
ADVICE = {
    "players swapped": "MIN moves first, but MAX should. Are max and min swapped?",
    "always maximises": "every level takes the highest value: the turn never passes to MIN.",
    "always minimises": "every level takes the lowest value.",
    "first child only": "only the first child counts, so it always gives the leftmost leaf.",
    "last child only": "only the last child counts, so it always gives the rightmost leaf.",
    "two children only": "only the first two children are searched.",
    "last child missed": "the loop stops one child short.",
    "MAX starts at 0": "MAX's best starts at 0, which hides negative values. Start it at -inf.",
    "MIN starts at 0": "MIN's best starts at 0, which hides positive values. Start it at inf.",
    "best starts at 0": "best starts at 0. Start it at -inf for MAX and at inf for MIN.",
    "decimals dropped": "scores are cut down to whole numbers.",
    "negamax leaf sign": "a leaf has the wrong sign on MIN's turn. Score it for the side to move.",
    "the score of the wrong side": "every leaf has the wrong sign. The scores are MAX's.",
    "a depth cut-off": "the search stops at depth {}, and takes 0 for what lies below.",
}


def value_mistake(answers: Sequence[tuple[Nested, float]]) -> KnownMistake | None:
    """The mistake whose model gives every one of the answers."""
    for name, model in WRONG_VALUES:
        if all(isclose(model.value(tree), answer) for tree, answer in answers):
            return KnownMistake(name, ADVICE[name].format(model.horizon))
    return None


class PruningModel(NamedTuple):
    """An alpha-beta whose fault is to read too much, on trees of two children to a node."""

    cut_on_equal: bool
    fail_hard: bool
    fault: str

    def reads(self, tree: Nested) -> set[Path]:
        read: set[Path] = set()
        self.visit(tree, (), (-inf, inf), read)
        return read

    def visit(self, node: Nested, path: Path, window: tuple[float, float], read: set[Path]) -> Any:
        if not isinstance(node, list):
            read.add(path)
            return node
        is_max, fault = len(path) % 2 == 0, self.fault
        alpha, beta = window
        best = -inf if is_max else inf
        can_cut = fault not in ("no pruning", "no cuts at MAX" if is_max else "no cuts at MIN")
        for n, child in enumerate(node):
            below = alpha, beta
            if fault == "α not carried between root moves" and not path:
                below = -inf, inf
            elif fault == "no deep cutoffs":
                below = (best, inf) if is_max else (-inf, best)
            value = self.visit(child, (*path, n), below, read)
            best = max(best, value) if is_max else min(best, value)
            if is_max:
                is_lost = fault in ("α overwritten", "α and β overwritten")
                alpha = best if is_lost else max(alpha, best)
            else:
                is_lost = fault in ("β overwritten", "α and β overwritten")
                beta = best if is_lost else min(beta, best)
            if can_cut and (alpha > beta or (self.cut_on_equal and alpha == beta)):
                break
        return min(max(best, window[0]), window[1]) if self.fail_hard else best


WASTED_READS = {
    "no pruning": "no leaf is skipped. Update α and β, pass them down, and stop if they meet.",
    "α not carried between root moves": "each root move gets a fresh α. Pass on the best so far.",
    "no deep cutoffs": "only the parent's best is handed down. Pass both α and β all the way.",
    "no cuts at MAX": "MAX nodes never cut. Is β lowered at MIN nodes, and tested at MAX nodes?",
    "no cuts at MIN": "MIN nodes never cut. Is α raised at MAX nodes, and tested at MIN nodes?",
    "α overwritten": "α is overwritten, so it can fall. Use alpha = max(alpha, value).",
    "β overwritten": "β is overwritten, so it can rise. Use beta = min(beta, value).",
    "α and β overwritten": "α and β are overwritten. Keep max(alpha, value) and min(beta, value).",
}


def pruning_mistake(
    reads_of: Callable[[Nested], set[Path]], height: int | None
) -> KnownMistake | None:
    """The mistake whose model reads the same leaves. No score repeats, so no cache can skip one."""
    rng = random.Random(0)
    trees = [nest(rng.sample(range(2000), 2 ** (height or 3 + n % 3)), 2) for n in range(60)]
    reads = [(tree, reads_of(tree)) for tree in trees]
    for fault, advice in WASTED_READS.items():
        for on_equal, fail_hard in product((True, False), repeat=2):
            model = PruningModel(on_equal, fail_hard, fault)
            if all(model.reads(tree) == read for tree, read in reads):
                return KnownMistake(fault, advice)
    return None
