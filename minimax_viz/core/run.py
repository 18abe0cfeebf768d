"""A run: a finished search, with every step of it at hand."""

from collections.abc import Callable, Iterator, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeVar

from .errors import Advice, InputError, TooLarge, brief
from .games.protocol import Move, Path
from .games.scores import count
from .search.calls import choice
from .search.nodes import root_of
from .search.options import Problem
from .search.record import walk
from .search.steps import Event, event_at, nth_path
from .words.names import worded
from .words.sentences import call_of, sentence
from .words.why import why

if TYPE_CHECKING:
    from .attributes import Graph

T = TypeVar("T")
MAX_STEPS = 10**15  # a browser counts exactly up to 2**53


class Step(Event):
    """One step of a run, with what is said about it."""

    @property
    def sentence(self) -> str:
        return str(sentence(self))

    @property
    def stack(self) -> list[str]:
        """The open calls with their arguments, from the root down."""
        return [": ".join(call_of(node)) for node in self.node.lineage]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return self.index

    def __repr__(self) -> str:
        return f"<step {self.index}: {self.sentence}>"


class Lazy(Sequence[T]):
    """A read-only list whose items are made when they are asked for."""

    def __init__(
        self, length: int, item: Callable[[int], T], items: Callable[[], Iterator[T]] | None = None
    ) -> None:
        self.length, self.item, self.items = length, item, items

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self.item(n) for n in range(self.length)[index]]
        return self.item(range(self.length)[index])

    def __iter__(self) -> Iterator[T]:
        return self.items() if self.items else map(self.item, range(self.length))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self)) if self.length <= 50 else f"<{self.length:,} items: {self[0]} …>"


def step_among(total: int, step: object) -> int:
    if not isinstance(step, Integral) or not -total <= int(step) < total:
        raise InputError(f"There is no step {brief(step)}: this run has 0 to {total - 1:,}.")
    return int(step) % total


class Run:
    """A finished search, with every step of it at hand."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.root = root_of(problem)
        assert self.root.call
        self.call = self.root.call
        if problem.repeats and self.call.steps > MAX_STEPS:
            raise TooLarge(
                "This run has over 10^15 steps.",
                Advice("Set {}.", "depth"),
                Advice("Or use {}.", "table", True),
            )
        self.value: float = self.call.value
        self.best_move: Move | None = choice(self.call)

    @property
    def cuts(self) -> int:
        return self.call.cuts

    @property
    def steps(self) -> Sequence[Step]:
        root = self.root
        return Lazy(self.call.steps, lambda index: Step(**vars(event_at(root, index))))

    @property
    def visited(self) -> Sequence[Path]:
        """The path of each node entered."""
        return Lazy(
            self.call.nodes,
            lambda index: nth_path(self.root, index, leaves=False),
            lambda: (path for _, path in walk(self.call)),
        )

    @property
    def leaves(self) -> Sequence[Path]:
        """The path of each leaf read."""
        return Lazy(
            self.call.leaves,
            lambda index: nth_path(self.root, index, leaves=True),
            lambda: (path for call, path in walk(self.call) if call.leaves and not call.children),
        )

    def step_number(self, step: object) -> int:
        """A step as a user gives it: None is the last, and negatives count from the end."""
        return step_among(len(self.steps), -1 if step is None else step)

    def graph(self, step: int | None = None) -> "Graph":
        """The explicit tree, annotated as of a step; by default the last."""
        from .graphs.whole import graph_of

        return graph_of(self.root, self.step_number(step))

    def why(self, path: Sequence[Move] = (), step: int | None = None) -> str:
        """Why the node at the end of a path has its value, or was skipped."""
        node = self.root.descend(tuple(path))
        if node.depth < len(path):
            raise InputError(f"The path {brief(path)} leaves the tree after {node.depth} moves.")
        return str(why(node, self.step_number(step)))

    def __repr__(self) -> str:
        answer = f"value {worded(self.root.result)}, move {self.best_move}"
        work = f"{count(len(self.visited), 'node')}, {count(len(self.steps), 'step')}"
        return f"<{self.problem.method}: {answer}, {work}>"
