"""Which leaves a learner's search reads, and which an alpha-beta may read."""

import random
import sys
from collections.abc import Callable
from functools import partial
from math import inf
from types import FrameType
from typing import Any

from ...core.errors import InputError
from ...core.games.protocol import Game, Path
from ...core.search.calls import Call
from ...core.search.minimax import Minimax
from ...core.search.record import walk
from ...sources import make_problem
from ..notations.branches import Branch
from .answers import parts_of, scores_in
from .calling import Learner
from .guard import Outcome
from .recording import probe, searchers_in, traced
from .subjects import nested
from .trees import Nested, leaves_of

# What counts as reading a leaf: the methods of a number that compare it or compute with it.
USES = "lt gt le ge neg pos abs float int add radd sub rsub mul rmul truediv"
FRESH = random.Random(0)


class FailHard(Minimax):
    def minimax(self, node: Game, alpha: float, beta: float, depth: int) -> Call:
        call = super().minimax(node, alpha, beta, depth)
        if call.children:
            call.value = min(max(call.value, alpha), beta)
        return call


def allowed_reads(tree: Nested) -> set[Path]:
    """Fail-hard bounds tie most often, so with no cut on a tie it reads what any usual one does."""
    problem = make_problem(Branch(tree), "alphabeta", cut_on_equal=False)
    root = FailHard(problem).minimax(problem.root, -inf, inf, 0)
    return {path for call, path in walk(root) if not call.children}


class Leaf:
    """A score that notes when it is compared or computed with."""

    note: Callable[[], None]

    def __deepcopy__(self, _memo: object) -> "Leaf":
        return self

    def __hash__(self) -> int:  # so that a cache cannot answer with an equal leaf from elsewhere
        return id(self)


def noting(name: str) -> Callable[..., Any]:
    def method(leaf: Leaf, *others: object) -> Any:
        for operand in (leaf, *others):
            if isinstance(operand, Leaf):
                operand.note()
        return getattr(super(Leaf, leaf), name)(*others)

    return method


for use in USES.split():
    setattr(Leaf, f"__{use}__", noting(f"__{use}__"))
NOTING = {kind: type("Leaf", (Leaf, kind), {}) for kind in (int, float)}


class Children(list[Any]):
    """A list that notes when a leaf is taken out, and hands it over as a plain number."""

    def __getitem__(self, index: Any) -> Any:
        item = super().__getitem__(index)
        if isinstance(index, slice):
            return Children(item)
        return +item if isinstance(item, Leaf) else item  # type: ignore[operator]

    def __iter__(self) -> Any:
        return (self[n] for n in range(len(self)))


class Reads:
    """A leaf is read if its score is used, or if a call of the search returns it."""

    def __init__(self, learner: Learner) -> None:
        self.function, self.options, self.guard = learner
        run = probe(self.options)
        self.searchers = searchers_in([traced(learner, run)])
        self.read: set[Path] = set()
        self.leaves: dict[int, tuple[Path, float]] = {}  # by their `id`
        # The later ways are for code that insists on exact types.
        for self.way in ((True, list), (False, list), (True, Children)):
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
            leaf: Any = NOTING[type(score)](score) if notes_uses else score * 1  # a new object
            if notes_uses:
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
        """A leaf that is converted before the search begins is lost to view."""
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
