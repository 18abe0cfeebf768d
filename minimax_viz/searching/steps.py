"""Finding steps, and the nodes in the order searched, by walking down the counts."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar, overload

from ..games.protocol import Path
from ..narration.sentences import frame_of, sentence
from .engine import Call
from .nodes import Node

T = TypeVar("T")


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """One step of a run. `kind` is "enter", "take", "cut", "hit" or "return"."""

    index: int
    kind: str
    node: Node  # the node that acts
    child: Node | None = None  # the child whose value it takes

    @property
    def path(self) -> Path:
        return self.node.path

    @property
    def sentence(self) -> str:
        return sentence(self.kind, self.node, self.child)

    @property
    def stack(self) -> list[str]:
        """The open calls with their arguments, from the root down."""
        return [frame_of(node) for node in self.node.lineage]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return self.index

    def __repr__(self) -> str:
        return f"<step {self.index}: {self.sentence}>"


def step_at(root: Node, index: int) -> Step:
    node = root
    while node.start < index < node.end:
        number = bisect_right(node.ledger.steps, index - node.start) - 1
        if number == len(node.ledger.steps) - 1:
            return Step(index, "cut", node)
        child = node.child(number)
        if index > child.end:
            return Step(index, "take", node, child)
        node = child
    if index == node.start:
        return Step(index, "enter", node)
    return Step(index, "hit" if node.call and node.call.seen_at is not None else "return", node)


def nth_path(root: Node, index: int, leaves: bool) -> Path:
    """The path of the nth node entered, or of the nth leaf read."""
    node = root
    while node.call and node.call.children and (leaves or index):
        before = node.ledger.leaves if leaves else node.ledger.nodes
        number = bisect_right(before, index) - 1
        node, index = node.child(number), index - before[number]
    return node.path


def all_paths(root: Call, leaves: bool) -> Iterator[Path]:
    todo: list[tuple[Call, Path]] = [(root, ())]
    while todo:
        call, path = todo.pop()
        if not leaves or (call.leaves and not call.children):
            yield path
        todo += [(c, (*path, m)) for c, m in zip(call.children, call.moves, strict=False)][::-1]


def next_cut(node: Node, after: int) -> int | None:
    """The first cut that comes after a step."""
    if not node.call or not node.call.cuts or node.end <= after:
        return None
    for number in range(node.taken(after), len(node.call.children)):
        if node.call.children[number].cuts and (cut := next_cut(node.child(number), after)):
            return cut
    return node.end - 1 if node.skipped and node.end - 1 > after else None


def jumps(root: Node, step: Step) -> dict[str, int]:
    """Where "step over", "step out" and "next cut" go from a step."""
    node, last = step.node, root.end
    after = step_at(root, min(step.index + 1, last))
    if step.kind == "enter" and node.parent:
        over = node.end
    else:
        over = after.node.end if after.kind == "enter" else after.index
    cut = next_cut(root, step.index)
    return {"over": over, "out": min(node.end + 1, last), "cut": cut or last}


def overview(root: Node, most: int) -> list[int]:
    """The steps of as many of the top levels as fit in `most`, stepping over all below them."""
    steps, level = [root.start, root.end], [root]
    while level:
        inner = [(node, len(node.call.children)) for node in level if node.call]
        if len(steps) + sum(3 * count + bool(node.skipped) for node, count in inner) > most:
            break
        steps += [node.end - 1 for node in level if node.skipped]
        level = [node.child(n) for node, count in inner for n in range(count)]
        steps += [step for node in level for step in (node.start, node.end, node.end + 1)]
    return sorted(steps)


class Lazy(Sequence[T]):
    """A read-only list whose items are made when they are asked for."""

    def __init__(
        self, length: int, item: Callable[[int], T], items: Callable[[], Iterator[T]] | None = None
    ) -> None:
        self.length, self.item, self.items = length, item, items

    def __len__(self) -> int:
        return self.length

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self.item(n) for n in range(self.length)[index]]
        return self.item(range(self.length)[index])

    def __iter__(self) -> Iterator[T]:
        return self.items() if self.items else map(self.item, range(self.length))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self)) if self.length <= 50 else f"<{self.length:,} items: {self[0]} …>"
