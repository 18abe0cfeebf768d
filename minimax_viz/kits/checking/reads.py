"""Which leaves a learner's search reads, and which an alpha-beta may read."""

import random
import sys
from collections.abc import Callable
from functools import partial
from math import inf
from types import FrameType
from typing import Any

from ...core.errors import InputError
from ...core.games.protocol import Path
from ...core.search.record import walk
from ...sources import make_problem
from ..notations.branches import Branch
from .answers import parts_of, scores_in
from .calling import Learner
from .guard import Outcome
from .recording import probe, searchers_in, traced
from .skips import Lenient
from .subjects import nested
from .trees import Nested, leaves_of

FRESH = random.Random(0)


def allowed_reads(tree: Nested) -> set[Path]:
    """The leaves that some usual alpha-beta reads."""
    problem = make_problem(Branch(tree))
    root = Lenient(problem).minimax(problem.root, -inf, inf, 0)
    return {path for call, path in walk(root) if not call.children}


def noting(name: str) -> Callable[..., Any]:
    """A number's method, which first notes that its leaves are read."""

    def method(leaf: "Leaf", *others: object) -> Any:
        for operand in (leaf, *others):
            if isinstance(operand, Leaf):
                operand.note()
        return getattr(super(Leaf, leaf), name)(*others)

    return method


class Leaf:
    """A score that notes when it is compared or computed with."""

    note: Callable[[], None]
    __lt__, __le__ = noting("__lt__"), noting("__le__")
    __gt__, __ge__ = noting("__gt__"), noting("__ge__")
    __neg__, __pos__ = noting("__neg__"), noting("__pos__")
    __int__, __float__ = noting("__int__"), noting("__float__")
    __add__, __radd__ = noting("__add__"), noting("__radd__")
    __sub__, __rsub__ = noting("__sub__"), noting("__rsub__")
    __mul__, __rmul__ = noting("__mul__"), noting("__rmul__")
    __abs__, __truediv__ = noting("__abs__"), noting("__truediv__")

    def __deepcopy__(self, _memo: object) -> "Leaf":
        return self

    def __hash__(self) -> int:  # so that a cache cannot answer with an equal leaf from elsewhere
        return id(self)


class IntLeaf(Leaf, int):
    pass


class FloatLeaf(Leaf, float):
    pass


class Children(list[Any]):
    """A list that notes when a leaf is taken out, and hands it over as a plain number."""

    def __getitem__(self, index: Any) -> Any:
        item = super().__getitem__(index)
        if isinstance(index, slice):
            return Children(item)
        return +item if isinstance(item, Leaf) else item

    def __iter__(self) -> Any:
        return (self[n] for n in range(len(self)))


class Reads:
    """Finds the leaves that are read: their scores are used, or a call of the search gives them."""

    def __init__(self, learner: Learner) -> None:
        self.function, self.options, self.guard = learner
        run = probe(self.options)
        self.searchers = searchers_in([traced(learner, run)])
        self.read: set[Path] = set()
        self.leaves: dict[int, tuple[Path, float]] = {}  # by their `id`
        # The later ways are for code that insists on exact types.
        for way in ((True, list), (False, list), (True, Children)):
            self.way = way
            if not self.attempt(nested(run.root)).error and len(self.read) > 1:
                return
        raise InputError(
            "Cannot see which leaves this function reads: it insists on exact types, or converts "
            "the whole input first. Test for a leaf with isinstance(node, list), and leave the "
            "scores as they are until the search reaches them."
        )

    def of(self, tree: Nested) -> set[Path]:
        self.attempt(tree)
        return self.read

    def attempt(self, tree: Nested) -> Outcome:
        (notes_uses, container), leaves = self.way, []
        scores = fresh_scores([score for _, score in leaves_of(tree)], self.options.decimals)
        self.read, self.leaves = set(), {}

        def copy(node: Nested, path: Path) -> Nested:
            if isinstance(node, list):
                return container([copy(child, (*path, n)) for n, child in enumerate(node)])
            score = scores[node]
            leaf: Any = score * 1  # a new object
            if notes_uses:
                leaf = IntLeaf(score) if isinstance(score, int) else FloatLeaf(score)
                leaf.note = partial(self.note, path)
            leaves.append(leaf)
            self.leaves[id(leaf)] = path, score
            return leaf

        given, before = copy(tree, ()), sys.getprofile()
        try:
            sys.setprofile(self.on_event)
            flat = self.options.takes == "scores"
            return self.guard.attempt(self.function, container(leaves) if flat else given)
        finally:
            sys.setprofile(before)

    def note(self, path: Path) -> None:
        """Count a leaf as read, unless it is only being converted before the search begins."""
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code not in self.searchers:
            frame = frame.f_back
        if frame or not self.searchers:
            self.read.add(path)

    def on_event(self, frame: FrameType, kind: str, result: object) -> None:
        code = frame.f_code
        if kind == "return" and code in self.searchers:
            given = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
            sizes = set(map(abs, scores_in(result)))  # negamax returns the leaf with a sign
            returned = [v for v in (result, *parts_of(result).values()) if isinstance(v, Leaf)]
            for value in returned + given:
                path, score = self.leaves.get(id(value), ((), inf))
                if path and abs(score) in sizes:
                    self.read.add(path)


def fresh_scores(scores: list[float], decimals: bool) -> dict[float, float]:
    """New scores in the same order, which no cache has met. Python shares its ints above -6."""
    old, scale = sorted(set(scores)), 2**16 if decimals else 1
    new = sorted(FRESH.sample(range(-max(99 * scale, len(old) + 5), -5), len(old)))
    return {score: n / scale if decimals else n for score, n in zip(old, new, strict=True)}
